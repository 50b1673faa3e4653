import { backend } from '../backend/backend.js';
import type { AbortOptions } from '../backend/background.js';
import { checkOptions } from '../checks/options.js';
import { numericInputOf, STATISTIC_KEYS, type StatisticOptions } from '../columns/input.js';
import { StatisticTopic } from '../columns/series.js';
import type { KindName } from '../storage/elements.js';
import type { Numeric, Vector } from '../storage/primitives.js';
import {
  checkProbabilities,
  checkProbability,
  type QuantileElementOptions,
  type QuantileOptions,
} from './options.js';
import { answerAt, answersFor, borrowQuantileBuffer, checkOutcome } from './quantile-buffer.js';
import { findQuantile, findQuantileElements, findQuantiles, findQuantilesAsync } from './quantile-search.js';
import { orderIfShort, shortQuantile } from './short-quantiles.js';

/** Quantiles, which are exact. They read their input about once, and leave it untouched. */
export abstract class Quantiles<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n) at worst. `quantile(0.5, options)`. Between two elements, it is their correctly rounded mean.
   *
   * @example
   * ```js
   * Float64Vector.of(4, NaN, 1, 2).median({ nan: 'omit' }); // => 2
   * IntVector.of(10, 20, 30).median({ weights: Float64Array.of(0.1, 0.1, 0.8) }); // => 30
   * ```
   */
  median(this: Numeric, options?: QuantileOptions): number {
    const short = options === undefined ? orderIfShort(this) : 0;
    return short > 0 ? shortQuantile(short, 0.5) : findQuantile('median', this, 0.5, options);
  }

  /**
   * O(n) at worst. The quantile `p`, or NaN if there are no values. Throws a RangeError unless `p` is from 0
   * to 1, and at a weight that is not valid.
   *
   * @example
   * ```js
   * IntVector.of(10, 20, 30, 40).quantile(0.25); // => 17.5
   * IntVector.of(10, 20, 30, 40).quantile(0.25, { method: 'lower' }); // => 10
   * ```
   */
  quantile(this: Numeric, p: number, options?: QuantileOptions): number {
    checkProbability('quantile', p);
    const short = options === undefined ? orderIfShort(this) : 0;
    return short > 0 ? shortQuantile(short, p) : findQuantile('quantile', this, p, options);
  }

  /**
   * O(n) for a handful, which share one pass; about one sort at most. `quantile` of each of `ps`, in that order.
   *
   * @example
   * ```js
   * IntVector.of(50, 10, 40, 20, 30).quantiles([0.75, 0.25, 0.5]); // => [40, 20, 30]
   * IntVector.of(10, 20, 30, 40).quantiles([0.5, 0.75], { counts: IntVector.of(3, 1, 1, 1) }); // => [15, 27.5]
   * ```
   */
  quantiles(this: Numeric, ps: Iterable<number> | ArrayLike<number>, options?: QuantileOptions): number[] {
    const list = checkProbabilities('quantiles', ps);
    const short = options === undefined ? orderIfShort(this) : 0;
    if (short === 0) return findQuantiles('quantiles', this, list, options);
    for (let i = 0; i < list.length; i++) list[i] = shortQuantile(short, list[i]);
    return list;
  }

  /**
   * As `quantiles`, a copy. The elements at `ps`, so exact for 64 bits. Where `quantiles` gives NaN so does this,
   * or throws a RangeError if the kind has no NaN.
   *
   * @example
   * ```js
   * const stamps = Int64Vector.of(1700000000000000005n, 1700000000000000001n, 1700000000000000003n);
   * stamps.quantileElements([0.5]).toArray(); // => [1700000000000000003n]
   * ```
   */
  quantileElements(
    this: Numeric,
    ps: Iterable<number> | ArrayLike<number>,
    options?: QuantileElementOptions,
  ): Vector<K> {
    const op = 'quantileElements';
    return findQuantileElements(op, this, checkProbabilities(op, ps), options) as Vector<never>;
  }

  /**
   * `quantiles` off the event loop. A mutable vector, a typed array or a column is copied at the call; an immutable
   * vector between turns of the loop. Every error is a rejection.
   */
  async quantilesAsync(
    this: Numeric,
    ps: Iterable<number> | ArrayLike<number>,
    options?: QuantileOptions & AbortOptions,
  ): Promise<number[]> {
    const list = checkProbabilities('quantilesAsync', ps);
    return answersFor(await findQuantilesAsync('quantilesAsync', this, list, options), list);
  }

  /**
   * O(n) at worst. The median of the absolute deviations from the median, with no scale factor. It is NaN if
   * there are no values, or the median is not finite.
   *
   * @example
   * ```js
   * IntVector.of(1, 2, 4, 7, 1000).mad(); // => 3
   * ```
   */
  mad(this: Numeric, options?: StatisticOptions): number {
    const given = checkOptions('mad', options, STATISTIC_KEYS);
    const { traits, native, nan } = numericInputOf('mad', this, given);
    const buffer = borrowQuantileBuffer([]);
    backend.mad(traits.nativeType, native, buffer);
    checkOutcome('mad', buffer, nan, traits.name);
    return answerAt(buffer, 0);
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Quantiles<K> {}
}
