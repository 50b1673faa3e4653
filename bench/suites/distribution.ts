/** Order statistics of values that repeat, as real measurements do; and trimmed means. */
import type { Case, Entry } from '../harness/case.js';
import { asFastAs } from '../harness/targets.js';
import { againstPeers, inputs } from '../order/cases.js';
import { type Check, isArgsort } from '../order/checks.js';
import type { Workload } from '../order/workload.js';
import { randomBelow, seededRandom } from '../patterns.js';
import { python } from '../peers/python.js';

const KEYS = 500;
const CUT = 0.1;

function peer(work: Workload, operation: string, check: Check, others: object = {}): Entry {
  return python(operation.replace('_', ' '), {
    script: 'distribution_peer.py',
    operation,
    inputs(seed) {
      work.load(seed);
      return { values: work.array, ...others };
    },
    check: (answer) => work.passes(check, answer),
  });
}

const argsorts = (work: Workload): Entry[] => [
  work.onVectors('argsort', isArgsort({ stable: true }), (keys) => keys.argsort()),
  peer(work, 'numpy_argsort', isArgsort({ stable: false })),
  peer(work, 'polars_argsort', isArgsort({ stable: false })),
];

/** Each element has the mean of the ranks that its value takes up. The time does not grow with the ties. */
const isRankingOfFew: Check = (input, ranks) => {
  const rankOf = new Map<number, number>();
  const counts = frequenciesOf(input);
  let before = 0;
  for (const x of [...counts.keys()].sort((a, b) => a - b)) {
    const count = counts.get(x) as number;
    rankOf.set(x, before + (count + 1) / 2);
    before += count;
  }
  return input.every((x, i) => ranks[i] === rankOf.get(x));
};

const ranks = (work: Workload): Entry[] => [
  work.onVectors('ranks', isRankingOfFew, (keys) => keys.ranks()),
  peer(work, 'polars_rank', isRankingOfFew),
];

function frequenciesOf(values: Iterable<number>): Map<number, number> {
  const counts = new Map<number, number>();
  for (const x of values) counts.set(x, (counts.get(x) ?? 0) + 1);
  return counts;
}

function modeOf(counts: Map<number, number>): number {
  return [...counts].sort(([x, ofX], [y, ofY]) => ofY - ofX || x - y)[0][0];
}

function frequenciesByKey(work: Workload): Entry[] {
  const random = seededRandom(work.n);
  const keys = Int32Array.from({ length: work.n }, () => randomBelow(random, KEYS));
  // Counting every group would take most of the run, so this checks the first, the last and one between.
  const checkOf =
    (statistic: (counts: Map<number, number>) => number): Check =>
    (input, output) =>
      output.length === KEYS &&
      [0, 123, KEYS - 1].every(
        (key) => output[key] === statistic(frequenciesOf(input.filter((_, i) => keys[i] === key))),
      );
  const [isMode, isDistinct] = [checkOf(modeOf), checkOf((counts) => counts.size)];
  return [
    work.onVectors('mode', isMode, (values) => values.byKey(keys).mode()),
    work.onVectors('countDistinct', isDistinct, (values) => values.byKey(keys).countDistinct()),
    peer(work, 'polars_mode', isMode, { keys }),
    peer(work, 'polars_n_unique', isDistinct, { keys }),
  ];
}

const isTrimmedMean: Check = (input, [mean]) => {
  const trimmed = Math.floor(CUT * input.length);
  const rest = input.toSorted().subarray(trimmed, input.length - trimmed);
  const size = Math.max(-rest[0], rest[rest.length - 1]);
  return Math.abs(rest.reduce((a, b) => a + b) / rest.length - mean) <= 1e-9 * size;
};

const trimmedMeans = (work: Workload): Entry[] => [
  work.onVectors('trimmedMean', isTrimmedMean, (keys) => keys.trimmedMean(CUT)),
  peer(work, 'scipy_trim_mean', isTrimmedMean, { cut: CUT }),
];

const LATENCIES = inputs([1e6], ['latencies']).filter(({ kind }) => kind !== 'Int');
const PRICES = { kind: 'Float64', pattern: 'prices', n: 1e6 } as const;

export const DISTRIBUTION: Case[] = [
  ...LATENCIES.flatMap((input) => [
    againstPeers('argsort', input, argsorts, [
      asFastAs('argsort', 'numpy argsort', 2.5),
      asFastAs('argsort', 'polars argsort', 2.5),
    ]),
    againstPeers('ranks', input, ranks, [asFastAs('ranks', 'polars rank', 4)]),
    againstPeers('frequencies-by-key', input, frequenciesByKey, [
      asFastAs('mode', 'polars mode', 3),
      asFastAs('countDistinct', 'polars n_unique', 3),
    ]),
  ]),
  againstPeers('argsort', PRICES, argsorts, []),
  againstPeers('ranks', PRICES, ranks, []),
  againstPeers('trimmed-mean', { kind: 'Float64', pattern: 'random', n: 1e6 }, trimmedMeans, [
    asFastAs('trimmedMean', 'scipy trim_mean', 5),
  ]),
];
