/** The calls of the core that find sums, moments and the cdf. parts.ts has the unweighted moments of parts. */

import type { NativeColumn, NativeType } from './cells.js';
import type { OfEach } from './parts.js';

/** The values are those of `Moment::Kind` in native/base/moments.h. */
export const MomentKind = { sum: 0, mean: 1, variance: 2, standardDeviation: 3 } as const;

/** A moment, a quantile buffer whose head gets the outcome, and the weights. */
export type WeightedMoment = [
  kind: number,
  ddof: number,
  buffer: Float64Array,
  weighting: number,
  type: NativeType,
  weights: ArrayBufferView,
];

/** One number of 64 bits. */
export type NativeThreshold = [type: NativeType, cell: ArrayBufferView];

export interface MomentCalls {
  /** Returns a number for floats, and a bigint for integers. */
  sum(type: NativeType, column: NativeColumn): number | bigint;
  exactSum(type: NativeType, column: NativeColumn): number;
  moment(type: NativeType, column: NativeColumn, kind: number, ddof: number): number;
  weightedMoment(type: NativeType, column: NativeColumn, ...moment: WeightedMoment): number;
  weightedMomentOfEach: OfEach<WeightedMoment>;
  cdf(type: NativeType, column: NativeColumn, ...threshold: NativeThreshold): number;
  cdfOfEach: OfEach<NativeThreshold>;
}
