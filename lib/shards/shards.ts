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
import { type OpenChunks, refuseBytes, Scan } from './scan.js';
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
  checkStatus(op, what, await job.run((handle) => backend.prepareMergeJob(handle, shard)));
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

/** What an answer usually takes at most. The true figure is known only once its request has been read. */
const EXPECTED_ANSWER_BYTES = 16 << 20;

/**
 * Usually two rounds, in each of which every shard is asked once, all at the same time. Exactly `quantiles` of the
 * data of all the shards joined. Rejects with the first error of a shard, at a reply that is truncated, foreign or
 * stale, and if a shard's data differs between rounds.
 *
 * @example
 * ```js
 * const parts = [IntVector.of(1, 2, 3, 4, 5), IntVector.of(), IntVector.of(100), IntVector.of(200)];
 * const shards = parts.map((part) => (request) => answerShard(request, part));
 * await quantilesOfShards(shards, [0.5]); // => [4]
 * ```
 */
export async function quantilesOfShards(
  shards: readonly Shard[],
  ps: Iterable<number> | ArrayLike<number>,
  options?: SearchOptions,
): Promise<number[]> {
  const op = 'quantilesOfShards';
  if (!Array.isArray(shards)) wrongType(op, 'shards', 'an array of functions', shards);
  if (shards.length > MOST_SHARDS)
    wrongValue(op, 'the number of shards', `at most ${MOST_SHARDS}`, shards.length);
  const list: Shard[] = Array.from(shards);
  for (const [i, shard] of list.entries()) checkFunction(op, `shards[${i}]`, shard);
  const pass: Driver['pass'] = (job, report) => round(op, job, list, report);
  return search(op, { shards: list.length, pass }, ps, options);
}

/**
 * O(n), one pass. The reply to a request of `quantilesOfShards`, for the data in `source`: anything that `column`
 * takes, or a function as for `quantilesOfChunks`. It keeps no state, so a request can be retried anywhere. Rejects
 * a request that is truncated or foreign before it reads any data.
 */
export async function answerShard(
  request: Uint8Array,
  source: ColumnSource | OpenChunks,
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
    checkStatus(op, 'the request', backend.beginAnswerJob(job.handle));
    const scan = new Scan(op, job);
    await (typeof source === 'function' ? scan.all(source) : scan.source('source', source));
    return job.read(new Uint8Array(checkStatus(op, 'source', await job.run(backend.prepareReplyJob))));
  });
  if (signal === undefined || signal === delivery?.signal) delivery?.addAnswer(answer);
  return answer;
}
