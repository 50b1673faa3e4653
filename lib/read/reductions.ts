import { addon } from '../addon.js';
import { checkNotEmpty, wrongValue } from '../checks.js';
import { CELLS, type ReadPrimitives, TRAITS, VectorTopic } from '../core/primitives.js';
import type { ElementOf, KindName } from '../elements.js';
import { elementAt, keysOf, numbersOf } from '../order/keys.js';
import { shortKeys, unpackShort } from '../order/short.js';
import type { Numeric } from './statistics.js';

function extremeIndex<K extends KindName>(op: string, vector: ReadPrimitives<K>, greatest: boolean): number {
  const cells = keysOf(op, vector);
  const { length, [TRAITS]: traits } = vector;
  checkNotEmpty(op, length);
  if (!unpackShort(traits, cells, length)) return addon.extremeIndex(traits.nativeType, cells, greatest);
  let best = 0;
  for (let i = 1; i < length; i++) {
    if (greatest ? shortKeys[i] > shortKeys[best] : shortKeys[i] < shortKeys[best]) best = i;
  }
  return best;
}

function extreme<K extends KindName>(op: string, vector: ReadPrimitives<K>, greatest: boolean): ElementOf<K> {
  const index = extremeIndex(op, vector, greatest);
  return elementAt(op, vector[TRAITS], vector[CELLS], index);
}

/** Adds the short keys, and with them the rounding error of each addition (Knuth's TwoSum). */
function sumShort(length: number): number {
  let sum = 0;
  let error = 0;
  for (let i = 0; i < length; i++) {
    const next = sum + shortKeys[i];
    const added = next - sum;
    error += sum - (next - added) + (shortKeys[i] - added);
    sum = next;
  }
  return Number.isFinite(error) ? sum + error : sum;
}

/** Extremes and sums. As in `Math.min` and `Math.max`, NaN wins, and -0 is less than +0. */
export abstract class Reductions<K extends KindName> extends VectorTopic<K> {
  /** O(n). The least element. Throws a RangeError if there is none. */
  minimum(): ElementOf<K> {
    return extreme('minimum', this, false);
  }

  /** O(n). The greatest element. Throws a RangeError if there is none. */
  maximum(): ElementOf<K> {
    return extreme('maximum', this, true);
  }

  /** O(n). The position of the first `minimum`. Throws a RangeError if there is none. */
  minIndex(): number {
    return extremeIndex('minIndex', this, false);
  }

  /** O(n). The position of the first `maximum`. Throws a RangeError if there is none. */
  maxIndex(): number {
    return extremeIndex('maxIndex', this, true);
  }

  /**
   * O(n). The sum: exact for integers, and compensated in doubles for floats, in an order that only the length
   * decides. Throws a RangeError if a sum of integers is a `number` but not a safe one.
   */
  sum(this: ReadPrimitives<K> & Numeric): ElementOf<K> {
    const cells = numbersOf('sum', this);
    const { length, [TRAITS]: traits } = this;
    const { family } = traits;
    const total = unpackShort(traits, cells, length) ? sumShort(length) : addon.sum(traits.nativeType, cells);
    if (family === 'float' || family === 'bigint') return total as ElementOf<K>;
    if (!Number.isSafeInteger(Number(total))) wrongValue('sum', 'the total', 'a safe integer', total);
    return Number(total) as ElementOf<K>;
  }
}
