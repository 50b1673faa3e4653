import { backend } from '../backend/backend.js';
import { NativeType } from '../backend/cells.js';
import type { NativeThreshold } from '../backend/moments.js';
import { checkOptions } from '../checks/options.js';
import { wrongNumber } from '../checks/refusals.js';
import { checkNans, numericInputOf, STATISTIC_KEYS, type StatisticOptions } from '../columns/input.js';
import { StatisticTopic } from '../columns/series.js';
import type { KindName } from '../storage/elements.js';
import type { Numeric } from '../storage/primitives.js';

/** Returns `x` in the core's terms. Every element compares with the result just as it does with `x`. */
export function readThreshold(op: string, x: number | bigint): NativeThreshold {
  if (typeof x !== 'bigint' && (typeof x !== 'number' || Number.isNaN(x))) {
    wrongNumber(op, 'x', 'a number other than NaN, or a bigint', x);
  }
  if (typeof x === 'bigint' && x >= -(2 ** 63) && x < 2 ** 64) {
    return [x < 0 ? NativeType.Int64 : NativeType.Uint64, BigInt64Array.of(x)];
  }
  const cell = Float64Array.of(Number(x));
  // A longer bigint that was rounded up moves to the double below.
  if (cell[0] > x) new BigInt64Array(cell.buffer)[0] += x > 0 ? -1n : 1n;
  return [NativeType.Float64, cell];
}

/** The empirical distribution function. */
export abstract class Cdf<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n). The fraction of the values that are at most `x`, which is the inverse of a quantile. It is NaN if there are
   * no values. Numbers and bigints are compared exactly. Throws a RangeError if `x` is NaN.
   *
   * @example
   * ```js
   * IntVector.of(4, 2, 4, 2, 9).cdf(4); // => 0.8
   * ```
   */
  cdf(this: Numeric, x: number | bigint, options?: StatisticOptions): number {
    const threshold = readThreshold('cdf', x);
    const input = numericInputOf('cdf', this, checkOptions('cdf', options, STATISTIC_KEYS));
    const fraction = backend.cdf(input.traits.nativeType, input.native, ...threshold);
    if (Number.isNaN(fraction)) checkNans('cdf', input);
    return fraction;
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Cdf<K> {}
}
