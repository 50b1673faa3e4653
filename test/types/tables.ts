/** Never run. It must compile, and so each line marked as an error must not. */
import type * as arrow from 'apache-arrow';
import { type Column, column, type DateColumn, Int64Vector, IntVector, type Vector } from 'unboxed-vector';

interface Flight {
  origin: string;
  delay: string | null;
  id: bigint;
  date?: Date;
  isLate: boolean;
}
declare const flights: Flight[];
declare const decimals: arrow.Vector<arrow.Decimal>;
declare const halves: arrow.Vector<arrow.Float16>;
declare const flags: arrow.Vector<arrow.Bool>;

export const delays: Column<'Float64'> = column(flights, 'delay');
export const ids: Column<'Int64'> = column(flights, 'id');
export const dates: DateColumn = column(flights, 'date');
export const days: DateColumn = column([new Date(), null]).bucket('1d');
export const ofAccessor: Column<'Int64'> = column(new Set(flights), (flight, i) => flight.id + BigInt(i));
export const ofIndex: Column<'Float64'> = column([['a', '1']], 1);
export const ofValues: Column<'Float64'>[] = [
  column([1, null, '2']),
  column([]),
  column([[1], [2]]),
  column(decimals),
  column(halves),
];
export const ofFlags: Column<'Bool'>[] = [column(flags), column([true, null])];
export const ofAny: number = column(JSON.parse('[]'), 'delay').median();
export const ofAnyAccessor: number = column(JSON.parse('[]'), (row) => row.delay).median();
export const starts: Column<'Int64'> = ids.bucket(10n);

export const masked: number[] = [column(flights, 'isLate'), [true, null], flags].map((where) =>
  delays.median({ where, weights: [1n, null] }),
);
delays.rollingBy(dates, '1.5h');

export const whole: { count: number; 'p99.9': number } = delays.summary(['count', 'p99.9']);
export const exact: { sum: bigint; mean: number } = Int64Vector.of(1n).summary(['sum', 'mean']);

const origins = flights.map((flight) => flight.origin);
const byOrigin = delays.byKey(origins);
export const plain: { key: string; median: number }[] = byOrigin.summary(['median']).toRows();
export const named: { origin: string; p50: number }[] = byOrigin
  .summary(['p50'], { keys: ['origin'] })
  .toRows();
const byBoth = delays.byKey(origins, dates.bucket('1d'));
export const numbered: { key0: string; key1: Date | null }[] = byBoth.summary([]).toRows();
export const columns: {
  origin: string[];
  day: (Date | null)[];
  count: Vector<'Uint32'>;
  mean: Vector<'Float64'>;
} = byBoth.summary(['count', 'mean'], { keys: ['origin', 'day'] }).columns;
export const ofRows: { mad: number }[] = delays.rows(2).summary(['mad']).toRows();

// @ts-expect-error: the field is misspelt.
column(flights, 'dealy');
// @ts-expect-error: rows need a field.
column(flights);
// @ts-expect-error: a string is no list of values.
column('12');
// @ts-expect-error: there is no such statistic.
byOrigin.summary(['average']);
// @ts-expect-error: that statistic was not asked for.
byOrigin.summary(['median']).toRows()[0].mean;
// @ts-expect-error: only groups have keys.
delays.rows(2).summary(['mean'], { keys: ['row'] });
// @ts-expect-error: a week is no unit.
dates.bucket('1w');
// @ts-expect-error: a mask holds booleans.
IntVector.of(1).sum({ where: [1] });
