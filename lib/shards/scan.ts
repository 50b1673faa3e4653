/** Gives a job the data that is in this thread, a slice at a time. */

import { backend } from '../backend/backend.js';
import type { Cells } from '../backend/cells.js';
import type { Job } from '../backend/job.js';
import { joinedSlicesOf, SLICE_LENGTH, sliceOf } from '../backend/slices.js';
import { refuseBooleans, wrongType } from '../checks/refusals.js';
import type { Chunk } from '../columns/chunks.js';
import { usableChunks } from '../columns/input.js';
import { type ColumnSource, chunksOf } from '../columns/sources.js';
import { checkSameUnit, type TimeUnit } from '../columns/time.js';
import type { Grouping } from '../parts/keys/grouping.js';
import { CONTENTS, Groups } from '../parts/slices.js';
import type { KindName } from '../storage/elements.js';
import { isTypedArray } from '../storage/memory.js';
import { traitsOf } from '../storage/registry.js';
import { checkStatus } from './faults.js';
import { forEachItem, type Items } from './iteration.js';
import { KeyWriter } from './key-bytes.js';

/** Returns the same data afresh at each call, in any order and any chunks. Each is anything that `column` takes. */
export type OpenChunks = () => Iterable<ColumnSource> | AsyncIterable<ColumnSource>;

/** A result of `byKey`. Unlike `Groups`, this type also takes groups whose keys are of a narrower type. */
export type GroupedRows<Key = unknown> = Pick<Groups<Key>, 'keys' | 'ids'>;

/** Returns the same rows afresh at each call, in any order and any chunks. Each chunk is a result of `byKey`. */
export type OpenGroups<Key = unknown> = () => Iterable<GroupedRows<Key>> | AsyncIterable<GroupedRows<Key>>;

/** Refuses the raw bytes of a file or stream, whose quantiles nobody is likely to want. */
export function refuseBytes(op: string, what: string): never {
  throw new TypeError(
    `${op}: ${what} is raw bytes. To read the numbers in a stream of bytes, use Float64Vector.chunksOf(stream) or ` +
      'that of another kind; if each byte is a value, use column(bytes)',
  );
}

/** The units, in the order of `TimeUnit` in native/shards/message.h. */
const UNITS: readonly (TimeUnit | undefined)[] = [undefined, 'ns', 'us', 'ms', 's', 'd'];

export class Scan {
  /** The kind of the elements so far. */
  kind: KindName | undefined;
  #unit: TimeUnit | undefined;
  #keyWriter: KeyWriter | undefined;
  readonly #op: string;
  readonly #job: Job;
  readonly #isKeyed: boolean;

  /** `job` is a search or an answer. */
  constructor(op: string, job: Job) {
    this.#op = op;
    this.#job = job;
    this.#isKeyed = backend.isKeyedJob(job.handle) !== 0;
  }

  /** The time unit of the elements so far, as the core numbers it. */
  get nativeUnit(): number {
    return UNITS.indexOf(this.#unit);
  }

  /** Reads groups if the search is keyed, and otherwise anything that `column` takes. Resolves to the length. */
  read(what: string, source: unknown): Promise<number> {
    if (source instanceof Groups) {
      if (this.#isKeyed) return this.#readGroups(what, source);
      const advice = 'use quantilesOfChunksByKey or quantilesOfShardsByKey';
      throw new TypeError(
        `${this.#op}: ${what} is the result of byKey, but the search has no keys; ${advice}`,
      );
    }
    if (this.#isKeyed) wrongType(this.#op, what, 'the result of byKey, since the search is by key', source);
    return this.#readValues(what, source);
  }

  /** Reads all that `open` gives, and reports the length so far after each chunk. */
  async readAll(open: () => Items<unknown>, report?: (count: number) => void): Promise<void> {
    let index = 0;
    let count = 0;
    await forEachItem(this.#op, this.#job, open, async (chunk) => {
      const what = `chunk ${index++}`;
      if (!this.#isKeyed && isTypedArray(traitsOf('Uint8').Storage, chunk)) refuseBytes(this.#op, what);
      count += await this.read(what, chunk);
      report?.(count);
    });
  }

  async #readValues(what: string, source: unknown): Promise<number> {
    const { handle } = this.#job;
    let length = 0;
    for (const chunk of chunksOf(this.#op, what, source)) {
      length += chunk.length;
      if (!this.#holdsValues(what, chunk)) continue;
      const { nativeType } = chunk.traits;
      for (let start = 0; start < chunk.length; start += SLICE_LENGTH)
        await this.#step(what, () => backend.scanForJob(handle, nativeType, sliceOf(this.#op, chunk, start)));
    }
    return length;
  }

  async #readGroups(what: string, groups: Groups): Promise<number> {
    const { handle } = this.#job;
    const { series, grouping } = groups[CONTENTS]();
    const chunks = usableChunks(this.#op, series);
    const [model] = chunks.filter((chunk) => this.#holdsValues(what, chunk));
    await this.#nameGroups(what, grouping);
    if (model === undefined) return grouping.ids.length;

    const idType = traitsOf(grouping.kind).nativeType;
    for (const { start, end, describe } of joinedSlicesOf(this.#op, chunks)) {
      const ids = grouping.ids.subarray(start, end) as Cells;
      await this.#step(what, () =>
        backend.scanGroupsForJob(
          handle,
          model.traits.nativeType,
          describe(),
          idType,
          ids,
          end === grouping.ids.length,
        ),
      );
      while (await this.#job.step(() => backend.continueScanForJob(handle)));
    }
    return grouping.ids.length;
  }

  /** Tells the core the group key of each id. */
  async #nameGroups(what: string, grouping: Grouping<unknown>): Promise<void> {
    const columns = await this.#job.step(
      () => grouping.listKeyColumns?.() ?? [(grouping as Grouping).listKeys()],
    );
    this.#keyWriter ??= new KeyWriter();
    const writer = this.#keyWriter;
    for (let id = 0; id < grouping.count; ) {
      await this.#step(what, () => {
        const [start, [end, bytes]] = [id, writer.encodeFrom(columns, id)];
        id = end;
        return backend.nameGroupsForJob(this.#job.handle, start, bytes);
      });
    }
  }

  async #step(what: string, call: () => number): Promise<void> {
    checkStatus(this.#op, this.#job, what, await this.#job.step(call));
  }

  /** Whether `chunk` has a kind and any elements. Throws unless its kind and unit are those of the chunks before. */
  #holdsValues(what: string, { traits: { name }, length, unit, isUntyped }: Chunk): boolean {
    if (name === 'Bool') refuseBooleans(this.#op, what);
    if (length === 0 || isUntyped) return false;
    if (this.kind === undefined) [this.kind, this.#unit] = [name, unit];
    if (name === this.kind || (unit && this.#unit)) checkSameUnit(this.#op, what, unit, this.#unit);
    if (name !== this.kind) {
      throw new TypeError(
        `${this.#op}: ${what} must be of kind ${this.kind}, as those before it are, but is of kind ${name}`,
      );
    }
    return true;
  }
}
