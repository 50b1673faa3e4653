/**
 * Quantiles of values that JavaScript holds in order: first locate one, then interpolate if it lies between two values.
 * The core defines both steps. This file repeats only their plainest cases, which cost less than a native call, and
 * tests hold the two equal.
 */

import { backend } from '../backend/backend.js';
import { QUANTILE_METHODS } from './methods.js';

const LINEAR = QUANTILE_METHODS.indexOf('linear');

/** Up to this many values, `productError` is exact. */
const MOST_LOCATED_HERE = 2 ** 26;

/**
 * How far the quantile that was last located lies from its rank to the next, as a rounded fraction and its rounding
 * error. A buffer keeps the array off V8's moving heap.
 */
const fraction = new Float64Array(new ArrayBuffer(2 * Float64Array.BYTES_PER_ELEMENT));

/** What rounding took from `whole * p`, for a whole number below 2^26 (Dekker 1971). */
function productError(whole: number, p: number): number {
  const spread = p * (2 ** 27 + 1);
  const upper = spread - (spread - p);
  return whole * upper - whole * p + whole * (p - upper);
}

/** `locate` by the default method, for few enough values. It follows native/quantiles/position.h. */
export function locateLinear(count: number, p: number): number {
  const position = (count - 1) * p;
  const nearest = (position + 0.5) | 0;
  if (Math.abs(position - nearest) <= 2 * Number.EPSILON * position) {
    fraction[0] = 0;
    return nearest;
  }
  const rank = position | 0;
  const rounded = position - rank;
  const lost = rounded === 0.5 ? 0 : productError(count - 1, p);
  fraction[0] = rounded + lost;
  fraction[1] = lost - (rounded + lost - rounded);
  return rank;
}

/** The rank at or just after which the quantile `p` of `count` values lies. `method` indexes `QUANTILE_METHODS`. */
export function locate(method: number, count: number, p: number): number {
  return method === LINEAR && count <= MOST_LOCATED_HERE
    ? locateLinear(count, p)
    : backend.locateQuantile(method, count, p, fraction);
}

/** Whether the quantile that was last located lies between its rank and the next. */
export function liesBetween(): boolean {
  return fraction[0] > 0;
}

/** That quantile, given the values of those two ranks. It follows native/quantiles/interpolation.h. */
export function interpolated(low: number, high: number): number {
  const rounded = fraction[0];
  const middle = (low + high) / 2;
  if (Number.isFinite(middle)) {
    if (rounded === 0.5 || low === high) return middle;
    const x =
      rounded < 0.5 ? low + (high - low) * rounded : high - (high - low) * (1 - rounded - fraction[1]);
    const isOnItsSide = rounded < 0.5 ? x < middle : x > middle;
    if (isOnItsSide && (low >= 0 || high <= 0)) return x;
  }
  return backend.interpolate(low, high, rounded, fraction[1]);
}
