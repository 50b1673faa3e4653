/** Finding the median element. */
import { quickselect as d3Quickselect } from 'd3-array';
import quickselect from 'quickselect';
import { runtimeInfo } from 'unboxed-vector';
import { type Case, type Contender, type Entry, SIZES } from '../harness/case.js';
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
import { isPartitionedAt, isRank, isSorted } from '../order/checks.js';
import type { Workload } from '../order/workload.js';
import { PATTERNS } from '../patterns.js';
import { ghcSelect, numpy } from '../peers/external.js';
import { bareRead, cpp } from '../peers/native.js';

const LARGE = [1e6, 1e7];

function kthSmallest(work: Workload): Contender {
  const k = work.n >>> 1;
  return work.onVectors('kthSmallest', isRank(k), (keys) => keys.kthSmallest(k));
}

function select(work: Workload): Contender {
  const k = work.n >>> 1;
  return work.onVectors('select', isPartitionedAt(k), (keys) => void keys.select(k));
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
    work.onArrays('quickselect', partitioned, (keys) => void quickselect(keys as unknown as number[], k)),
    work.onArrays('d3-array', partitioned, (keys) => void d3Quickselect(keys, k)),
    work.onArrays('TypedArray.sort', isSorted, (keys) => void keys.sort()),
  ];
}

function againstHighway(simd: string): Target[] {
  return [
    asFastAs('kthSmallest', 'VQSelect', simd === 'avx512' ? 1.5 : 1.2),
    asFastAs('select', 'VQSelect', 1, 1.3),
  ];
}

function targets({ pattern, n }: Input): Target[] {
  if (pattern !== 'random') return [];
  if (n <= 1000) return [asFastAs('kthSmallest', 'quickselect', 1), asFastAs('select', 'quickselect', 1)];
  if (n < 1e6) return [];
  return [
    ...againstHighway(runtimeInfo().simd),
    ...(n === 1e7 ? [within('kthSmallest', 'bare read', 1.4)] : []),
  ];
}

const smallScratch = (input: Input): Target[] =>
  input.n === 1e7 ? [allocatesAtMost(PATTERNS, scratchLimit(input))] : [];

export const SELECTION: Case[] = [
  ...inputs(SIZES, PATTERNS).map((input) => againstPeers('select', input, allContenders, targets(input))),
  ...inputs(runtimeInfo().simd.startsWith('avx') ? LARGE : []).map((input) =>
    againstPeers('select', input, simdContenders, againstHighway('avx2'), AVX2),
  ),
  ...inputs(LARGE).map((input) => againstPeers('select', input, simdContenders, [], TWO_THREADS)),
  ...inputs(LARGE).flatMap((input) => [
    acrossPatterns('kthSmallest', input, kthSmallest, smallScratch(input)),
    acrossPatterns('select', input, select, smallScratch(input)),
  ]),
];
