/** Sorting: in place, into a copy, in part, and by position. */
import { Uint32MVector } from 'unboxed-vector';
import { type Case, type Contender, type Entry, SIZES } from '../harness/case.js';
import { allocatesAtMost, asFastAs, type Target } from '../harness/targets.js';
import {
  AVX2,
  acrossPatterns,
  againstPeers,
  type Input,
  inputs,
  OTHER_PATTERNS,
  scratchLimit,
  TWO_THREADS,
} from '../order/cases.js';
import { isArgsort, isSorted, isSortedDescending, isSortedUpTo } from '../order/checks.js';
import { sort, sortByEngine } from '../order/contenders.js';
import type { KeyArray, Workload } from '../order/workload.js';
import { REALISTIC_PATTERNS } from '../patterns.js';
import { numpy } from '../peers/external.js';
import { cpp } from '../peers/native.js';

const isStableArgsort = isArgsort({ stable: true });
const isAnyArgsort = isArgsort({ stable: false });

const argsort = (work: Workload): Contender =>
  work.onVectors('argsort', isStableArgsort, (keys) => keys.argsort());

const simdSorts = (work: Workload): Entry[] => [sort(work), cpp(work, 'VQSort', isSorted)];

function allSorts(work: Workload): Entry[] {
  return [
    ...simdSorts(work),
    ...numpy(work, 'sort', isSorted),
    cpp(work, 'std::sort', isSorted),
    sortByEngine(work),
  ];
}

function formsOfSort(work: Workload): Entry[] {
  return [
    sort(work),
    work.onVectors('descending', isSortedDescending, (keys) => void keys.sort({ descending: true })),
    work.onVectors('toSorted', isSorted, (keys) => keys.toSorted()),
    work.onVectors('toSortedAsync', isSorted, (keys) => keys.toSortedAsync()),
    argsort(work),
    work.onVectors('argsortAsync', isStableArgsort, (keys) => keys.argsortAsync()),
    work.onVectors('argsort, backpermute', isSorted, (keys) => keys.backpermute(keys.argsort())),
    work.onVectors('enumFromN, carry', isAnyArgsort, (keys) => {
      const ids = Uint32MVector.enumFromN(0, keys.length);
      keys.sort({ carry: [ids] });
      return ids.unsafeFreeze();
    }),
  ];
}

function partialSorts(work: Workload): Entry[] {
  const k = work.n / 10;
  const check = isSortedUpTo(k);
  return [
    work.onVectors('partialSort', check, (keys) => void keys.partialSort(k)),
    cpp(work, 'VQPartialSort', check, k),
  ];
}

function argsortByComparator(keys: KeyArray): Uint32Array {
  const positions = new Uint32Array(keys.length).map((_, i) => i);
  return positions.sort((i, j) => (keys[i] < keys[j] ? -1 : +(keys[i] > keys[j])));
}

function argsorts(work: Workload): Entry[] {
  return [
    argsort(work),
    ...numpy(work, 'argsort', isAnyArgsort),
    ...numpy(work, 'argsort-stable', isStableArgsort),
    work.onArrays('TypedArray.sort', isStableArgsort, argsortByComparator),
  ];
}

function sortTargets(input: Input): Target[] {
  if (input.n === 1e6) return [asFastAs('sort', 'VQSort', 1.3)];
  return input.n === 1e7 ? [allocatesAtMost('sort', scratchLimit(input))] : [];
}

export const SORTING: Case[] = [
  ...inputs(SIZES).map((input) => againstPeers('sort', input, allSorts, sortTargets(input))),
  ...inputs([1e6], [...OTHER_PATTERNS, ...REALISTIC_PATTERNS]).map((input) =>
    againstPeers('sort', input, allSorts),
  ),
  ...inputs([1e6]).map((input) => againstPeers('sort', input, simdSorts, sortTargets(input), AVX2)),
  ...inputs([1e7]).map((input) =>
    againstPeers('sort', input, simdSorts, [asFastAs('sort', 'VQSort', 2.2)], TWO_THREADS),
  ),
  ...inputs(SIZES.filter((n) => n <= 1e6)).map((input) =>
    againstPeers(
      'argsort',
      input,
      argsorts,
      input.n === 1e6 ? [asFastAs('argsort', 'numpy argsort', 1.5)] : [],
    ),
  ),
  ...inputs([1e6], ['random-walk', 'trend']).map((input) => againstPeers('argsort', input, argsorts)),
  ...inputs([1e6]).flatMap((input) => [
    againstPeers('partialSort', input, partialSorts),
    againstPeers('sort-forms', input, formsOfSort),
    acrossPatterns('sort', input, sort),
    acrossPatterns('argsort', input, argsort),
  ]),
];
