import { checkNoOptions } from '../checks/options.js';
import { usableLength } from '../columns/input.js';
import { type Series, StatisticTopic } from '../columns/series.js';
import type { Duration } from '../columns/time.js';
import type { KindName } from '../storage/elements.js';
import { cutRows, cutSegments, type Offsets } from './cuts.js';
import { groupRows, type KeyColumn, type KeyOf } from './keys/keys.js';
import { Groups, Slices } from './slices.js';
import {
  cutRolling,
  cutRollingBy,
  type RollingByOptions,
  type RollingOptions,
  type Times,
} from './window-cuts.js';
import { Windows } from './windows.js';

/** Cuts the elements into parts, each statistic of which is one native call. Parts view the elements. */
export abstract class Cutting<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n) for most keys, O(n log n) at worst. A part for each distinct key, in ascending order, then NaN, then
   * null. The keys are read now. Throws unless each key column is as long as this, and of one type.
   *
   * @example
   * ```js
   * const groups = IntVector.of(30, 4, 10, 6).byKey(['SFO', 'JFK', 'SFO', 'JFK']);
   * groups.keys; // => ['JFK', 'SFO']
   * groups.median().toArray(); // => [5, 20]
   * ```
   */
  byKey<const Columns extends readonly KeyColumn[]>(
    ...keys: Columns
  ): Groups<
    Columns extends readonly [infer Only]
      ? KeyOf<Only>
      : { -readonly [I in keyof Columns]: KeyOf<Columns[I]> }
  > {
    return new Groups(this as Series<KindName>, groupRows('byKey', keys, usableLength('byKey', this)));
  }

  /**
   * O(1), a view. A part for each `width` elements. Throws a RangeError unless that divides the length.
   *
   * @example
   * ```js
   * IntVector.of(3, 1, 2, 9, 7, 8).rows(3).median().toArray(); // => [2, 8]
   * ```
   */
  rows(width: number, options?: never): Slices {
    checkNoOptions('rows', options);
    const cut = cutRows('rows', usableLength('rows', this), width);
    return new Slices(this as Series<KindName>, cut);
  }

  /**
   * O(parts), a view. Part i runs from `offsets[i]` up to `offsets[i + 1]`, and may be empty. Throws a
   * RangeError if the offsets fall, or pass the length.
   *
   * @example
   * ```js
   * IntVector.of(1, 2, 3, 4, 5).segments([0, 2, 2, 5]).sum().toArray(); // => [3, 0, 12]
   * ```
   */
  segments(offsets: Offsets, options?: never): Slices {
    checkNoOptions('segments', options);
    const cut = cutSegments('segments', usableLength('segments', this), offsets);
    return new Slices(this as Series<KindName>, cut);
  }

  /**
   * O(1), a view. A window for each element: it and the `size - 1` before it, cut short at the ends. Throws
   * unless `size` is a positive integer, or `Infinity` for windows that only grow.
   *
   * @example
   * ```js
   * const v = IntVector.of(1, 9, 2, 3, 4);
   * v.rolling(3).median().toArray(); // => [NaN, NaN, 2, 3, 3]
   * v.rolling(3, { center: true, minCount: 1 }).maximum().toArray(); // => [9, 9, 9, 4, 4]
   * ```
   */
  rolling(size: number, options?: RollingOptions): Windows {
    const cut = cutRolling('rolling', usableLength('rolling', this), undefined, size, options);
    return new Windows(this as Series<KindName>, cut);
  }

  /**
   * O(n), a view. A window for each element: all whose times lie in `(t - span, t]`, where `t` is its own. Throws
   * a RangeError that names the position if `times` falls. For `Date`s and Arrow times, `span` may be a duration such as `'1h'`.
   *
   * @example
   * ```js
   * IntVector.of(1, 5, 9, 20).rollingBy([0, 2, 2, 4], 2).median().toArray(); // => [1, 7, 7, 20]
   * ```
   */
  rollingBy(times: Times, span: number | bigint | Duration, options?: RollingByOptions): Windows {
    const cut = cutRollingBy('rollingBy', usableLength('rollingBy', this), undefined, times, span, options);
    return new Windows(this as Series<KindName>, cut);
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Cutting<K> {}
}
