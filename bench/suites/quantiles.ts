/** Quantiles of short inputs, of many probabilities and with weights; and `mad`. */
import quickselect from 'quickselect';
import { Float64MVector } from 'unboxed-vector';
import type { Case, Contender, Entry } from '../harness/case.js';
import { allocatesAtMost, asFastAs, within } from '../harness/targets.js';
import { againstPeers, type Input, inputs, scratchLimit } from '../order/cases.js';
import { type Check, isQuantiles, isRank, isSorted } from '../order/checks.js';
import { asDoubles, type KeyArray, type Workload } from '../order/workload.js';
import { seededRandom } from '../patterns.js';
import { python } from '../peers/python.js';

const FIVE = [0.5, 0.9, 0.95, 0.99, 0.999];
const PERCENTILES = Array.from({ length: 99 }, (_, i) => (i + 1) / 100);

const isMedian = isQuantiles([0.5]);
const median = (work: Workload): Contender => work.onVectors('median', isMedian, (keys) => keys.median());

function short(work: Workload): Entry[] {
  const k = work.n >>> 1;
  const selectInCopy = (keys: KeyArray): number => {
    const copy = keys.slice();
    quickselect(copy as unknown as number[], k);
    return copy[k];
  };
  return [
    work.onVectors('kthSmallest', isRank(k), (keys) => keys.kthSmallest(k)),
    median(work),
    work.onVectors('quantiles', isQuantiles(FIVE), (keys) => keys.quantiles(FIVE)),
    work.onArrays('quickselect', isRank(k), selectInCopy),
  ];
}

function percentiles(work: Workload): Entry[] {
  return [
    work.onVectors('quantiles', isQuantiles(PERCENTILES), (keys) => keys.quantiles(PERCENTILES)),
    work.onVectors('sort', isSorted, (keys) => void keys.sort()),
  ];
}

/** A peer in Python, on the workload's keys. */
function peer(work: Workload, name: string, operation: string, check: Check, more = {}): Entry {
  return python(name, {
    script: 'quantiles_peer.py',
    operation,
    inputs(seed) {
      work.load(seed);
      return { values: work.array, ...more };
    },
    check: (answer) => check(asDoubles(work.array), answer),
  });
}

function weighted(work: Workload): Entry[] {
  const random = seededRandom(work.n);
  const weights = Float64MVector.generate(work.n, () => (random() + 1) / 2 ** 32).view();
  const check: Check = (input, [x]) => {
    let [below, above, all] = [0, 0, 0];
    for (let i = 0; i < input.length; i++) {
      all += weights[i];
      if (input[i] < x) below += weights[i];
      if (input[i] > x) above += weights[i];
    }
    return Math.max(below, above) <= all * (0.5 + 1e-12);
  };
  return [
    work.onVectors('weights', check, (keys) => keys.median({ weights })),
    ...(work.n === 1e6 ? [peer(work, 'numpy', 'numpy_weighted_median', check, { weights })] : []),
  ];
}

/** A thousand weighted quantiles in each of ten groups, beside a sort that carries the weights. */
function weightedByKey(work: Workload): Entry[] {
  const ps = Array.from({ length: 1000 }, (_, i) => (i + 0.5) / 1000);
  const keys = Int32Array.from({ length: work.n }, (_, i) => i % 10);
  const weights = new Float64Array(work.n).fill(0.1);
  const carried = Float64MVector.from(weights);
  // Equal weights put each quantile halfway between two elements of its group.
  const isFirstOfEach: Check = (input, output) =>
    output.length === 10 &&
    output.every(
      (x, key) => input.filter((y, i) => keys[i] === key && y < x).length === ps[0] * (work.n / 10),
    );
  return [
    work.onVectors('quantiles', isFirstOfEach, (values) => values.byKey(keys).quantiles(ps, { weights })[0]),
    work.onVectors('sort', isSorted, (values) => void values.sort({ carry: [carried] })),
  ];
}

function deviation(work: Workload): Entry[] {
  const check: Check = (input, output) => {
    const copy = input.slice();
    const k = input.length / 2;
    quickselect(copy as unknown as number[], k);
    const centre = (copy.subarray(0, k).reduce((a, b) => Math.max(a, b)) + copy[k]) / 2;
    return isMedian(
      input.map((x) => Math.abs(x - centre)),
      output,
    );
  };
  return [work.onVectors('mad', check, (keys) => keys.mad()), peer(work, 'scipy', 'scipy_mad', check)];
}

const SHORT_TARGETS = [
  within('median', 'kthSmallest', 1.3),
  within('quantiles', 'kthSmallest', 3),
  asFastAs('median', 'quickselect', 1),
];

const common = (n: number): Input[] => inputs([n]).filter(({ kind }) => kind !== 'Int');

export const QUANTILES: Case[] = [
  ...inputs([10, 100]).map((input) => againstPeers('short-quantiles', input, short, SHORT_TARGETS)),
  ...inputs([1e6]).map((input) =>
    againstPeers('percentiles', input, percentiles, [within('quantiles', 'sort', 0.4)]),
  ),
  ...common(1e6).flatMap((input) => [
    againstPeers('weighted-median', input, weighted, [asFastAs('weights', 'numpy', 35, 40)]),
    againstPeers('mad', input, deviation, [asFastAs('mad', 'scipy', 8)]),
  ]),
  againstPeers('weighted-by-key', { kind: 'Float64', pattern: 'random', n: 1e6 }, weightedByKey, [
    within('quantiles', 'sort', 1),
  ]),
  ...common(1e7).map((input) =>
    againstPeers('weighted-median', input, weighted, [allocatesAtMost('weights', 1.5 * scratchLimit(input))]),
  ),
];
