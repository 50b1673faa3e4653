/** One pass over data that is here, a slice at a time. */

import { backend } from '../backend/backend.js';
import type { Job } from '../backend/job.js';
import { SLICE_LENGTH, sliceOf } from '../backend/slices.js';
import { wrongType } from '../checks/refusals.js';
import type { Chunk } from '../columns/chunks.js';
import { type ColumnSource, chunksOf } from '../columns/sources.js';
import type { KindName } from '../storage/elements.js';
import { isTypedArray } from '../storage/memory.js';
import { traitsOf } from '../storage/registry.js';
import { checkStatus } from './faults.js';
import { forEachItem } from './iteration.js';

/** Returns the same data afresh at each call, in any order and any chunks. Each is anything that `column` takes. */
export type OpenChunks = () => Iterable<ColumnSource> | AsyncIterable<ColumnSource>;

/** Refuses the raw bytes of a file or stream, whose quantiles nobody is likely to want. */
export function refuseBytes(op: string, what: string): never {
  throw new TypeError(
    `${op}: ${what} is raw bytes. To read the numbers in a stream of bytes, use Float64Vector.chunksOf(stream) or ` +
      'that of another kind; if each byte is a value, use column(bytes)',
  );
}

export class Scan {
  /** Of the elements so far. */
  kind: KindName | undefined;
  readonly #op: string;
  readonly #job: Job;

  constructor(op: string, job: Job) {
    this.#op = op;
    this.#job = job;
  }

  /** Reads anything that `column` takes, and resolves to its length. */
  async source(what: string, source: unknown): Promise<number> {
    const op = this.#op;
    let length = 0;
    for (const chunk of chunksOf(op, what, source)) {
      const { nativeType } = chunk.traits;
      this.#checkKind(what, chunk, source);
      for (let start = 0; start < chunk.length; start += SLICE_LENGTH) {
        const scan = (): number =>
          backend.scanForJob(this.#job.handle, nativeType, sliceOf(op, chunk, start));
        checkStatus(op, what, await this.#job.step(scan));
      }
      length += chunk.length;
    }
    return length;
  }

  /** Reads all that `open` gives, and reports the length so far after each chunk. */
  async all(open: OpenChunks, report?: (count: number) => void): Promise<void> {
    let index = 0;
    let count = 0;
    await forEachItem(this.#op, this.#job, open, async (chunk) => {
      const what = `chunk ${index++}`;
      if (isTypedArray(traitsOf('Uint8').Storage, chunk)) refuseBytes(this.#op, what);
      count += await this.source(what, chunk);
      report?.(count);
    });
  }

  #checkKind(what: string, { traits: { name }, length }: Chunk, source: unknown): void {
    if (name === 'Bool') wrongType(this.#op, what, 'of a numeric kind', source);
    if (length === 0) return;
    this.kind ??= name;
    if (name !== this.kind) {
      throw new TypeError(
        `${this.#op}: ${what} must be of kind ${this.kind}, as those before it are, but is of kind ${name}`,
      );
    }
  }
}
