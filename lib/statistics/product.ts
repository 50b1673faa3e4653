import { checkOptions } from '../checks/options.js';
import { wrongValue } from '../checks/refusals.js';
import { numericInputOf, STATISTIC_KEYS, type StatisticOptions } from '../columns/input.js';
import { StatisticTopic } from '../columns/series.js';
import { passOver } from '../loops/pass.js';
import { foldLeft } from '../sequence/folds.js';
import type { ElementOf, KindName } from '../storage/elements.js';
import { isVector } from '../storage/handles.js';
import type { Numeric, ReadableVector } from '../storage/primitives.js';
import { presentElements } from './compression.js';

const times = (a: number, b: number): number => a * b;

/** Multiplies halves, since a running product of bigints would take quadratic time. */
function bigProduct(factors: ReadableVector, start: number, end: number): bigint {
  if (end - start <= 1) return start < end ? (factors.read(start) as bigint) : 1n;
  const middle = Math.floor((start + end) / 2);
  return bigProduct(factors, start, middle) * bigProduct(factors, middle, end);
}

/** Multiplying the elements. */
export abstract class Product<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n), and more for a long bigint. The product: exact for integers, and in doubles for floats. Throws a
   * RangeError if a product of integers is a `number` but not a safe one.
   */
  product(this: Numeric, options?: StatisticOptions): ElementOf<K> {
    const op = 'product';
    const input = numericInputOf(op, this, checkOptions(op, options, STATISTIC_KEYS));
    const { family, admit } = input.traits;
    const takesAll = input.cells !== undefined && input.nan === 'propagate' && isVector(this);
    const factors = (takesAll ? this : presentElements(op, input)) as ReadableVector<'Int'>;
    // Without a zero a product of integers only grows, so one that ends safe was exact all the way.
    if (family !== 'float' && factors.includes(0)) return admit(op, 0) as ElementOf<K>;
    if (family === 'bigint') return bigProduct(factors, 0, factors.length) as ElementOf<K>;
    const total = foldLeft<number, number>(passOver(op, factors, times), 1);
    if (family !== 'float' && !Number.isSafeInteger(total))
      wrongValue(op, 'the total', 'a safe integer', total);
    return total as ElementOf<K>;
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Product<K> {}
}
