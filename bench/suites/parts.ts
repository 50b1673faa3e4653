/** Statistics of windows, groups and rows, beside the dataframes and array libraries. */
import { Float64MVector } from 'unboxed-vector';
import type { Case, Entry } from '../harness/case.js';
import { aheadOfAll, asFastAs, type Target, within } from '../harness/targets.js';
import { integerKeys, longRollingMad } from '../parts/costs.js';
import { groups, rolling, rollingBy, rows } from '../parts/cutters.js';
import { GROUP_FOLDS } from '../parts/group-folds.js';
import { type Cutter, Job, N, P, type Statistic } from '../parts/job.js';
import { stringKeys } from '../parts/strings.js';
import { WITHIN } from '../parts/within.js';
import { PATTERNS, type Pattern, REALISTIC_PATTERNS } from '../patterns.js';

const OURS = 'unboxed-vector';

/** `peers` names the function of parts_peer.py for each. */
function race<Extra extends Record<string, unknown>>(
  name: string,
  job: Job<Extra>,
  peers: Readonly<Record<string, string>>,
  targets: readonly Target[],
  parameters?: Record<string, unknown>,
  pattern?: Pattern,
): Case {
  const contenders = (): Entry[] => [
    job.ours(OURS, pattern),
    ...Object.entries(peers).map(([peer, operation]) => job.peer(peer, operation, parameters, pattern)),
  ];
  return { name: `parts/${name}`, n: N, targets, contenders };
}

/** No peer has a rolling `mad`. */
type RacedStatistic = Exclude<Statistic, 'mad'>;

const ROLLING_PEERS: Record<RacedStatistic, string[]> = {
  median: ['polars', 'bottleneck', 'scipy'],
  quantile: ['polars'],
  maximum: ['polars', 'bottleneck', 'scipy'],
  mean: ['polars', 'bottleneck'],
  variance: ['polars', 'bottleneck'],
};

function rollingCase(statistic: RacedStatistic, size: number, bound: number, pattern?: Pattern): Case {
  const names = ROLLING_PEERS[statistic];
  const peers = Object.fromEntries(names.map((peer) => [peer, `${peer}_rolling`]));
  const job = new Job(rolling(size), statistic);
  const name = ['rolling', statistic, size, ...(pattern ? [pattern] : [])].join('/');
  return race(name, job, peers, [aheadOfAll(OURS, names, bound)], { statistic, p: P }, pattern);
}

/** The target is for a result that fills an existing vector. */
function rollingMomentCase(statistic: 'mean' | 'variance', size: number): Case {
  const job = new Job(rolling(size), statistic);
  return {
    name: `parts/rolling/${statistic}/${size}`,
    n: N,
    targets: [asFastAs('with into', 'bottleneck', 1)],
    contenders: () => [
      job.ours(OURS),
      job.ours('with into', 'random', new Float64MVector(N)),
      ...ROLLING_PEERS[statistic].map((peer) => job.peer(peer, `${peer}_rolling`, { statistic, p: P })),
    ],
  };
}

/** One value in a hundred is missing. */
function gapsCase(statistic: 'mean' | 'variance' | 'maximum', size: number): Case {
  const minCount = 2;
  const job = new Job(rolling(size, minCount), statistic, N / 100);
  return {
    name: `parts/rolling/${statistic}/${size}/gaps`,
    n: N,
    contenders: () => [
      job.ours('with into', 'random', new Float64MVector(N)),
      job.peer('bottleneck', 'bottleneck_rolling', { statistic, p: P, min_count: minCount }),
    ],
  };
}

function medianCase<Extra extends Record<string, unknown>>(
  name: string,
  cutter: Cutter<Extra>,
  peers: Readonly<Record<string, string>>,
  target: Target | undefined,
): Case {
  return race(name, new Job(cutter, 'median'), peers, target ? [target] : []);
}

const TIME_PEERS = { polars: 'polars_rolling_by', pandas: 'pandas_rolling_by' };
const GROUP_PEERS = { polars: 'polars_groups', pandas: 'pandas_groups', DuckDB: 'duckdb_groups' };
const ROW_PEERS = {
  'numpy sort': 'numpy_sort_rows',
  'numpy median': 'numpy_median_rows',
  bottleneck: 'bottleneck_rows',
};

/** No order of the values may be much slower than a random one. */
function patternsCase(size: number): Case {
  const job = new Job(rolling(size), 'median');
  return {
    name: `parts/patterns/median/${size}`,
    n: N,
    targets: [within(PATTERNS, 'random', 2.5)],
    contenders: () => PATTERNS.map((pattern) => job.ours(pattern, pattern)),
  };
}

function madCase(size: number, pattern: Pattern): Case {
  const statistics = ['median', 'mad'] as const;
  return {
    name: `parts/rolling/mad/${size}/${pattern}`,
    n: N,
    targets: [within('mad', 'median', 2.5)],
    contenders: () =>
      statistics.map((statistic) => new Job(rolling(size), statistic).ours(statistic, pattern)),
  };
}

/** The median of alternating clusters crosses the gap between them at every step. */
function madAcrossGapCase(n: number): Case {
  return {
    name: 'parts/rolling/mad/two-clusters',
    n,
    targets: [within('two clusters', 'random', 3)],
    contenders: () => [
      longRollingMad('random', n, (_, noise) => noise),
      longRollingMad('two clusters', n, (i, noise) => (i & 1) * 1e6 + noise),
    ],
  };
}

/** Grouping reads the keys once, and writes an id for each to fresh memory. */
function integerKeysCase(count: number): Case {
  const n = 1e7;
  return {
    name: `parts/groups/integer-keys/${count}`,
    n,
    targets: [within('byKey', 'one read', undefined, 1.5)],
    contenders: () => integerKeys(n, count),
  };
}

const LONG_WINDOWS = [101, 1001, 100_001];

export const PARTS: Case[] = [
  ...GROUP_FOLDS,
  rollingCase('median', 5, 10),
  rollingCase('median', 25, 4),
  ...LONG_WINDOWS.map((size) => rollingCase('median', size, 2.5)),
  ...LONG_WINDOWS.map((size) => rollingCase('quantile', size, 2.5)),
  ...LONG_WINDOWS.map((size) =>
    medianCase(
      `rollingBy/median/${size}`,
      rollingBy(size),
      TIME_PEERS,
      aheadOfAll(OURS, Object.keys(TIME_PEERS), 2.5),
    ),
  ),
  ...[5, ...LONG_WINDOWS].flatMap((size) => [
    rollingCase('maximum', size, 4),
    rollingMomentCase('mean', size),
    rollingMomentCase('variance', size),
  ]),
  gapsCase('mean', 101),
  gapsCase('variance', 101),
  gapsCase('maximum', 101),
  ...REALISTIC_PATTERNS.flatMap((pattern) =>
    [101, 1001].map((size) => rollingCase('median', size, 2.5, pattern)),
  ),
  ...['random' as const, ...REALISTIC_PATTERNS].map((pattern) => madCase(301, pattern)),
  madAcrossGapCase(3e6),
  ...[1001, 100_001].map(patternsCase),
  ...[100, 100_000].map(integerKeysCase),
  ...[24, 300, 3000].map((count) =>
    medianCase(
      `groups/median/${count}`,
      groups(count),
      { polars: GROUP_PEERS.polars },
      asFastAs(OURS, 'polars', 4),
    ),
  ),
  ...[10, 1000, 100_000].map((count) =>
    medianCase(
      `groups/median/${count}`,
      groups(count),
      GROUP_PEERS,
      aheadOfAll(OURS, Object.keys(GROUP_PEERS), 4),
    ),
  ),
  medianCase('groups/sparse/1000', groups(1000, 1_000_003), GROUP_PEERS, undefined),
  ...[5, 10, 32, 50, 100].map((width) =>
    medianCase(`rows/median/${width}`, rows(width), ROW_PEERS, asFastAs(OURS, 'numpy sort', 2)),
  ),
  {
    name: 'parts/groups/strings/200',
    n: N,
    targets: [within('byKey', 'Map loop', 1.2)],
    contenders: () => stringKeys(200),
  },
  ...WITHIN,
];
