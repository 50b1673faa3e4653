import { checkOptions } from '../checks/options.js';
import { checkNans, type Input, inputOf, STATISTIC_KEYS, type StatisticOptions } from '../columns/input.js';
import { type Series, StatisticTopic } from '../columns/series.js';
import { firstIndices, firstValues } from '../order/first.js';
import type { KindName } from '../storage/elements.js';
import type { Vector } from '../storage/primitives.js';

function candidates<K extends KindName>(op: string, series: Series<K>, options?: StatisticOptions): Input<K> {
  const input = inputOf(op, series, checkOptions(op, options, STATISTIC_KEYS));
  checkNans(op, input);
  return input;
}

/**
 * The greatest and the least few. The order puts -0 before +0, and NaN, unless it is left out, last in both
 * directions.
 */
export abstract class Top<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n + k log k), a copy. The `k` greatest elements, greatest first, or as many as are not left out.
   *
   * @example
   * ```js
   * const v = IntVector.of(4, 9, 7, 1);
   * v.topK(2).toArray(); // => [9, 7]
   * v.topK(2, { where: BoolVector.of(true, false, false, false) }).toArray(); // => [4]
   * ```
   */
  topK(k: number, options?: StatisticOptions): Vector<K> {
    return firstValues('topK', candidates('topK', this, options), k, true);
  }

  /** O(n + k log k), a copy. The `k` least elements, least first, or as many as are not left out. */
  bottomK(k: number, options?: StatisticOptions): Vector<K> {
    return firstValues('bottomK', candidates('bottomK', this, options), k, false);
  }

  /**
   * O(n + k log k). The positions of `topK(k)` in the whole input; among ties, the earliest.
   *
   * @example
   * ```js
   * IntVector.of(4, 9, 7, 9).topKIndices(3).toArray(); // => [1, 3, 2]
   * ```
   */
  topKIndices(k: number, options?: StatisticOptions): Vector<'Uint32'> {
    return firstIndices('topKIndices', candidates('topKIndices', this, options), k, true);
  }

  /** O(n + k log k). The positions of `bottomK(k)` in the whole input; among ties, the earliest. */
  bottomKIndices(k: number, options?: StatisticOptions): Vector<'Uint32'> {
    return firstIndices('bottomKIndices', candidates('bottomKIndices', this, options), k, false);
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Top<K> {}
}
