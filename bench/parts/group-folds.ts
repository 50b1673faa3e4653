/** Folds of groups, in the shapes of the group-by queries of db-benchmark. Grouping is part of each job. */
import { Float64MVector, Int32MVector, type ReadableVector } from 'unboxed-vector';
import type { Case, Entry } from '../harness/case.js';
import { aheadOfAll, type Target, within } from '../harness/targets.js';
import { randomBelow, seededRandom } from '../patterns.js';
import { python } from '../peers/python.js';

const OURS = 'unboxed-vector';
const N = 1e7;

type Doubles = ReadableVector<'Float64'>;
type Keys = ReadableVector<'Int32'>;
type Table = { values: Float64Array; keys: Int32Array; count: number };

/** The library's call, and the definition of the results for the values of one group. */
interface Query {
  ask(values: Doubles, keys: Keys): Doubles;
  define(group: number[]): number[];
}

const sumOf = (group: number[]): number => group.reduce((sum, x) => sum + x, 0);

const QUERIES = {
  sum: { ask: (values, keys) => values.byKey(keys).sum(), define: (group) => [sumOf(group)] },
  mean: {
    ask: (values, keys) => values.byKey(keys).mean(),
    define: (group) => [sumOf(group) / group.length],
  },
  'top-two': {
    ask: (values, keys) => values.backpermute(values.byKey(keys).topKIndices(2).indices),
    define: (group) => group.sort((a, b) => b - a).slice(0, 2),
  },
} satisfies Record<string, Query>;

/** Keys are uniform from 1 to `count`, and values are uniform below 100, with six decimals. */
function tableOf(seed: number, count: number): Table {
  const random = seededRandom(seed);
  const [values, keys] = [new Float64Array(N), new Int32Array(N)];
  for (let row = 0; row < N; row++) {
    keys[row] = 1 + randomBelow(random, count);
    values[row] = randomBelow(random, 1e8) / 1e6;
  }
  return { values, keys, count };
}

/** A definition costs a pass for each group, so a check takes one that the table draws: that of its first row. */
function passes(query: Query, { values, keys, count }: Table, results: ArrayLike<number>): boolean {
  const group: number[] = [];
  for (let row = 0; row < N; row++) if (keys[row] === keys[0]) group.push(values[row]);
  const expected = query.define(group);
  const first = (keys[0] - 1) * expected.length;
  return (
    results.length === count * expected.length &&
    expected.every((x, i) => Math.abs(results[first + i] - x) <= 1e-10 * x)
  );
}

/** `peers` names the function of groups_peer.py for each. */
function race(
  statistic: keyof typeof QUERIES,
  count: number,
  peers: Readonly<Record<string, string>>,
  target: Target,
): Case {
  const query: Query = QUERIES[statistic];
  let turn: { seed: number; table: Table } | undefined;
  const load = (seed: number): Table => {
    if (turn?.seed !== seed) turn = { seed, table: tableOf(seed, count) };
    return turn.table;
  };
  const current = (): Table => turn?.table as Table;
  let own: [values: Doubles, keys: Keys];
  const run = (): Doubles => query.ask(...own);
  const contenders = (): Entry[] => [
    {
      name: OURS,
      // As a Python peer does, the library works on its own copy of the table, and the second call is timed.
      prepare(seed) {
        const { values, keys } = load(seed);
        own = [Float64MVector.from(values), Int32MVector.from(keys)];
        run();
      },
      run,
      check: (results: Doubles) => passes(query, current(), results.toTypedArray()),
    },
    ...Object.entries(peers).map(([peer, operation]) =>
      python(peer, {
        script: 'groups_peer.py',
        operation,
        inputs: (seed) => ({ ...load(seed), statistic }),
        check: (answer) => passes(query, current(), answer),
      }),
    ),
  ];
  return { name: `parts/groups/${statistic}/${count}`, n: N, targets: [target], contenders };
}

const FOLD_PEERS = { numbagg: 'numbagg_fold', polars: 'polars_fold' };
const TOP_PEERS = { polars: 'polars_top_two', DuckDB: 'duckdb_top_two' };

export const GROUP_FOLDS: Case[] = [
  race('mean', 100, FOLD_PEERS, within(OURS, 'numbagg', 2.2)),
  race('sum', 100_000, FOLD_PEERS, within(OURS, 'numbagg', 2.2)),
  race('top-two', 100_000, TOP_PEERS, aheadOfAll(OURS, Object.keys(TOP_PEERS), 6)),
];
