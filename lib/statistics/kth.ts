import { backend } from '../backend/backend.js';
import { checkIndex } from '../checks/arguments.js';
import { checkFlag, checkOptions } from '../checks/options.js';
import { wrongInt, wrongValue } from '../checks/refusals.js';
import { checkNans, countPresent, inputOf, type StatisticOptions } from '../columns/input.js';
import { StatisticTopic } from '../columns/series.js';
import type { OrderOptions } from '../order/options.js';
import { orderShort, shortOrder } from '../order/short.js';
import type { ElementOf, Family, KindName } from '../storage/elements.js';

const KTH_KEYS = ['nan', 'where', 'descending'] as const;

/** The element that the core has returned as `x`. */
export function elementFrom(op: string, family: Family, x: number | bigint): number | bigint | boolean {
  if (family === 'bigint') return BigInt(x);
  if (typeof x === 'bigint') wrongInt(op, x);
  return family === 'boolean' ? x !== 0 : x;
}

/** Selection that leaves its input untouched. */
export abstract class Kth<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n) at worst. The element of rank `k` (from 0) among those not left out; NaN comes last, also if
   * `descending`. Throws a RangeError unless there is one.
   *
   * @example
   * ```js
   * IntVector.of(7, 5, 6).kthSmallest(0); // => 5
   * IntVector.of(7, 5, 6).kthSmallest(0, { descending: true }); // => 7
   * ```
   */
  kthSmallest(k: number, options?: StatisticOptions & OrderOptions): ElementOf<K> {
    const op = 'kthSmallest';
    const given = checkOptions(op, options, KTH_KEYS);
    const descending = checkFlag(op, 'descending', given.descending);
    const input = inputOf(op, this, given);
    const { traits, cells, length } = input;
    checkIndex(op, 'k', k, length);
    if (cells !== undefined && orderShort(traits, cells, length, descending))
      return traits.load(cells, shortOrder[k]);
    checkNans(op, input);
    const x = backend.kthSmallest(traits.nativeType, input.native, descending, k);
    if (x === undefined)
      wrongValue(op, 'k', `less than ${countPresent(input)}, the number of elements not left out`, k);
    return elementFrom(op, traits.family, x) as ElementOf<K>;
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Kth<K> {}
}
