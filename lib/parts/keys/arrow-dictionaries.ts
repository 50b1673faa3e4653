/** Groups by Arrow's dictionary-encoded columns, whose rows are indices into another Arrow column of entries. */

import { wrongValue } from '../../checks/refusals.js';
import { type ArrowBatch, arrowBatchesOf, firstBitOf, validityOf } from '../../columns/arrow-batches.js';
import { hasBit } from '../../columns/chunks.js';
import { allocateIds, type Grouping, type Ids, renumber } from './grouping.js';

/** Entries that are consecutive both in one dictionary and in the list of all entries. */
interface Run {
  /** The index of the first entry in its dictionary. */
  readonly index: number;
  /** The position of the first entry in the list of all entries. */
  readonly position: number;
  length: number;
}

/**
 * The entries of all the dictionaries of a column, in one list. A builder that is flushed often gives each batch a new
 * dictionary that shares the batches of the one before, so each batch of entries is listed only once.
 */
class EntryList {
  readonly batches: ArrowBatch[] = [];
  #length = 0;
  readonly #positions = new Map<ArrowBatch, number>();
  readonly #runs = new Map<unknown, Run[]>();

  /** Lists the entries of `dictionary` that are new, and returns where all its entries are. */
  add(dictionary: unknown): readonly Run[] {
    const known = this.#runs.get(dictionary);
    if (known !== undefined) return known;
    const runs: Run[] = [];
    let index = 0;
    for (const batch of arrowBatchesOf(dictionary) ?? []) {
      const position = this.#positionOf(batch);
      const last = runs.at(-1);
      if (last !== undefined && last.position + last.length === position) last.length += batch.length;
      else runs.push({ index, position, length: batch.length });
      index += batch.length;
    }
    this.#runs.set(dictionary, runs);
    return runs;
  }

  #positionOf(batch: ArrowBatch): number {
    const position = this.#positions.get(batch) ?? this.#length;
    if (!this.#positions.has(batch)) {
      this.#positions.set(batch, position);
      this.batches.push(batch);
      this.#length += batch.length;
    }
    return position;
  }
}

/** The position in the list of all entries of the entry at `index` in a dictionary, by bisection of its runs. */
function findEntry(op: string, what: string, runs: readonly Run[], index: number): number {
  let low = 0;
  for (let high = runs.length; high - low > 1; ) {
    const middle = (low + high) >>> 1;
    if (runs[middle].index <= index) low = middle;
    else high = middle;
  }
  const run = runs[low];
  if (index >= 0 && index < run?.index + run?.length) return run.position + index - run.index;
  const length = runs.reduce((sum, each) => sum + each.length, 0);
  return wrongValue(op, `each index of ${what}`, `less than ${length}, the length of its dictionary`, index);
}

/** Stores the group of each row's entry in `codes`, or `nullCode` for a null. */
function codeRows(
  op: string,
  what: string,
  batch: ArrowBatch,
  runs: readonly Run[],
  groupOfEntry: Ids,
  nullCode: number,
  codes: Uint32Array,
): void {
  const { values } = batch;
  const [validity, firstBit] = [validityOf(batch), firstBitOf(batch)];
  const { position = 0, length = 0 } = runs[0] ?? {};
  for (let i = 0; i < codes.length; i++) {
    const index = Number(values[i]);
    if (validity !== null && !hasBit(validity, firstBit + i)) codes[i] = nullCode;
    else
      codes[i] =
        groupOfEntry[index >= 0 && index < length ? position + index : findEntry(op, what, runs, index)];
  }
}

/** Groups `length` rows. Entries may repeat, be null or go unused. `groupEntries` groups a column of them. */
export function groupDictionaryBatches(
  op: string,
  what: string,
  batches: readonly ArrowBatch[],
  length: number,
  groupEntries: (batches: readonly ArrowBatch[]) => Grouping,
): Grouping {
  const list = new EntryList();
  const runs = batches.map(({ dictionary }) => list.add(dictionary));
  const entries = groupEntries(list.batches);
  const keys = entries.listKeys();
  if (keys.at(-1) !== null) keys.push(null);

  const codes = allocateIds(op, length);
  let start = 0;
  for (const [i, batch] of batches.entries()) {
    const end = start + batch.length;
    codeRows(op, what, batch, runs[i], entries.ids, keys.length - 1, codes.subarray(start, end));
    start = end;
  }

  const isUsed = new Uint8Array(keys.length);
  for (let row = 0; row < length; row++) isUsed[codes[row]] = 1;
  const idOfCode = allocateIds(op, keys.length);
  for (let code = 1; code < keys.length; code++) idOfCode[code] = idOfCode[code - 1] + isUsed[code - 1];
  return renumber(
    codes,
    idOfCode,
    keys.filter((_, code) => isUsed[code] === 1),
  );
}
