/** The passes of a search over data that is not all in memory. */

import { backend } from '../backend/backend.js';
import { Job } from '../backend/job.js';
import { checkFunction } from '../checks/arguments.js';
import { checkProbabilities } from '../statistics/options.js';
import {
  answersFor,
  borrowQuantileBuffer,
  checkOutcome,
  newQuantileBuffer,
} from '../statistics/quantile-buffer.js';
import type { KindName } from '../storage/elements.js';
import { checkStatus } from './faults.js';
import { readSearchRules, type SearchOptions } from './options.js';
import { type OpenChunks, Scan } from './scan.js';

/** How a search reaches its data. */
export interface Driver {
  /** 0 if the data is read here. */
  readonly shards: number;
  /** Gives the job all the data once. Resolves to its kind, if that is known. */
  pass(job: Job, report: (count: number) => void): Promise<KindName | undefined>;
}

export function search(
  op: string,
  driver: Driver,
  ps: Iterable<number> | ArrayLike<number>,
  options: SearchOptions | undefined,
): Promise<number[]> {
  const list = checkProbabilities(op, ps);
  const { method, nan, memory, signal, onProgress } = readSearchRules(op, options);
  // Only to tell this search's messages from another's: it is no secret.
  const call = Math.floor(Math.random() * 2 ** 53);
  return Job.abandonable(memory, signal, async (job) => {
    const { handle } = job;
    const omits = nan === 'omit';
    backend.beginSearchJob(
      handle,
      omits,
      method,
      list.length,
      borrowQuantileBuffer(list),
      memory,
      driver.shards,
      call,
    );
    for (let pass = 1; ; pass++) {
      const kind = await driver.pass(job, (count) => onProgress?.({ pass, count }));
      if (checkStatus(op, 'the data that open returns', await job.run(backend.prepareAdvanceJob)) === 0)
        continue;
      const buffer = await job.read(newQuantileBuffer(list.length));
      checkOutcome(op, buffer, nan, kind);
      return answersFor(buffer, list);
    }
  });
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
  checkFunction(op, 'open', open);
  let scan: Scan | undefined;
  const pass: Driver['pass'] = async (job, report) => {
    scan ??= new Scan(op, job);
    await scan.all(open, report);
    return scan.kind;
  };
  return search(op, { shards: 0, pass }, ps, options);
}
