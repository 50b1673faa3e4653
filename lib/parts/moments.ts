/** The mean, variance or standard deviation of each part. */

import { backend } from '../backend/backend.js';
import { MomentKind } from '../backend/moments.js';
import { ifWeighted, type MomentName, type WeightOptions } from '../statistics/weighted-moments.js';
import type { Numeric } from '../storage/primitives.js';
import type { CutSeries } from './cut-series.js';
import { type Destination, type Filled, filled, type PartOptions } from './into.js';

/** `options` have been checked, so only those of slices can have weights or counts. */
export function momentOfEach<Into extends Destination>(
  op: MomentName,
  cutSeries: CutSeries,
  options: PartOptions<Into> & WeightOptions,
  ddof = 0,
): Filled<Into> {
  const { into } = options;
  const weighted = ifWeighted(op, cutSeries.numeric(op).series as Numeric, options, ddof, (input, moment) =>
    cutSeries.computeInto(op, input, into, cutSeries.cut.count, backend.weightedMomentOfEach, ...moment),
  );
  return weighted
    ? filled(into, weighted)
    : cutSeries.doubles(op, options, backend.momentOfEach, MomentKind[op], ddof);
}
