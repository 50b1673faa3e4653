/** Count, mean and three percentiles of delay for each airport and day, on 3,000,000 flights in Arrow. */
import { execFileSync } from 'node:child_process';
import {
  type Int64,
  type LargeUtf8,
  type Table,
  type TimestampMicrosecond,
  tableFromIPC,
  type Vector,
} from 'apache-arrow';
import { mean, quantileSorted } from 'd3-array';
import { column } from 'unboxed-vector';
import type { Entry } from '../harness/case.js';
import { fromRoot, ifInstalled } from '../peers/installed.js';
import { python } from '../peers/python.js';

type Flights = Table<{ origin: LargeUtf8; date: TimestampMicrosecond; delay: Int64 }>;

const PATH = fromRoot('node_modules/vega-datasets/data/flights-3m.parquet');
const NAMES = ['count', 'mean', 'p50', 'p95', 'p99'] as const;
const MICROSECONDS_IN_DAY = 86_400_000_000n;

function columnsOf(table: Flights): [Vector<LargeUtf8>, Vector<TimestampMicrosecond>, Vector<Int64>] {
  const [origin, date, delay] = [table.getChild('origin'), table.getChild('date'), table.getChild('delay')];
  if (origin === null || date === null || delay === null) throw new Error(`${PATH} lacks a column`);
  return [origin, date, delay];
}

/** Each statistic of every group in order, and then the next statistic, by plain JavaScript. */
function expectedOf(table: Flights): number[] {
  const [origin, date, delay] = columnsOf(table);
  const [times, delays] = [date.toArray(), delay.toArray()];
  const groups = new Map<string, number[]>();
  let row = 0;
  for (const airport of origin) {
    const key = `${airport} ${times[row] / MICROSECONDS_IN_DAY}`;
    const members = groups.get(key) ?? [];
    if (members.push(Number(delays[row++])) === 1) groups.set(key, members);
  }
  const sorted = [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, members]) => members.sort((a, b) => a - b));
  const statistics = [
    (members: number[]) => members.length,
    (members: number[]) => mean(members),
    ...[0.5, 0.95, 0.99].map((p) => (members: number[]) => quantileSorted(members, p)),
  ];
  return statistics.flatMap((statistic) => sorted.map((members) => statistic(members) as number));
}

/** pyarrow converts the file, so that the library gets the very types and batches that the peers do. */
export function flightsByAirportAndDay(ours: string): Entry[] {
  let expected: number[] = [];
  const check = (found: ArrayLike<number>): boolean =>
    found.length === expected.length && expected.every((x, i) => Math.abs(x - found[i]) < 1e-9);
  const library = ifInstalled(ours, 'conda/bin/python', (program) => {
    const args = [fromRoot('bench/peers/parquet_to_arrow.py'), PATH];
    const table: Flights = tableFromIPC(execFileSync(program, args, { env: {}, maxBuffer: 2 ** 30 }));
    expected = expectedOf(table);
    const [origin, date, delay] = columnsOf(table);
    const run = () => column(delay).byKey(origin, column(date).bucket('1d')).summary(NAMES);
    return {
      run,
      check: ({ columns }: ReturnType<typeof run>) => check(NAMES.flatMap((name) => columns[name].toArray())),
    };
  });
  const peer = (name: string, operation: string): Entry =>
    python(name, { script: 'flights_peer.py', operation, inputs: () => ({ path: PATH }), check });
  return [library, peer('polars', 'polars_summary'), peer('DuckDB', 'duckdb_summary')];
}
