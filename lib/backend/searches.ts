/** The part of the back end that finds quantiles, and the jobs that outlast a call. */

import type { Cells, NativeColumn, NativeType } from './cells.js';

/** A `Method` of native/quantiles/position.h, the number of probabilities, and the quantile buffer that holds them. */
type QuantileBuffer = [method: number, count: number, buffer: Float64Array];

/** A `Weighting` of native/quantiles/weights.h and, unless that is none, the weights. */
type Weights = [weighting: number, type: NativeType | undefined, weights: Cells | undefined];

/** The bytes in the result of a job, or a negated `Fault` of native/shards/message.h. */
type Status = number;

/** Names a job to the back end that opened it. */
export type JobHandle = { readonly opaque: unique symbol };

export interface QuantileCalls {
  /** The element of rank `k`, if so many are present. It is a bigint only if it is an integer and not safe. */
  kthSmallest(
    type: NativeType,
    column: NativeColumn,
    descending: boolean,
    k: number,
  ): number | bigint | undefined;
  /** By the default method. There is none if it `mustBeSafe`, and rests on an integer that is not. */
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
  /** Frees its memory, or asks a task that is running to stop and do so. A closed job may be closed again. */
  closeJob(job: JobHandle): void;
  reserveForJob(job: JobHandle, slot: number, type: NativeType, length: number): void;
  /** A task that has the system supply the pages of an input, which would otherwise delay `appendToJob`. */
  prepareTouchJob(job: JobHandle, slot: number): void;
  appendToJob(job: JobHandle, slot: number, type: NativeType, slice: NativeColumn): void;
  /** Frees the last result, and runs the task if one has been prepared. */
  runJob(job: JobHandle): Status;
  /** `runJob` off the event loop. `done` is always called. */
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
    ...rest: [...QuantileBuffer, memory: number, shards: number, call: number]
  ): void;
  /** Makes the job answer the request that is its input. */
  beginAnswerJob(job: JobHandle): Status;
  scanForJob(job: JobHandle, type: NativeType, slice: NativeColumn): Status;
  /** Makes this round's request to `shard` the result. */
  requestOfJob(job: JobHandle, shard: number): Status;
  /** The values in the replies of this round so far. */
  countOfJob(job: JobHandle): number;
  /** To merge the reply that is the input. */
  prepareMergeJob(job: JobHandle, shard: number): void;
  /** To end a round. The result is a quantile buffer, or empty if another round is needed. */
  prepareAdvanceJob(job: JobHandle): void;
  /** The result is the reply. */
  prepareReplyJob(job: JobHandle): void;
}
