import { backend } from '../backend/backend.js';
import { checkNotEmpty } from '../checks/arguments.js';
import { checkOptions } from '../checks/options.js';
import { checkNans, elementOf, inputOf, STATISTIC_KEYS, type StatisticOptions } from '../columns/input.js';
import { type Series, StatisticTopic } from '../columns/series.js';
import { shortKeys } from '../order/short.js';
import type { ElementOf, KindName } from '../storage/elements.js';
import { unpackIfShort } from './short-input.js';

function shortExtremeIndex(length: number, greatest: boolean): number {
  let best = 0;
  for (let i = 1; i < length; i++) {
    if (greatest ? shortKeys[i] > shortKeys[best] : shortKeys[i] < shortKeys[best]) best = i;
  }
  return best;
}

function searchExtreme<K extends KindName>(
  op: string,
  series: Series<K>,
  greatest: boolean,
  options: StatisticOptions | undefined,
): number {
  const input = inputOf(op, series, checkOptions(op, options, STATISTIC_KEYS));
  const { traits, length } = input;
  checkNotEmpty(op, length);
  const index = backend.extremeIndex(traits.nativeType, input.native, greatest);
  if (index < 0) throw new RangeError(`${op}: an element must remain, but all ${length} are left out`);
  if (input.nan === 'raise' && Number.isNaN(elementOf(op, series, index))) checkNans(op, input);
  return index;
}

function extremeIndex<K extends KindName>(
  op: string,
  series: Series<K>,
  greatest: boolean,
  options?: StatisticOptions,
): number {
  if (unpackIfShort(series, options)) return shortExtremeIndex(series.length, greatest);
  return searchExtreme(op, series, greatest, options);
}

function extreme<K extends KindName>(
  op: string,
  series: Series<K>,
  greatest: boolean,
  options?: StatisticOptions,
): ElementOf<K> {
  if (unpackIfShort(series, options))
    return shortKeys[shortExtremeIndex(series.length, greatest)] as ElementOf<K>;
  return elementOf(op, series, searchExtreme(op, series, greatest, options));
}

/** Extremes. As in `Math.min` and `Math.max`, NaN wins unless it is left out, and -0 is less than +0. */
export abstract class Extremes<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n). The least element. Throws a RangeError if there is none, or all are left out.
   *
   * @example
   * ```js
   * Float64Vector.of(2, NaN, 9).minimum({ nan: 'omit' }); // => 2
   * ```
   */
  minimum(options?: StatisticOptions): ElementOf<K> {
    return extreme('minimum', this, false, options);
  }

  /**
   * O(n). The greatest element. Throws a RangeError if there is none, or all are left out.
   *
   * @example
   * ```js
   * IntVector.of(2, 7, 9).maximum({ where: BoolVector.of(true, true, false) }); // => 7
   * ```
   */
  maximum(options?: StatisticOptions): ElementOf<K> {
    return extreme('maximum', this, true, options);
  }

  /** O(n). The position of the first `minimum`. Throws as that does. */
  minIndex(options?: StatisticOptions): number {
    return extremeIndex('minIndex', this, false, options);
  }

  /** O(n). The position of the first `maximum`. Throws as that does. */
  maxIndex(options?: StatisticOptions): number {
    return extremeIndex('maxIndex', this, true, options);
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Extremes<K> {}
}
