/** The table that `summary` gives for groups, rows and segments. */

import { checkArrayFits } from '../checks/heap.js';
import { wrongType, wrongValue } from '../checks/refusals.js';
import { INSPECT } from '../platform/node.js';
import type { SummaryName, SummaryOptions } from '../statistics/summary-names.js';
import type { Vector } from '../storage/primitives.js';
import { formatTable } from './table-text.js';

export interface GroupSummaryOptions<KeyNames extends readonly string[] = readonly string[]>
  extends SummaryOptions {
  /** A name for each key column. By default they are `key`, or `key0`, `key1` and so on. */
  keys?: KeyNames | undefined;
}

/** The key fields of a row, for groups with keys of type `Key` and the option `keys` of type `Names`. */
export type KeyFields<Key, Names extends readonly string[]> = unknown extends Key
  ? { [name: string]: unknown }
  : [Key] extends [readonly unknown[]]
    ? { [I in keyof Key & `${number}` as [Names] extends [never] ? `key${I}` : NameAt<Names, I>]: Key[I] }
    : { [Name in [Names] extends [never] ? 'key' : Names[0]]: Key };

type NameAt<Names extends readonly string[], I> = I extends keyof Names ? Names[I] & string : string;

type Flat<T> = { [Name in keyof T]: T[Name] } & {};

/** One row of a `Summary`. */
export type SummaryRow<Name extends SummaryName, Keys> = Flat<Keys & { [N in Name]: number }>;

type Columns<Name extends SummaryName, Keys> = Flat<
  { readonly [N in keyof Keys]: Keys[N][] } & {
    readonly [N in Name]: Vector<N extends 'count' | 'countDistinct' ? 'Uint32' : 'Float64'>;
  }
>;

/** A column of keys is an array, and that of a statistic a vector. */
export type NamedColumn = readonly [name: string, values: readonly unknown[] | Vector];

const ROWS_SHOWN = 20;

/** The names of `count` key columns, from the option `keys`. */
export function readKeyNames(op: string, names: readonly string[] | undefined, count: number): string[] {
  if (names === undefined) return Array.from({ length: count }, (_, i) => (count === 1 ? 'key' : `key${i}`));
  if (!Array.isArray(names)) wrongType(op, 'keys', "an array of names, such as ['origin']", names);
  if (names.length !== count)
    wrongValue(op, 'the length of keys', `${count}, one for each key column`, names.length);
  return Array.from(names, (name, i) =>
    typeof name === 'string' ? name : wrongType(op, `keys[${i}]`, 'a string', name),
  );
}

/** A table with a row for each part, and a column for each key column and each statistic. */
export class Summary<Name extends SummaryName = never, Keys = object> {
  /** An array for each key column, and then a vector for each statistic, by name. */
  readonly columns: Columns<Name, Keys>;
  /** The columns in order, which an object does not keep for names such as `'2024'`. */
  readonly #columns: readonly NamedColumn[];
  readonly #length: number;

  /** @hidden */
  constructor(columns: readonly NamedColumn[], length: number) {
    this.columns = Object.fromEntries(columns) as Columns<Name, Keys>;
    this.#columns = columns;
    this.#length = length;
  }

  /** O(1). The number of rows. */
  get length(): number {
    return this.#length;
  }

  /**
   * O(rows), a copy. A plain object for each row.
   *
   * @example
   * ```js
   * const summary = IntVector.of(30, 4, 10).byKey(['SFO', 'JFK', 'SFO']).summary(['median']);
   * summary.toRows(); // => [{ key: 'JFK', median: 4 }, { key: 'SFO', median: 20 }]
   * ```
   */
  toRows(): SummaryRow<Name, Keys>[] {
    return this.#rows('toRows', (value) => value) as SummaryRow<Name, Keys>[];
  }

  /** O(rows), a copy. The rows for `JSON.stringify`. JSON has no bigints, so such a key becomes its decimal string. */
  toJSON(): Record<string, unknown>[] {
    return this.#rows('toJSON', (value) => (typeof value === 'bigint' ? `${value}` : value));
  }

  #rows(op: string, convert: (value: unknown) => unknown): Record<string, unknown>[] {
    // A row takes a slot and a header, and each field a slot and a boxed number.
    checkArrayFits(op, this.#length, 48 + 24 * this.#columns.length);
    // Copies of this object share its shape, and own every field already, so that even `__proto__` can be assigned.
    const template = Object.fromEntries(this.#columns.map(([name]) => [name, null]));
    const rows = Array.from({ length: this.#length }, (): Record<string, unknown> => ({ ...template }));
    for (const [name, values] of this.#columns) {
      for (let i = 0; i < rows.length; i++) rows[i][name] = convert(values.at(i));
    }
    return rows;
  }

  /** @hidden */
  [INSPECT](): unknown {
    if (!(#columns in this)) return this;
    const shown = Math.min(this.#length, ROWS_SHOWN);
    const columns = this.#columns.map(([name, values]) => ({
      name,
      values: Array.from({ length: shown }, (_, i) => values.at(i)),
    }));
    const rest = this.#length - shown;
    return formatTable(columns) + (rest > 0 ? `\n... ${rest} more ${rest === 1 ? 'row' : 'rows'}` : '');
  }
}
