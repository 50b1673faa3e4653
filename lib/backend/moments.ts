/** The calls of the core that find the sum or a moment of a whole column. */

import type { NativeColumn, NativeType } from './cells.js';

/** The values are those of `Moment::Kind` in native/base/moments.h. */
export const MomentKind = { sum: 0, mean: 1, variance: 2, standardDeviation: 3 } as const;

export interface MomentCalls {
  /** Returns a number for floats, and a bigint for integers. */
  sum(type: NativeType, column: NativeColumn): number | bigint;
  exactSum(type: NativeType, column: NativeColumn): number;
  moment(type: NativeType, column: NativeColumn, kind: number, ddof: number): number;
}
