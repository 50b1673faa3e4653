/** Both ends of a search over data that is elsewhere. */

import { backend } from '../backend/backend.js';
import { type AbortOptions, readSignal } from '../backend/background.js';
import { Job, Slot } from '../backend/job.js';
import type { Piece } from '../backend/slices.js';
import { checkFunction } from '../checks/arguments.js';
import { checkOptions } from '../checks/options.js';
import { wrongType, wrongValue } from '../checks/refusals.js';
import { valuesOf, withoutNulls } from '../columns/chunks.js';
import type { ColumnSource } from '../columns/sources.js';
import { isTypedArray } from '../storage/memory.js';
import { traitsOf } from '../storage/registry.js';
import { Delivery } from './delivery.js';
import { checkStatus } from './faults.js';
import type { SearchOptions } from './options.js';
import { KEYED, type KeyedQuantiles, UNKEYED } from './results.js';
import { type GroupedRows, type OpenChunks, type OpenGroups, refuseBytes, Scan } from './scan.js';
import { type Driver, search } from './search.js';

/**
 * Carries a request to `answerShard`, and its reply back. `signal` aborts if the search ends early, so that the
 * transport can give up.
 */
export type Shard = (request: Uint8Array, options: { signal: AbortSignal }) => Promise<Uint8Array>;

function piecesOf(op: string, what: string, message: unknown): Piece[] {
  if (!isTypedArray(traitsOf('Uint8').Storage, message)) wrongType(op, what, 'a Uint8Array', message);
  return [withoutNulls(valuesOf(op, what, message))];
}

async function requestFor(job: Job, shard: number): Promise<Uint8Array> {
  return job.read(new Uint8Array(await job.step(() => backend.requestOfJob(job.handle, shard))));
}

async function merge(op: string, job: Job, shard: number, reply: unknown): Promise<void> {
  const what = `the reply of shards[${shard}]`;
  await job.copyInSteps(op, Slot.values, piecesOf(op, what, reply));
  checkStatus(op, job, what, await job.run((handle) => backend.prepareMergeJob(handle, shard)));
}

/** Asks all the shards at once, and merges their replies one at a time, as they come. */
async function round(
  op: string,
  job: Job,
  shards: readonly Shard[],
  report: (count: number) => void,
): Promise<undefined> {
  const requests: Uint8Array[] = [];
  for (const i of shards.keys()) requests.push(await requestFor(job, i));
  const deliveries: Delivery[] = [];
  let merged = Promise.resolve();
  const exchange = async (i: number): Promise<void> => {
    const [shard, delivery] = [shards[i], new Delivery(requests[i])];
    deliveries.push(delivery);
    const reply = await shard(requests[i], { signal: delivery.signal });
    merged = merged.then(async () => {
      await merge(op, job, i, reply);
      report(await job.step(() => backend.countOfJob(job.handle)));
    });
    return merged;
  };
  const stop = (error: unknown): unknown => job.stop(error);
  try {
    const exchanges: Promise<unknown>[] = [];
    for (const i of shards.keys()) await job.step(() => exchanges.push(exchange(i).catch(stop)));
    for (const done of exchanges) await job.wait(done);
  } catch (error) {
    job.stop(error);
    await Promise.all(deliveries.map((delivery) => delivery.cancel(error)));
    throw error;
  }
}

const MOST_SHARDS = 2 ** 20;

function driverOf(op: string, shards: readonly Shard[]): Driver {
  if (!Array.isArray(shards)) wrongType(op, 'shards', 'an array of functions', shards);
  if (shards.length > MOST_SHARDS)
    wrongValue(op, 'the number of shards', `at most ${MOST_SHARDS}`, shards.length);
  const list: Shard[] = Array.from(shards);
  for (const [i, shard] of list.entries()) checkFunction(op, `shards[${i}]`, shard);
  return { shards: list.length, pass: (job, report) => round(op, job, list, report) };
}

/** An answer usually takes less memory than this. The true figure is known only once its request has been read. */
const EXPECTED_ANSWER_BYTES = 16 << 20;

/**
 * Usually two rounds, in each of which every shard is asked once, all at the same time. Exactly `quantiles` of the
 * data of all the shards joined. Rejects with the first error of a shard, at a reply that is truncated, foreign or
 * stale, if the shards differ in type or time unit, and if a shard's data differs between rounds.
 *
 * @example
 * ```js
 * const sources = [IntVector.of(1, 2, 3, 4, 5), IntVector.of(), IntVector.of(100), IntVector.of(200)];
 * const shards = sources.map((source) => (request) => answerShard(request, source));
 * await quantilesOfShards(shards, [0.5]); // => [4]
 * ```
 */
export async function quantilesOfShards(
  shards: readonly Shard[],
  ps: Iterable<number> | ArrayLike<number>,
  options?: SearchOptions,
): Promise<number[]> {
  const op = 'quantilesOfShards';
  return search(op, UNKEYED, driverOf(op, shards), ps, options);
}

/**
 * Usually two or three rounds. Exactly `byKey(...).quantiles` of the rows of all the shards joined; each shard gives
 * `answerShard` the result of `byKey`. Rejects as `quantilesOfShards` does, if the keys differ in type or between
 * rounds, and with a RangeError if the keys alone do not fit in `memory`.
 *
 * @example
 * ```js
 * const sources = [IntVector.of(1, 2, 10).byKey(['a', 'a', 'b']), IntVector.of(30, 7).byKey(['b', 'c'])];
 * const shards = sources.map((groups) => (request) => answerShard(request, groups));
 * const { keys, counts } = await quantilesOfShardsByKey(shards, [0.5]);
 * keys; // => ['a', 'b', 'c']
 * counts.toArray(); // => [2, 2, 1]
 * ```
 */
export async function quantilesOfShardsByKey<Key = unknown>(
  shards: readonly Shard[],
  ps: Iterable<number> | ArrayLike<number>,
  options?: SearchOptions,
): Promise<KeyedQuantiles<Key>> {
  const op = 'quantilesOfShardsByKey';
  return search(op, KEYED, driverOf(op, shards), ps, options) as Promise<KeyedQuantiles<Key>>;
}

/**
 * O(n), one pass. The reply to a request, for the data in `source`. For `quantilesOfShards` that is anything that
 * `column` takes, and for `quantilesOfShardsByKey` a result of `byKey`; for either it may be an `open` function. It
 * keeps no state, so a request can be retried anywhere. Rejects a bad request before it reads any data.
 */
export async function answerShard(
  request: Uint8Array,
  source: ColumnSource | OpenChunks | GroupedRows | OpenGroups,
  options?: AbortOptions,
): Promise<Uint8Array> {
  const op = 'answerShard';
  const signal = readSignal(op, checkOptions(op, options, ['signal']));
  // A Buffer is what reading a file gives. A plain Uint8Array that is passed whole is taken to be meant.
  if (ArrayBuffer.isView(source) && 'readDoubleLE' in source) refuseBytes(op, 'source');
  const pieces = piecesOf(op, 'the request', request);
  const delivery = Delivery.of(request);
  const answer = Job.abandonable(EXPECTED_ANSWER_BYTES, signal ?? delivery?.signal, async (job) => {
    // The request is copied at once, so that the caller may use its buffer again.
    job.copy(op, Slot.values, pieces);
    checkStatus(op, job, 'the request', await job.run(backend.prepareAnswerJob));
    const scan = new Scan(op, job);
    await (typeof source === 'function' ? scan.readAll(source) : scan.read('source', source));
    const status = await job.run((handle) => backend.prepareReplyJob(handle, scan.nativeUnit));
    return job.read(new Uint8Array(checkStatus(op, job, 'source', status)));
  });
  if (signal === undefined || signal === delivery?.signal) delivery?.addAnswer(answer);
  return answer;
}
