import { backend } from '../backend/backend.js';
import { checkOptions } from '../checks/options.js';
import { readMask } from '../columns/companions.js';
import {
  checkNans,
  countPresent,
  type Input,
  inputOf,
  STATISTIC_KEYS,
  type StatisticOptions,
  usableLength,
} from '../columns/input.js';
import { StatisticTopic } from '../columns/series.js';
import type { Mask } from '../columns/source-types.js';
import type { KindName } from '../storage/elements.js';
import { allocate } from '../storage/memory.js';
import type { Vector } from '../storage/primitives.js';

/** A copy of the elements that are not left out. */
export function presentElements<K extends KindName>(op: string, input: Input<K>): Vector<K> {
  checkNans(op, input);
  const out = allocate(op, input.traits, countPresent(input));
  backend.compress(input.traits.nativeType, input.native, out);
  return input.traits.immutable(out);
}

/** Choosing elements by a mask. */
export abstract class Compression<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n), a copy. The elements where `mask` is true, without those that are left out. Throws unless `mask` has
   * a boolean or null for each element.
   *
   * @example
   * ```js
   * IntVector.of(4, 9, 7).compress(BoolVector.of(true, false, true)).toArray(); // => [4, 7]
   * ```
   */
  compress(mask: Mask, options?: StatisticOptions): Vector<K> {
    const op = 'compress';
    const { nan, where } = checkOptions(op, options, STATISTIC_KEYS);
    const length = usableLength(op, this);
    const kept = readMask(op, 'mask', mask, length);
    const both =
      where === undefined ? kept : readMask(op, 'where', where, length).zipWith(kept, (a, b) => a && b);
    return presentElements(op, inputOf(op, this, { nan, where: both }));
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Compression<K> {}
}
