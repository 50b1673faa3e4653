/** Statistics of an Apache Arrow table where it lies: its chunks are not joined, nor its nulls dropped. */
import { makeVector, Table } from 'apache-arrow';
import { type Column, column, type NumericKindName } from 'unboxed-vector';

export interface Overview {
  readonly count: number;
  readonly nulls: number;
  readonly mean: number;
  readonly quartiles: number[];
  /** The rows of the three greatest values, for `table.get`. */
  readonly topRows: number[];
}

function columnNamed(table: Table, name: string): Column<NumericKindName> {
  const child = table.getChild(name);
  if (child === null) throw new RangeError(`the table has no column ${name}`);
  return column(child);
}

/** For a column of any type that stores numbers. */
export function summarise(table: Table, name: string): Overview {
  const values = columnNamed(table, name);
  return {
    count: values.count(),
    nulls: values.nullCount,
    mean: values.mean(),
    quartiles: values.quantiles([0.25, 0.5, 0.75]),
    topRows: values.topKIndices(3).toArray(),
  };
}

/** The table with one more column, the rank of each row by `name`. Arrow takes the ranks with no copy. */
export function withRanks(table: Table, name: string): Table {
  const ranks = columnNamed(table, name).ranks({ ties: 'min', descending: true });
  return table.assign(new Table({ rank: makeVector(ranks.unsafeView()) }));
}
