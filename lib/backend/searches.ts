/** The functions of the back end that find quantiles, and those that drive jobs. */

import type { Cells, NativeColumn, NativeType } from './cells.js';

/** A `Method` of native/quantiles/position.h, the number of probabilities, and the quantile buffer that holds them. */
type QuantileBuffer = [method: number, count: number, buffer: Float64Array];

/** A `Weighting` of native/quantiles/weights.h and, unless that is none, the weights. */
type Weights = [weighting: number, type: NativeType | undefined, weights: Cells | undefined];

/** A status is the number of bytes in the result of a job, or a negated `Fault` of native/shards/message.h. */
type Status = number;

/** Names a job to the back end that opened it. */
export type JobHandle = { readonly opaque: unique symbol };

export interface QuantileCalls {
  /** Returns the element of rank `k`, if so many are present. It is a bigint only if it is an integer and not safe. */
  kthSmallest(
    type: NativeType,
    column: NativeColumn,
    descending: boolean,
    k: number,
  ): number | bigint | undefined;
  /** Finds a quantile by the default method. With `mustBeSafe`, there is none if it rests on an unsafe integer. */
  quantile(
    type: NativeType,
    column: NativeColumn,
    p: number,
    omitsNans: boolean,
    mustBeSafe: boolean,
  ): number | undefined;
  /** Each of these three stores its outcome in the quantile buffer, and any answer that is a double. */
  quantiles(type: NativeType, column: NativeColumn, ...rest: [...QuantileBuffer, ...Weights]): void;
  quantileElements(
    type: NativeType,
    column: NativeColumn,
    out: Cells,
    ...rest: [...QuantileBuffer, ...Weights]
  ): void;
  mad(type: NativeType, column: NativeColumn, buffer: Float64Array): void;
  /** Returns the rank at or just after which the quantile lies, and stores how far after, with that fraction's error. */
  locateQuantile(method: number, count: number, p: number, fraction: Float64Array): number;
  interpolate(low: number, high: number, fraction: number, error: number): number;
}

/** native/binding/jobs.h describes the life of a job. While its task runs, it can only be closed. */
export interface JobCalls {
  /** WebAssembly uses `expectedBytes` to keep large jobs apart. */
  openJob(expectedBytes: number): JobHandle;
  /** Frees the job's memory, or asks its running task to stop and do so. A closed job may be closed again. */
  closeJob(job: JobHandle): void;
  reserveForJob(job: JobHandle, slot: number, type: NativeType, length: number): void;
  /** Prepares a task that has the system supply the pages of an input, which would otherwise delay `appendToJob`. */
  prepareTouchJob(job: JobHandle, slot: number): void;
  appendToJob(job: JobHandle, slot: number, type: NativeType, slice: NativeColumn): void;
  /** Frees the last result, and runs the task if one has been prepared. */
  runJob(job: JobHandle): Status;
  /** Does `runJob` off the event loop. `done` is always called. */
  startJob(job: JobHandle, done: (error: Error | undefined, status: Status) => void): void;
  /** Copies the result, from byte `start`. */
  readJob(job: JobHandle, start: number, out: Uint8Array): void;

  prepareSortJob(job: JobHandle, descending: boolean): void;
  prepareArgsortJob(job: JobHandle, descending: boolean, areBooleans: boolean): void;
  /** The result is a quantile buffer. */
  prepareQuantilesJob(
    job: JobHandle,
    omitsNans: boolean,
    ...rest: [...QuantileBuffer, weighting: number]
  ): void;

  /** Makes the job a search of so many shards or, with none, of the chunks that it scans. */
  beginSearchJob(
    job: JobHandle,
    omitsNans: boolean,
    ...rest: [...QuantileBuffer, isKeyed: boolean, memory: number, shards: number, searchId: number]
  ): void;
  /** Prepares a task that reads the request in the job's input, and makes the job its answer. */
  prepareAnswerJob(job: JobHandle): void;
  /** Returns 1 if the search or answer is by key, and otherwise 0. */
  isKeyedJob(job: JobHandle): number;
  /** Returns the memory that the group keys met so far need. */
  bytesOfGroupsInJob(job: JobHandle): number;

  /** Reads some of the data of an unkeyed search or answer. */
  scanForJob(job: JobHandle, type: NativeType, slice: NativeColumn): Status;
  /** Gives the ids of a chunk their encoded group keys, from `firstId` on. */
  nameGroupsForJob(job: JobHandle, firstId: number, keys: Uint8Array): Status;
  /** Takes some values of that chunk and their ids. `continueScanForJob` then reads them. */
  scanGroupsForJob(
    job: JobHandle,
    type: NativeType,
    slice: NativeColumn,
    idType: NativeType,
    ids: Cells,
    endsChunk: boolean,
  ): Status;
  /** Does one short step of reading. Returns 1 if more steps are left, and otherwise 0. */
  continueScanForJob(job: JobHandle): number;

  /** Makes this round's request to `shard` the result. */
  requestOfJob(job: JobHandle, shard: number): Status;
  /** Returns the number of values in the replies of this round so far. */
  countOfJob(job: JobHandle): number;
  /** Prepares a task that merges the reply in the job's input. */
  prepareMergeJob(job: JobHandle, shard: number): void;
  /** Prepares a task that ends a round. Its result is the answers, or is empty if another round is needed. */
  prepareAdvanceJob(job: JobHandle): void;
  /** Prepares a task whose result is the reply. `unit` is a `TimeUnit` of native/shards/message.h. */
  prepareReplyJob(job: JobHandle, unit: number): void;
}
