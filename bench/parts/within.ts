/** Windows and ranks within interleaved keys, and ranks within windows. Grouping is part of each job. */
import { median } from 'd3-array';
import { Float64MVector, type ReadableVector } from 'unboxed-vector';
import type { Case, Contender, Entry } from '../harness/case.js';
import { asFastAs, within } from '../harness/targets.js';
import { makeInput, randomBelow, seededRandom } from '../patterns.js';
import { python } from '../peers/python.js';

const OURS = 'unboxed-vector';
const N = 1e6;
const KEYS = 500;
/** Ten rows come each second, so a key has about 72 in an hour. */
const [ROWS_PER_SECOND, HOUR] = [10, 3600];

type Doubles = ReadableVector<'Float64'>;
type Table = { values: Float64Array; keys: Int32Array; times: Int32Array };

/** A result for each row: the library's call, and the definition of one row's result. */
interface Question {
  ask(values: Doubles, table: Table): Doubles;
  define(table: Table, row: number): number;
}

function tableOf(seed: number, keyCount: number): Table {
  const random = seededRandom(-seed);
  const [keys, times] = [new Int32Array(N), new Int32Array(N)];
  for (let row = 0; row < N; row++) {
    keys[row] = randomBelow(random, keyCount);
    times[row] = row / ROWS_PER_SECOND;
  }
  return { values: makeInput('Float64', 'random', N, seed), keys, times };
}

/** The values of the rows that have the key of `row`, and pass `test`. */
function sameKey({ values, keys }: Table, row: number, test: (other: number) => boolean): number[] {
  const found: number[] = [];
  for (let other = 0; other < N; other++)
    if (keys[other] === keys[row] && test(other)) found.push(values[other]);
  return found;
}

function rankAmong(values: Iterable<number>, x: number): number {
  let rank = 0.5;
  for (const other of values) rank += other < x ? 1 : other === x ? 0.5 : 0;
  return rank;
}

const rollingMedian = (size: number, minCount = size): Question => ({
  ask: (values, { keys }) => values.byKey(keys).rolling(size, { minCount }).median(),
  define(table, row) {
    const window = sameKey(table, row, (other) => other <= row).slice(-size);
    return window.length < minCount ? Number.NaN : (median(window) as number);
  },
});

const MEDIAN_OF_LAST_HOUR: Question = {
  ask: (values, { keys, times }) => values.byKey(keys).rollingBy(times, HOUR).median(),
  define(table, row) {
    const now = table.times[row];
    const isRecent = (other: number): boolean => table.times[other] > now - HOUR && table.times[other] <= now;
    return median(sameKey(table, row, isRecent)) as number;
  },
};

const RANKS: Question = {
  ask: (values, { keys }) => values.byKey(keys).ranks(),
  define: (table, row) =>
    rankAmong(
      sameKey(table, row, () => true),
      table.values[row],
    ),
};

const rollingRanks = (size: number): Question => ({
  ask: (values) => values.rolling(size).ranks(),
  define: ({ values }, row) =>
    row < size - 1 ? Number.NaN : rankAmong(values.subarray(row + 1 - size, row + 1), values[row]),
});

/** A definition costs a pass for each row, so a check draws a few, from past the first windows. */
function passes(question: Question, table: Table, seed: number, resultAt: (row: number) => number): boolean {
  const random = seededRandom(seed);
  return Array.from({ length: 4 }, () => N / 2 + randomBelow(random, N / 2)).every((row) => {
    const expected = question.define(table, row);
    return Object.is(resultAt(row), expected) || Math.abs(resultAt(row) - expected) < 1e-9;
  });
}

/** As a Python peer does, the library works on its own copy of the values, and the second call is timed. */
function ours(name: string, question: Question, keyCount = KEYS): Contender<Doubles> {
  let turn: { table: Table; seed: number };
  let values: Doubles;
  const run = (): Doubles => question.ask(values, turn.table);
  return {
    name,
    prepare(seed) {
      turn = { table: tableOf(seed, keyCount), seed };
      values = Float64MVector.from(turn.table.values);
      run();
    },
    run,
    check: (results) => passes(question, turn.table, turn.seed, (row) => results.read(row)),
  };
}

/** `operation` is a function of within_peer.py, and `convert` turns its results into ours. */
function peer(
  name: string,
  operation: string,
  question: Question,
  parameters: Record<string, number> = {},
  convert = (x: number): number => x,
): Entry {
  let turn: { table: Table; seed: number };
  return python(name, {
    script: 'within_peer.py',
    operation,
    inputs(seed) {
      turn = { table: tableOf(seed, KEYS), seed };
      return { ...turn.table, ...parameters };
    },
    check: (answer) => passes(question, turn.table, turn.seed, (row) => convert(answer[row])),
  });
}

function againstPolars(
  name: string,
  question: Question,
  operation: string,
  bound: number,
  parameters?: Record<string, number>,
): Case {
  return {
    name: `parts/within/${name}`,
    n: N,
    targets: [asFastAs(OURS, 'polars', bound)],
    contenders: () => [ours(OURS, question), peer('polars', operation, question, parameters)],
  };
}

function rollingRanksCase(size: number): Case {
  const question = rollingRanks(size);
  const fromScaled = (x: number): number => 1 + ((x + 1) * (size - 1)) / 2;
  return {
    name: `parts/within/rolling-ranks/${size}`,
    n: N,
    targets: [asFastAs(OURS, 'bottleneck', 8)],
    contenders: () => [
      ours(OURS, question),
      peer('bottleneck', 'bottleneck_rolling_ranks', question, { size }, fromScaled),
      peer('polars', 'polars_rolling_ranks', question, { size }),
    ],
  };
}

/** Every window has a result, however short its group is. */
function manyKeysCase(size: number): Case {
  const question = rollingMedian(size, 1);
  return {
    name: `parts/within/many-keys/${size}`,
    n: N,
    targets: [within('200,000 keys', '500 keys', 2)],
    contenders: () => [ours('500 keys', question), ours('200,000 keys', question, 200_000)],
  };
}

export const WITHIN: Case[] = [
  againstPolars('rolling-median/51', rollingMedian(51), 'polars_rolling', 3.5, { size: 51 }),
  againstPolars('last-hour-median', MEDIAN_OF_LAST_HOUR, 'polars_rolling_by', 8, { span: HOUR }),
  againstPolars('ranks', RANKS, 'polars_ranks', 3),
  rollingRanksCase(101),
  ...[3, 51].map(manyKeysCase),
];
