/** Reads chunks from arrays and iterables: of values, or of rows that hold the values in a field. */

import { checkLimit } from '../checks/limits.js';
import { wrongType } from '../checks/refusals.js';
import { textOf } from '../loops/compile.js';
import { CopyCache } from '../loops/copies.js';
import { traitsOf } from '../storage/registry.js';
import type { Chunk } from './chunks.js';
import { ChunkWriter, type ValueSource } from './values.js';

type Accessor = (row: unknown, i: number) => unknown;
type Row = Readonly<Record<string | number, unknown>> | null | undefined;

/** An iterable is read into chunks of this many values, so that no more of them are ever boxed at once. */
const ITERATED_CHUNK_LENGTH = 2 ** 16;
/** For fewer rows, finding the compiled copy of the loop costs more than it saves. */
const COMPILED_FROM_ROWS = 200;
/** A message lists, and the key of a compiled loop holds, at most this many of a row's fields. */
const MOST_FIELDS_LISTED = 20;

/** V8 cannot fill a longer array, so one that claims to be longer is mostly holes, which are very slow to read. */
const LONGEST_ARRAY = 2 ** 27;

export function checkArrayLength(op: string, what: string, length: number): void {
  checkLimit(op, `rows of ${what}`, length, LONGEST_ARRAY);
}

/** Whether `value` is an iterable object, which a string is not. */
export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}

/**
 * Writes the property `name` of each row, or with no name the result of `accessor`. The loop is self-contained, so that
 * it can be compiled anew for each use.
 */
function writeRows(
  writer: ChunkWriter,
  rows: ArrayLike<unknown>,
  length: number,
  name: string | number | undefined,
  accessor: Accessor,
): void {
  let { numbers } = writer;
  for (let i = 0; i < length; i++) {
    const row = rows[i] as Row;
    if (name !== undefined && (row === null || row === undefined)) {
      writer.write(i, null);
      continue;
    }
    // V8 drops whichever of these has never run. It would box every number if a third choice, such as `?.`, remained.
    const value = name === undefined ? accessor(row, i) : (row as NonNullable<Row>)[name];
    if (typeof value === 'number' && numbers !== undefined) numbers[i] = value;
    else {
      writer.write(i, value);
      numbers = writer.numbers;
    }
  }
}

const itself: Accessor = (value) => value;

const copies = new CopyCache<typeof writeRows>();

function fieldsOf(row: unknown): string {
  const names = typeof row === 'object' && row !== null ? Object.keys(row) : [];
  return JSON.stringify(names.slice(0, MOST_FIELDS_LISTED)).slice(1, -1).replaceAll('","', '", "');
}

/**
 * V8 makes `row[name]` fast only where it has seen one name and few shapes of row, so each pair of those gets its own
 * copy of the loop. They are the key of the copy and nothing more: neither is compiled.
 */
function loopFor(rows: ArrayLike<unknown>, field: string | number | Accessor | undefined): typeof writeRows {
  if (rows.length < COMPILED_FROM_ROWS) return writeRows;
  const key =
    typeof field === 'function'
      ? textOf(field)
      : field === undefined
        ? ''
        : `${field} of ${fieldsOf(rows[0])}`;
  return copies.find(key, rows.length, () => textOf(writeRows)) ?? writeRows;
}

/** The chunk of an array of values, or of the `field` of each of its rows. */
export function chunkOfArray(
  source: ValueSource,
  rows: ArrayLike<unknown>,
  field?: string | number | Accessor,
): Chunk {
  const { length } = rows;
  checkArrayLength(source.op, source.what, length);
  const writer = new ChunkWriter(source, length);
  const [name, accessor] = typeof field === 'function' ? [undefined, field] : [field, itself];
  loopFor(rows, field)(writer, rows, length, name, accessor);
  return writer.finish();
}

/** The chunks of an iterable of values, or of what `accessor` makes of each item as it arrives. */
export function chunksOfIterable(
  op: string,
  what: string,
  items: Iterable<unknown>,
  accessor?: Accessor,
): Chunk[] {
  const chunks: Chunk[] = [];
  const values: unknown[] = [];
  let count = 0;
  const flush = (): void => {
    checkLimit(op, `rows of ${what}`, count, traitsOf('Float64').maxLength);
    chunks.push(chunkOfArray({ op, what, firstRow: count - values.length, parsesText: true }, values));
    values.length = 0;
  };
  for (const item of items) {
    values.push(accessor === undefined ? item : accessor(item, count));
    if (++count % ITERATED_CHUNK_LENGTH === 0) flush();
  }
  if (values.length > 0) flush();
  return chunks;
}

const hasField = (row: unknown, name: string | number): boolean =>
  typeof row === 'object' && row !== null && name in row;

function refuseField(op: string, name: string | number, firstRow: unknown): never {
  const fields = fieldsOf(firstRow);
  return wrongType(op, 'field', `a property of some row (the first has ${fields || 'none'})`, name);
}

function chunksOfProperty(op: string, what: string, rows: Iterable<unknown>, name: string | number): Chunk[] {
  if (Array.isArray(rows)) {
    const chunk = chunkOfArray({ op, what, firstRow: 0, parsesText: true }, rows, name);
    const isMissing = chunk.isUntyped && rows.length > 0 && !rows.some((row) => hasField(row, name));
    if (isMissing) refuseField(op, name, rows[0]);
    return [chunk];
  }
  let isFound = false;
  let firstRow: unknown;
  const chunks = chunksOfIterable(op, what, rows, (row, i) => {
    if (i === 0) firstRow = row;
    isFound ||= hasField(row, name);
    return (row as Row)?.[name];
  });
  return isFound || chunks.length === 0 ? chunks : refuseField(op, name, firstRow);
}

/** The name by which messages refer to the values of `field`. */
export function nameOfField(field: unknown): string {
  return typeof field === 'function'
    ? "the accessor's results"
    : `the field ${JSON.stringify(String(field))}`;
}

/** The chunks of one field of `rows`, which is a property name, an index or an accessor. */
export function chunksOfField(op: string, rows: unknown, field: unknown): Chunk[] {
  if (!isIterable(rows)) wrongType(op, 'rows', 'an array or another iterable', rows);
  if (typeof field !== 'function' && typeof field !== 'string' && !Number.isInteger(field)) {
    wrongType(op, 'field', 'a property name, an index or an accessor', field);
  }
  const what = nameOfField(field);
  if (typeof field !== 'function') return chunksOfProperty(op, what, rows, field as string | number);
  if (!Array.isArray(rows)) return chunksOfIterable(op, what, rows, field as Accessor);
  return [chunkOfArray({ op, what, firstRow: 0, parsesText: true }, rows, field as Accessor)];
}
