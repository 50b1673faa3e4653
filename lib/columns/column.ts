import { backend } from '../backend/backend.js';
import { checkCount } from '../checks/arguments.js';
import { checkOptions } from '../checks/options.js';
import { NULLS_KEYS, type NullsOptions, readNulls, refuseNull } from '../construction/nulls.js';
import { INSPECT } from '../platform/node.js';
import type { KindName } from '../storage/elements.js';
import { allocate } from '../storage/memory.js';
import { type Kind, TRAITS, type Traits, type Vector } from '../storage/primitives.js';
import { kindOf } from '../storage/registry.js';
import { allNull, CHUNKS, type Chunk, isValid } from './chunks.js';
import { describe, usableChunks } from './input.js';
import { chunksOfField, nameOfField } from './rows.js';
import type { Series, Statistics } from './series.js';
import type { ArrowColumn, ColumnSource, KindOfSource, KindOfValue } from './source-types.js';
import { chunksOf, unifiedRows } from './sources.js';
import type { TimeUnit } from './time.js';
import type { Value } from './values.js';

function countNulls(op: string, column: Series<KindName>): number {
  const chunks = usableChunks(op, column);
  return column.length - backend.count(column[TRAITS].nativeType, describe(chunks, null, false));
}

/** The position of the first null, of which there is one. */
function firstNull(chunks: readonly Chunk[]): number {
  let start = 0;
  for (const chunk of chunks) {
    for (let i = 0; i < chunk.length; i++) if (!isValid(chunk, i)) return start + i;
    start += chunk.length;
  }
  return start;
}

/** What a column has of its own. kinds/fronts.ts adds the statistics. */
export class ColumnPrimitives<K extends KindName> implements Series<K> {
  /** @hidden */
  readonly [CHUNKS]: readonly Chunk[];
  readonly #length: number;

  /** @hidden */
  constructor(chunks: readonly Chunk[], length: number) {
    this[CHUNKS] = chunks;
    this.#length = length;
  }

  /** @hidden */
  get [TRAITS](): Traits<K> {
    return this[CHUNKS][0].traits as Traits<K>;
  }

  /** O(1). The number of elements in all chunks, nulls included. */
  get length(): number {
    return this.#length;
  }

  /** O(1). The kind of element. */
  get kind(): Kind<K> {
    return kindOf(this[TRAITS].name);
  }

  /** O(1). The unit of the elements, if they came from `Date`s or from one of Arrow's types of time. */
  get unit(): TimeUnit | undefined {
    return this[CHUNKS][0].unit;
  }

  /** O(n), reading only the bitmaps. The number of nulls. */
  get nullCount(): number {
    return countNulls('nullCount', this);
  }

  /**
   * O(n), a copy. The chunks joined. Throws a TypeError at a null, unless `nulls` says what it becomes.
   *
   * @example
   * ```js
   * const gappy = column({ values: Float64Array.of(1, 2, 3), validity: Uint8Array.of(0b101) });
   * gappy.toVector({ nulls: 'omit' }).toArray(); // => [1, 3]
   * gappy.toVector({ nulls: 'nan' }).toArray(); // => [1, NaN, 3]
   * ```
   */
  toVector(options?: NullsOptions): Vector<K> {
    const op = 'toVector';
    const traits = this[TRAITS];
    const nulls = readNulls(op, traits, checkOptions(op, options, NULLS_KEYS));
    const omitted = nulls === 'nan' ? 0 : countNulls(op, this);
    const chunks = usableChunks(op, this);
    if (omitted > 0 && nulls === 'raise') refuseNull(op, firstNull(chunks), null);
    const out = allocate(op, traits, this.length - omitted);
    const copy = nulls === 'nan' ? backend.fillNulls : backend.compress;
    copy(traits.nativeType, describe(chunks, null, false), out);
    return traits.immutable(out);
  }

  /**
   * Without this a column would pass for an array-like object, with `undefined` for each element.
   * @hidden
   */
  get [Symbol.iterator](): unknown {
    throw new TypeError('a column is not iterable; use toVector');
  }

  /** @hidden */
  [INSPECT](): unknown {
    if (!(#length in this)) return this;
    return `Column(${this.length}) { kind: ${this[TRAITS].name}, chunks: ${this[CHUNKS].length} }`;
  }
}
Object.defineProperty(ColumnPrimitives, 'name', { value: 'Column' });

/** A read-only view of chunks of kind `K`, some of whose elements may be null. `column` makes one. */
export interface Column<K extends KindName = KindName> extends ColumnPrimitives<K>, Statistics<K> {}

declare const HOLDS_DATES: unique symbol;

/** A column that was made from `Date`s. Its statistics are milliseconds, and as keys its elements are `Date`s. */
export interface DateColumn extends Column<'Float64'> {
  /** @hidden */
  readonly [HOLDS_DATES]: true;
}

/** The column of values of type `V`. */
export type ColumnOf<V> = unknown extends V
  ? Column<KindOfValue<V>>
  : [NonNullable<V>] extends [never]
    ? Column<'Float64'>
    : [NonNullable<V>] extends [Date]
      ? DateColumn
      : Column<KindOfValue<V>>;

// biome-ignore lint/suspicious/noExplicitAny: the rows of an `any`, such as the result of `JSON.parse`, are `any` too.
type UntypedRow = any;

/** The column of `chunks`, which are of one kind. With none, it is of `Float64`. */
export function columnOf(op: string, given: readonly Chunk[]): Column {
  const chunks = given.length > 0 ? given : [allNull(op, 0)];
  const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  checkCount(op, 'the length of all chunks', length, chunks[0].traits.maxLength);
  return new ColumnPrimitives(chunks, length) as Column;
}

/**
 * O(chunks) for a view of vectors, typed arrays and Arrow columns; O(n) to copy other values. Gives `source` the
 * statistics of a vector, which leave its nulls out. `null`, `undefined` and blank strings are nulls, and other strings
 * must hold decimal numbers. Throws a TypeError at chunks of two kinds or units of time.
 *
 * @example
 * ```js
 * column([5, null, '9', ' ']).median(); // => 7
 * column([Int32Array.of(5, 1), Int32Array.of(9)]).median(); // => 5
 * column({ values: Int32Array.of(5, 1, 9), validity: Uint8Array.of(0b101) }).median(); // => 7
 * ```
 */
export function column<S extends ColumnSource>(
  source: S,
): [S] extends [Iterable<Date | null | undefined> | readonly (readonly (Date | null | undefined)[])[]]
  ? S extends Iterable<null | undefined> | ArrowColumn
    ? Column<KindOfSource<S>>
    : DateColumn
  : Column<KindOfSource<S>>;
/**
 * O(n), a copy. The column of one property or index of each row. Throws a TypeError if there are rows and none has it.
 *
 * @example
 * ```js
 * column([{ delay: '12' }, { delay: '' }, {}, { delay: -4 }], 'delay').mean(); // => 4
 * ```
 */
export function column<Row = UntypedRow, Field extends keyof NonNullable<Row> & (string | number) = never>(
  rows: Iterable<Row>,
  field: Field,
): ColumnOf<NonNullable<Row>[Field]>;
/**
 * O(n), a copy. The column of what `accessor` returns for each row and its index.
 *
 * @example
 * ```js
 * column([{ day: '2024-03-01' }], (row) => new Date(row.day)).unit; // => 'ms'
 * ```
 */
export function column<Row = UntypedRow, V extends Value = Value>(
  rows: Iterable<Row>,
  accessor: (row: Row, i: number) => V,
): ColumnOf<V>;
export function column(source: unknown, field?: unknown): Column {
  const op = 'column';
  if (field === undefined) return columnOf(op, chunksOf(op, 'source', source));
  return columnOf(op, unifiedRows(op, nameOfField(field), chunksOfField(op, source, field)));
}
