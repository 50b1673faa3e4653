/** The calls of the core that native/binding/distribution.cc defines. */

import type { NativeColumn, NativeType } from './cells.js';
import type { OfEach } from './parts.js';

export interface DistributionCalls {
  /** Returns nothing if no element is present, or if a NaN is. An integer beyond 2^53 comes as a bigint. */
  mode(type: NativeType, column: NativeColumn): number | bigint | undefined;
  countDistinct(type: NativeType, column: NativeColumn): number;
  trimmedMean(type: NativeType, column: NativeColumn, cut: number): number;

  /** These three take slices, and no windows. lib/parts/integers.ts says what the first stores for integers. */
  modeOfEach: OfEach<[withRemainders: boolean]>;
  countDistinctInEach: OfEach;
  trimmedMeanOfEach: OfEach<[cut: number]>;
}
