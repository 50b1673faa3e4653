/** Whole jobs from rows to a table, and the steps that they add to the statistics. */
import { makeData, makeVector, TimestampMicrosecond } from 'apache-arrow';
import { median, rollup } from 'd3-array';
import { type Column, column } from 'unboxed-vector';
import type { Case, Contender } from '../harness/case.js';
import { asFastAs, within } from '../harness/targets.js';
import { randomBelow, seededRandom } from '../patterns.js';
import { flightsByAirportAndDay } from '../rows/flights.js';

interface Flight {
  readonly id: number;
  readonly origin: string;
  readonly delay: number;
  readonly distance: number;
}

type Medians = readonly { key: string; median: number | undefined }[];

const OURS = 'unboxed-vector';
const ROWS = 1e6;

/** The rows pass through JSON, so that they and their strings are laid out as a parser leaves them. */
function makeFlights(airports: number): Flight[] {
  const random = seededRandom(airports);
  const names = Array.from({ length: airports }, (_, i) => `A${i.toString(36).toUpperCase()}`);
  const rows = Array.from({ length: ROWS }, (_, id) => ({
    id,
    origin: names[randomBelow(random, airports)],
    delay: (randomBelow(random, 200) * randomBelow(random, 200)) / 100 - 20,
    distance: randomBelow(random, 3000),
  }));
  return JSON.parse(JSON.stringify(rows));
}

/** Reads other fields, and the benchmark's own field from rows of other shapes, as a real program would have. */
function readOtherRows(): void {
  for (let shape = 0; shape < 12; shape++) {
    const rows = Array.from({ length: 5000 }, (_, i) => ({
      [`field${shape}`]: `${i}`,
      delay: i % 9 ? i : null,
    }));
    for (const field of [`field${shape}`, 'delay'])
      column(rows, field).byKey(column(rows, field)).summary(['median']);
  }
}

function mediansByKey(airports: number): Contender<Medians>[] {
  readOtherRows();
  const flights = makeFlights(airports);
  const withD3 = (): Medians =>
    Array.from(
      rollup(
        flights,
        (group) => median(group, (flight) => flight.delay),
        (flight) => flight.origin,
      ),
      ([key, middle]) => ({ key, median: middle }),
    );
  const expected = new Map(withD3().map((row) => [row.key, row.median as number]));
  const check = (rows: Medians): boolean =>
    rows.length === airports &&
    rows.every((row) => Math.abs((row.median as number) - (expected.get(row.key) as number)) < 1e-9);
  const run = (): Medians =>
    column(flights, 'delay')
      .byKey(flights.map((flight) => flight.origin))
      .summary(['median'])
      .toRows();
  return [
    { name: OURS, run, check },
    { name: 'd3.rollup', run: withD3, check },
  ];
}

function fieldOfRows(): Contender<Column<'Float64'> | Float64Array>[] {
  readOtherRows();
  const flights = makeFlights(200);
  const check = (found: Column<'Float64'> | Float64Array): boolean => {
    const values = column(found).toVector();
    return values.length === ROWS && flights.every(({ delay }, i) => values.read(i) === delay);
  };
  function byHand(): Float64Array {
    const out = new Float64Array(flights.length);
    for (let i = 0; i < flights.length; i++) out[i] = flights[i].delay;
    return out;
  }
  return [
    { name: 'by hand', run: byHand, check },
    { name: 'column', run: () => column(flights, 'delay'), check },
  ];
}

/** The timestamps are in no order, so that no bucket can be guessed from the one before. */
function bucketsOfTimes(n: number): Contender<Column<'Int64'> | BigInt64Array>[] {
  const random = seededRandom(n);
  const stamps = new BigInt64Array(n);
  const halves = new Uint32Array(stamps.buffer);
  for (let i = 0; i < n; i++)
    [halves[2 * i], halves[2 * i + 1]] = [randomBelow(random, 2 ** 31), 390_000 + randomBelow(random, 9000)];
  const times = column(makeVector(makeData({ type: new TimestampMicrosecond(), data: stamps })));
  const startsOf =
    (width: bigint) =>
    (found: Column<'Int64'> | BigInt64Array): boolean => {
      const starts = column(found).toVector();
      for (let i = 0; i < n; i += 101) if (starts.read(i) !== stamps[i] - (stamps[i] % width)) return false;
      return starts.length === n;
    };
  return [
    { name: 'copy', run: () => column(times.toVector()), check: startsOf(1n) },
    { name: 'slice', run: () => stamps.slice(), check: startsOf(1n) },
    { name: 'bucket', run: () => times.bucket('1d'), check: startsOf(86_400_000_000n) },
  ];
}

export const ROWS_TO_TABLES: Case[] = [
  {
    name: 'table/medians-by-key/1e6',
    n: ROWS,
    targets: [asFastAs(OURS, 'd3.rollup', 8)],
    contenders: () => mediansByKey(200),
  },
  { name: 'table/field/1e6', n: ROWS, targets: [within('column', 'by hand', 1.5)], contenders: fieldOfRows },
  {
    name: 'table/bucket/1e7',
    n: 1e7,
    targets: [within('bucket', 'copy', 2), within('bucket', 'slice', 2)],
    contenders: () => bucketsOfTimes(1e7),
  },
  {
    name: 'table/flights/3e6',
    n: 3e6,
    targets: [asFastAs(OURS, 'polars', 3), asFastAs(OURS, 'DuckDB', 3)],
    contenders: () => flightsByAirportAndDay(OURS),
  },
];
