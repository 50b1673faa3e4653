/** The edges of a histogram's bins. */

import { wrongValue } from '../checks/refusals.js';
import type { KindName } from '../storage/elements.js';
import { allocate } from '../storage/memory.js';
import { traitsOf } from '../storage/registry.js';

export type Range = readonly [low: number, high: number];

/** The floating-point type in which edges are held. */
interface Precision {
  /** The nearest value of the type. A finite number that is too large for it is returned as it is. */
  round(x: number): number;
  /** The gap between 1 and the next value. */
  readonly epsilon: number;
  readonly leastPositive: number;
}

const DOUBLE: Precision = { round: (x) => x, epsilon: Number.EPSILON, leastPositive: Number.MIN_VALUE };
const SINGLE: Precision = {
  round: (x) => (Number.isFinite(Math.fround(x)) ? Math.fround(x) : x),
  epsilon: 2 ** -23,
  leastPositive: 2 ** -149,
};

/** Float32 elements get Float32 edges, so that an element written as 0.3 lies on an edge written as 0.3. */
export function precisionOfEdges(kind: KindName): Precision {
  return kind === 'Float32' ? SINGLE : DOUBLE;
}

export function checkEdges(op: string, edges: ArrayLike<number | bigint>): void {
  if (edges.length < 2) wrongValue(op, 'the number of edges', 'at least 2', edges.length);
  for (let i = 0, least: number | bigint = -Infinity; i < edges.length; least = edges[i++]) {
    if (!(edges[i] >= least)) wrongValue(op, `the edge at position ${i}`, `at least ${least}`, edges[i]);
  }
}

/** Fills `edges` as numpy does, except where its arithmetic overflows. Returns false unless they all rise. */
function spread(edges: Float64Array, range: Range, { round }: Precision): boolean {
  const bins = edges.length - 1;
  const [low, high] = range.map(round);
  const scale = Number.isFinite(high - low) ? 1 : 2;
  const step = (high / scale - low / scale) / bins;
  edges[0] = low;
  for (let i = 1; i <= bins; i++) {
    edges[i] = i < bins ? round((i * step + low / scale) * scale) : high;
    if (!(edges[i] > edges[i - 1])) return false;
  }
  return true;
}

/**
 * The rising edges of `bins` equal bins over a range. Equal ends are moved apart, and so are ends too close for that
 * many edges, unless `isFixed`: such a range is then a RangeError.
 */
export function equalEdges(
  op: string,
  kind: KindName,
  bins: number,
  [low, high]: Range,
  isFixed: boolean,
): Float64Array {
  const precision = precisionOfEdges(kind);
  const edges = allocate(op, traitsOf('Float64'), bins + 1) as unknown as Float64Array;
  const risesWith = (margin: number): boolean => {
    const most = Number.MAX_VALUE;
    return spread(edges, [Math.max(low - margin, -most), Math.min(high + margin, most)], precision);
  };
  if (risesWith(low === high ? 0.5 : 0)) return edges;
  if (isFixed && low < high) {
    wrongValue(op, 'bins', `few enough for the edges from ${low} to ${high} to differ`, bins);
  }
  const gap = Math.max(Math.max(-low, high) * precision.epsilon, precision.leastPositive);
  let margin = gap * Math.ceil(bins / 2);
  while (!risesWith(margin)) margin *= 2;
  return edges;
}
