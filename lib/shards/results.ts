/** Reads what a search has found. `resultOf` in native/binding/shards.cc lays it out. */

import type { Cells } from '../backend/cells.js';
import type { Job } from '../backend/job.js';
import { checkArrayFits } from '../checks/heap.js';
import { answerAt, answersFor, newQuantileBuffer } from '../statistics/quantile-buffer.js';
import { zeros } from '../storage/memory.js';
import type { Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import { KeyReader } from './key-bytes.js';

/** The result of a search by key. Each vector has an element for each key. */
export interface KeyedQuantiles<Key = unknown> {
  /** The distinct keys, in the order of `byKey`. */
  keys: Key[];
  /** The number of values that took part for each key. */
  counts: Vector<'Float64'>;
  /** A vector for each probability. */
  quantiles: Vector<'Float64'>[];
}

/** A search that has finished. */
export interface Finished {
  readonly op: string;
  readonly job: Job;
  readonly ps: number[];
  /** The length of the job's result. */
  readonly bytes: number;
  /** Throws if the outcome at the start of `buffer` calls for an error. */
  checkOutcome(buffer: Float64Array): void;
}

/** The two sorts of search differ only in their data and in how their results are read. */
export interface ResultFormat<T> {
  readonly isKeyed: boolean;
  read(finished: Finished): Promise<T>;
}

export const UNKEYED: ResultFormat<number[]> = {
  isKeyed: false,
  async read({ job, ps, checkOutcome }) {
    const buffer = await job.read(newQuantileBuffer(ps.length));
    checkOutcome(buffer);
    return answersFor(buffer, ps);
  },
};

/** A key takes at most about this much heap for each byte of its encoding, as a short string in an array does. */
const HEAP_PER_KEY_BYTE = 16;

export const KEYED: ResultFormat<KeyedQuantiles> = {
  isKeyed: true,
  async read({ op, job, ps, bytes, checkOutcome }) {
    let position = 0;
    const readNext = <T extends ArrayBufferView>(out: T): Promise<T> => {
      position += out.byteLength;
      return job.read(out, position - out.byteLength);
    };
    const head = await readNext(newQuantileBuffer(1));
    checkOutcome(head);
    const count = answerAt(head, 0);
    const doubles = traitsOf('Float64');
    const readVector = async (): Promise<Vector<'Float64'>> =>
      doubles.immutable(await readNext<Cells>(zeros(op, doubles, count)));

    const counts = await readVector();
    const quantiles: Vector<'Float64'>[] = [];
    while (quantiles.length < ps.length) quantiles.push(await readVector());

    const keyBytes = await readNext(new Uint8Array(bytes - position));
    const bytesPerKey = keyBytes.length / Math.max(count, 1);
    checkArrayFits(op, count, Math.min(HEAP_PER_KEY_BYTE * bytesPerKey, 256 + 2 * bytesPerKey));
    const reader = new KeyReader(keyBytes);
    const keys: unknown[] = [];
    while (keys.length < count) await job.step(() => reader.decodeInto(keys, count));
    return { keys, counts, quantiles };
  },
};
