/** Finding the median element. */
import { quickselect as d3Quickselect } from 'd3-array';
import { runtimeInfo } from 'unboxed-vector';
import { type Case, type Contender, type Entry, SIZES, sizeName } from '../harness/case.js';
import { allocatesAtMost, asFastAs, type Target, within } from '../harness/targets.js';
import {
  AVX2,
  acrossPatterns,
  againstPeers,
  type Input,
  inputs,
  scratchLimit,
  TWO_THREADS,
} from '../order/cases.js';
import { isPartitionedAt, isRank } from '../order/checks.js';
import { kthSmallest, select, selectByQuickselect, sortByEngine } from '../order/contenders.js';
import { type KeyKind, Workload } from '../order/workload.js';
import { PATTERNS, REALISTIC_PATTERNS, seededRandom } from '../patterns.js';
import { ghcSelect, numpy } from '../peers/external.js';
import { BY_NODE_API, bareRead, cpp, vqSelectByNodeApi } from '../peers/native.js';

const LARGE = [1e6, 1e7];
const SHORT = [32, 100, 300, 1e3, 1e4, 1e5];

function throughOneCall(work: Workload): Entry[] {
  return [kthSmallest(work), vqSelectByNodeApi(work, work.n >>> 1)];
}

function simdContenders(work: Workload): Entry[] {
  const k = work.n >>> 1;
  return [kthSmallest(work), select(work), cpp(work, 'VQSelect', isPartitionedAt(k), k), bareRead(work)];
}

function allContenders(work: Workload): Entry[] {
  const k = work.n >>> 1;
  const partitioned = isPartitionedAt(k);
  return [
    ...simdContenders(work),
    ...numpy(work, 'partition', partitioned, k),
    cpp(work, 'std::nth_element', partitioned, k),
    ghcSelect(work, isRank(k), k),
    selectByQuickselect(work),
    work.onArrays('d3-array', partitioned, (keys) => void d3Quickselect(keys, k)),
    sortByEngine(work),
  ];
}

function againstHighway(simd: string): Target[] {
  return [
    asFastAs('kthSmallest', 'VQSelect', simd === 'avx512' ? 1.5 : 1.2),
    asFastAs('select', 'VQSelect', 1.3),
  ];
}

function targets({ pattern, n }: Input): Target[] {
  if (pattern !== 'random') return [];
  if (n <= 1000) return [asFastAs('kthSmallest', 'quickselect', 1), asFastAs('select', 'quickselect', 1)];
  if (n < 1e6) return [];
  return [
    ...againstHighway(runtimeInfo().simd),
    ...(n === 1e7 ? [within('kthSmallest', 'bare read', 1.3, 1.15)] : []),
  ];
}

const EXTREMES: Record<KeyKind, (number | bigint)[]> = {
  Int32: [-(2 ** 31), 2 ** 31 - 1],
  Int: [1n - 2n ** 53n, 2n ** 53n - 1n],
  Float64: [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY],
};

/** Every value is the least or the greatest of its kind, so the median lies near the edge of a run of equals. */
function selectOfExtremes({ kind, n }: Input): Case {
  const [least, greatest] = EXTREMES[kind] as number[];
  function contenders(): Entry[] {
    const work = new Workload(kind, 'random', n);
    const { array, keys } = work;
    let lows = 0;
    const extremes: Contender = {
      name: 'extremes',
      prepare(seed) {
        work.load(seed);
        const random = seededRandom(seed);
        lows = 0;
        for (let i = 0; i < n; i++) {
          const isLow = random() & 1;
          array[i] = isLow ? least : greatest;
          lows += isLow;
        }
      },
      run: () => keys.select(n / 2),
      check: () =>
        array.filter((x) => x === least).length === lows &&
        (lows > n / 2 ? !array.subarray(0, n / 2 + 1).includes(greatest) : !array.includes(least, n / 2)),
    };
    return [{ ...select(work), name: 'random' }, extremes];
  }
  return {
    name: `select-extremes/${kind}/${sizeName(n)}`,
    n,
    targets: [within('extremes', 'random', 2)],
    contenders,
  };
}

const smallScratch = (input: Input): Target[] =>
  input.n === 1e7 ? [allocatesAtMost(PATTERNS, scratchLimit(input))] : [];

export const SELECTION: Case[] = [
  ...inputs(SIZES, PATTERNS).map((input) => againstPeers('select', input, allContenders, targets(input))),
  ...inputs([1e6], REALISTIC_PATTERNS).map((input) => againstPeers('select', input, allContenders)),
  ...inputs([1e6]).map(selectOfExtremes),
  ...[undefined, AVX2].flatMap((variant) =>
    inputs(SHORT).map((input) => {
      const target = within('kthSmallest', BY_NODE_API, input.n < 1e3 ? 1.2 : 0.9);
      return againstPeers('one-call', input, throughOneCall, [target], variant);
    }),
  ),
  ...inputs(LARGE).map((input) =>
    againstPeers('select', input, simdContenders, againstHighway('avx2'), AVX2),
  ),
  ...inputs(LARGE).map((input) => againstPeers('select', input, simdContenders, [], TWO_THREADS)),
  ...inputs(LARGE).flatMap((input) => [
    acrossPatterns('kthSmallest', input, kthSmallest, smallScratch(input)),
    acrossPatterns('select', input, select, smallScratch(input)),
  ]),
];
