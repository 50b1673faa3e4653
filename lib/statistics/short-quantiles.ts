/** Quantiles by the default method, of a vector too short to pay for a native call. */

import { orderShort, shortKeys, shortOrder } from '../order/short.js';
import type { KindName } from '../storage/elements.js';
import { CELLS, type Numeric, type ReadPrimitives, TRAITS } from '../storage/primitives.js';
import { interpolated, liesBetween, locateLinear } from './position.js';

/** Orders the elements for `shortQuantile`, and returns their number; or 0 if the core must do the work. */
export function orderIfShort(series: Numeric): number {
  const vector = series as ReadPrimitives<KindName>;
  const cells = vector?.[CELLS];
  if (cells === undefined || cells.length === 0) return 0;
  const { length } = vector;
  return orderShort(vector[TRAITS], cells, length, false) ? length : 0;
}

export function shortQuantile(length: number, p: number): number {
  const rank = locateLinear(length, p);
  const low = shortKeys[shortOrder[rank]];
  return liesBetween() ? interpolated(low, shortKeys[shortOrder[rank + 1]]) : low;
}
