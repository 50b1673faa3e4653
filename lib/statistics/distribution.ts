import { backend } from '../backend/backend.js';
import { checkNotEmpty } from '../checks/arguments.js';
import { checkOptions } from '../checks/options.js';
import { wrongNumber } from '../checks/refusals.js';
import {
  checkNans,
  inputOf,
  numericInputOf,
  STATISTIC_KEYS,
  type StatisticOptions,
} from '../columns/input.js';
import { StatisticTopic } from '../columns/series.js';
import type { ElementOf, KindName } from '../storage/elements.js';
import type { Numeric } from '../storage/primitives.js';
import { elementFrom } from './kth.js';

export function checkTrimmedFraction(op: string, cut: number): void {
  if (typeof cut !== 'number' || !(cut >= 0 && cut < 0.5))
    wrongNumber(op, 'cut', 'a number from 0 to below 0.5', cut);
}

/** How often values occur, and the mean of the middle ones. */
export abstract class Distribution<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n log n), and O(n) for few distinct values. The most frequent value, and the least of them on a tie. Either zero
   * counts as +0. With no values, or with a NaN, it is NaN; or a RangeError if the kind has no NaN.
   *
   * @example
   * ```js
   * IntVector.of(4, 2, 4, 2, 9).mode(); // => 2
   * ```
   */
  mode(options?: StatisticOptions): ElementOf<K> {
    const op = 'mode';
    const input = inputOf(op, this, checkOptions(op, options, STATISTIC_KEYS));
    const { traits, length } = input;
    const mode = backend.mode(traits.nativeType, input.native);
    if (mode !== undefined) return elementFrom(op, traits.family, mode) as ElementOf<K>;
    checkNans(op, input);
    if (traits.family === 'float') return Number.NaN as ElementOf<K>;
    checkNotEmpty(op, length);
    throw new RangeError(`${op}: an element must remain, but all ${length} are left out`);
  }

  /**
   * O(n log n), and O(n) for few distinct values. The number of distinct values. -0 equals +0, and all the NaNs that
   * are not left out are one value.
   *
   * @example
   * ```js
   * Float64Vector.of(0, -0, NaN, 7, NaN).countDistinct(); // => 3
   * ```
   */
  countDistinct(options?: StatisticOptions): number {
    const op = 'countDistinct';
    const input = inputOf(op, this, checkOptions(op, options, STATISTIC_KEYS));
    checkNans(op, input);
    return backend.countDistinct(input.traits.nativeType, input.native);
  }

  /**
   * O(n) at worst. The mean of n values without the `Math.floor(cut * n)` least and as many greatest, or NaN if there
   * are none. Throws a RangeError unless `cut` is from 0 to below 0.5.
   *
   * @example
   * ```js
   * IntVector.of(1000, 3, -50, 5, 4).trimmedMean(0.2); // => 4
   * ```
   */
  trimmedMean(this: Numeric, cut: number, options?: StatisticOptions): number {
    const op = 'trimmedMean';
    checkTrimmedFraction(op, cut);
    const input = numericInputOf(op, this, checkOptions(op, options, STATISTIC_KEYS));
    const mean = backend.trimmedMean(input.traits.nativeType, input.native, cut);
    if (Number.isNaN(mean)) checkNans(op, input);
    return mean;
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Distribution<K> {}
}
