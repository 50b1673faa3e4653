/** Never run. It must compile, and so each line marked as an error must not. */
import type * as arrow from 'apache-arrow';
import {
  BoolVector,
  type Column,
  column,
  Float64Vector,
  Int64Vector,
  IntMVector,
  IntVector,
  type NumericKindName,
  type Vector,
} from 'unboxed-vector';

declare const table: arrow.Table<{ delay: arrow.Int16; at: arrow.TimestampMillisecond }>;
declare const untyped: arrow.Vector;

export const ofArray: Column<'Float64'> = column(Float64Array.of(1));
export const ofVectors: Column<'Int'> = column([IntVector.of(1), IntMVector.of(2)]);
export const ofChunks: Column<'Int64'> = column([
  { values: BigInt64Array.of(1n), validity: Uint8Array.of(1) },
]);
export const ofArrow: Column<'Int16'> = column(table.getChild('delay') as arrow.Vector<arrow.Int16>);
export const ofTimes: Column<'Int64'> = column(
  table.getChild('at') as arrow.Vector<arrow.TimestampMillisecond>,
);
export const ofAnyArrow: Column<NumericKindName> = column(untyped);

export const greatest: bigint = ofChunks.maximum({ where: BoolVector.of(true) });
export const top: Vector<'Int16'> = ofArrow.topK(3, { nan: 'omit' });
export const means: number[] = [ofArray, ofChunks, ofAnyArrow, IntVector.of(1)].map((series) =>
  series.mean(),
);
export const histogram = ofAnyArrow.histogram(10, { range: [0, 1] });

const rows = [{ delay: 1 as number | null, id: 1n }];
export const delays: Float64Vector = Float64Vector.from(rows, (row) => row.delay, { nulls: 'nan' });
export const ids: IntVector = IntVector.from(rows, (row) => row.id);
export const present: IntVector = IntVector.from([1, null], { nulls: 'omit' });
// @ts-expect-error: map adds an index, where from takes an accessor.
export const mapped: IntVector[] = [[1], [2]].map(IntVector.from);
export const awaited: Promise<Int64Vector> = Int64Vector.fromAsync(rows, async (row) => row.id);

// @ts-expect-error: Bool has no arithmetic.
column(BoolVector.of(true)).mean();
// @ts-expect-error: a mask holds booleans.
ofArray.mean({ where: IntVector.of(1) });
// @ts-expect-error: a column cannot be iterated.
Array.from(ofArray, (x: number) => x);
// @ts-expect-error: without options, a null always throws.
IntVector.from([1, null]);
// @ts-expect-error: the accessor must give a number.
IntVector.from(rows, String);
