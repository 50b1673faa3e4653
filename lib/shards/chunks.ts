/** Searches of data that this thread reads, a chunk at a time. */

import { checkFunction } from '../checks/arguments.js';
import type { SearchOptions } from './options.js';
import { KEYED, type KeyedQuantiles, UNKEYED } from './results.js';
import { type GroupedRows, type OpenChunks, type OpenGroups, Scan } from './scan.js';
import { type Driver, search } from './search.js';

function driverOf(op: string, open: OpenChunks | OpenGroups): Driver {
  checkFunction(op, 'open', open);
  let scan: Scan | undefined;
  return {
    shards: 0,
    async pass(job, report) {
      scan ??= new Scan(op, job);
      await scan.readAll(open, report);
      return scan.kind;
    },
  };
}

/**
 * O(n) for each pass, of which there are usually two, in bounded memory. Exactly `quantiles` of all the chunks
 * joined. `open` is called once for each pass, and a chunk may be overwritten once the next is asked for. Rejects
 * if the data differs between passes, and with any error of the source.
 *
 * @example
 * ```js
 * const open = () => [Float64Array.of(5, 1), Float64Array.of(9, 3, 7)];
 * await quantilesOfChunks(open, [0.5, 1]); // => [5, 9]
 * ```
 */
export async function quantilesOfChunks(
  open: OpenChunks,
  ps: Iterable<number> | ArrayLike<number>,
  options?: SearchOptions,
): Promise<number[]> {
  const op = 'quantilesOfChunks';
  return search(op, UNKEYED, driverOf(op, open), ps, options);
}

/**
 * O(n) for each pass, of which there are usually two or three, in bounded memory. Exactly `byKey(...).quantiles` of
 * all the chunks joined; each chunk is a result of `byKey`. Rejects as `quantilesOfChunks` does, if the keys differ
 * in type or between passes, and with a RangeError if the keys alone do not fit in `memory`.
 *
 * @example
 * ```js
 * const open = () => [IntVector.of(1, 2, 10).byKey(['a', 'a', 'b']), IntVector.of(30, 7).byKey(['b', 'c'])];
 * const { keys, quantiles } = await quantilesOfChunksByKey(open, [0.5]);
 * keys; // => ['a', 'b', 'c']
 * quantiles[0].toArray(); // => [1.5, 20, 7]
 * ```
 */
export async function quantilesOfChunksByKey<Chunk extends GroupedRows>(
  open: () => Iterable<Chunk> | AsyncIterable<Chunk>,
  ps: Iterable<number> | ArrayLike<number>,
  options?: SearchOptions,
): Promise<KeyedQuantiles<Chunk['keys'][number]>> {
  const op = 'quantilesOfChunksByKey';
  return search(op, KEYED, driverOf(op, open), ps, options) as Promise<KeyedQuantiles<Chunk['keys'][number]>>;
}
