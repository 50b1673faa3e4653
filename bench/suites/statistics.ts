/** What reads a vector once: quantiles, the top hundred, and reductions. */
import { max, sum } from 'd3-array';
import { type Case, type Entry, SIZES } from '../harness/case.js';
import { asFastAs, within } from '../harness/targets.js';
import { acrossPatterns, againstPeers, inputs, TWO_THREADS } from '../order/cases.js';
import { type Check, isPositionsOf, isQuantiles, isRank, isSorted, isSum, isTop } from '../order/checks.js';
import { PS, quantiles, quantilesByD3, TOP, topByQuickselect, topK } from '../order/contenders.js';
import type { Workload } from '../order/workload.js';
import { REALISTIC_PATTERNS } from '../patterns.js';
import { numpy } from '../peers/external.js';
import { bareRead } from '../peers/native.js';

function fiveQuantiles(work: Workload): Entry[] {
  return [
    quantiles(work),
    bareRead(work),
    ...numpy(work, 'quantile', isQuantiles(PS), ...PS),
    quantilesByD3(work),
  ];
}

function manyQuantiles(work: Workload): Entry[] {
  const ps = Array.from({ length: 10_000 }, (_, i) => (i + 0.5) / 10_000);
  // Checking one quantile takes a pass of its own, so this checks every thousandth.
  const isSampled = (_: number, i: number): boolean => i % 1000 === 0;
  const check: Check = (input, output) => isQuantiles(ps.filter(isSampled))(input, output.filter(isSampled));
  return [
    work.onVectors('quantiles', check, (keys) => keys.quantiles(ps)),
    work.onVectors('quantilesAsync', check, (keys) => keys.quantilesAsync(ps)),
    work.onVectors('toSorted', isSorted, (keys) => keys.toSorted()),
  ];
}

function topHundred(work: Workload): Entry[] {
  const check = isTop(TOP);
  return [
    topK(work),
    work.onVectors('topKIndices', isPositionsOf(check), (keys) => keys.topKIndices(TOP)),
    bareRead(work),
    ...numpy(work, 'top', check, TOP),
    topByQuickselect(work),
  ];
}

function maxima(work: Workload): Entry[] {
  const check = isRank(work.n - 1);
  return [
    work.onVectors('maximum', check, (keys) => keys.maximum()),
    bareRead(work),
    ...numpy(work, 'max', check),
    work.onArrays('d3-array', check, (keys) => max(keys)),
  ];
}

function sums(work: Workload): Entry[] {
  return [
    work.onVectors('sum', isSum, (keys) => keys.sum()),
    bareRead(work),
    ...numpy(work, 'sum', isSum),
    work.onArrays('d3-array', isSum, (keys) => sum(keys)),
  ];
}

const LONG = SIZES.filter((n) => n >= 1000);
const QUANTILE_TARGETS = [
  asFastAs('quantiles', 'numpy quantile', 8),
  within('quantiles', 'bare read', 3.5, 2),
];

export const STATISTICS: Case[] = [
  ...inputs(LONG).flatMap((input) => [
    againstPeers('quantiles', input, fiveQuantiles, input.n === 1e6 ? QUANTILE_TARGETS : []),
    againstPeers('topK', input, topHundred, input.n === 1e6 ? [within('topK', 'bare read', 1.3)] : []),
  ]),
  ...inputs([1e6]).flatMap((input) => [
    againstPeers('many-quantiles', input, manyQuantiles),
    againstPeers('maximum', input, maxima),
    acrossPatterns('quantiles', input, quantiles),
    acrossPatterns('topK', input, topK),
  ]),
  ...inputs([1e6], REALISTIC_PATTERNS).map((input) => againstPeers('quantiles', input, fiveQuantiles)),
  ...inputs([1e7]).map((input) => againstPeers('maximum', input, maxima, [], TWO_THREADS)),
  // Random `Int`s add up to more than a safe integer.
  ...inputs([1e6])
    .filter(({ kind }) => kind !== 'Int')
    .map((input) => againstPeers('sum', input, sums)),
];
