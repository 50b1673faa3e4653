/**
 * Quantiles by the default method, of a vector too short to pay for a native call. The core defines them; this
 * repeats only its plainest cases, and a test holds the two equal.
 */

import { backend } from '../backend/backend.js';
import { orderShort, shortKeys, shortOrder } from '../order/short.js';
import type { KindName } from '../storage/elements.js';
import { CELLS, type Numeric, type ReadPrimitives, TRAITS } from '../storage/primitives.js';

/** Orders the elements for `shortQuantile`, and returns their number; or 0 if the core must do the work. */
export function orderIfShort(series: Numeric): number {
  const vector = series as ReadPrimitives<KindName>;
  const cells = vector?.[CELLS];
  if (cells === undefined || cells.length === 0) return 0;
  const { length } = vector;
  return orderShort(vector[TRAITS], cells, length, false) ? length : 0;
}

const interpolate: (...terms: number[]) => number = (...terms) =>
  Reflect.apply(backend.interpolate, backend, terms);

/** The point `fraction + error` of the way from `low` to `high`, as in native/quantiles/interpolation.h. */
function between(low: number, high: number, fraction: number, error: number): number {
  if (low === high) return low;
  const middle = (low + high) / 2;
  if (!Number.isFinite(middle)) return interpolate(low, high, fraction, error);
  if (fraction === 0.5) return middle;
  const x = fraction < 0.5 ? low + (high - low) * fraction : high - (high - low) * (1 - fraction - error);
  const isOnItsSide = fraction < 0.5 ? x < middle : x > middle;
  return isOnItsSide && (low >= 0 || high <= 0) ? x : interpolate(low, high, fraction, error);
}

/** What rounding took from `whole * p`, for a whole number below 2^26 (Dekker 1971). */
function productError(whole: number, p: number): number {
  const spread = p * (2 ** 27 + 1);
  const upper = spread - (spread - p);
  return whole * upper - whole * p + whole * (p - upper);
}

export function shortQuantile(length: number, p: number): number {
  const position = (length - 1) * p;
  const nearest = (position + 0.5) | 0;
  if (Math.abs(position - nearest) <= 2 * Number.EPSILON * position) return shortKeys[shortOrder[nearest]];
  const rank = position | 0;
  const rounded = position - rank;
  const lost = rounded === 0.5 ? 0 : productError(length - 1, p);
  const fraction = rounded + lost;
  const error = lost - (fraction - rounded);
  return between(shortKeys[shortOrder[rank]], shortKeys[shortOrder[rank + 1]], fraction, error);
}
