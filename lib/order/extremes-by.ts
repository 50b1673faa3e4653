import { checkNotEmpty, checkRelation } from '../checks/arguments.js';
import { checkNoOptions } from '../checks/options.js';
import { type Comparator, type Pass, passOver } from '../loops/pass.js';
import type { ElementOf, KindName } from '../storage/elements.js';
import { type ReadPrimitives, TRAITS } from '../storage/primitives.js';
import { ReadableTopic } from '../storage/topic.js';

/** Gives the key by which `<` orders an element. */
export type KeyOf<X> = (x: X, i: number) => number | bigint | string | boolean;

function extremeByLoop<X>({ op, source, length, get, f }: Pass<X, Comparator<X>>, greatest: boolean): number {
  let index = 0;
  for (let i = 1, best = get(op, source, 0); i < length; i++) {
    const x = get(op, source, i);
    if (greatest ? f(best, x) < 0 : f(best, x) > 0) {
      best = x;
      index = i;
    }
  }
  return index;
}

function extremeOnLoop<X>({ op, source, length, get, f }: Pass<X, KeyOf<X>>, greatest: boolean): number {
  let index = 0;
  for (let i = 1, best = f(get(op, source, 0), 0); i < length && !Number.isNaN(best); i++) {
    const key = f(get(op, source, i), i);
    if ((greatest ? key > best : key < best) || Number.isNaN(key)) {
      best = key;
      index = i;
    }
  }
  return index;
}

function indexBy<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  compare: Comparator<ElementOf<K>>,
  greatest: boolean,
  options: undefined,
): number {
  checkNoOptions(op, options);
  checkRelation(op, compare, 'minimumOn(key) or maximumOn(key)');
  const pass = passOver(op, vector, compare);
  checkNotEmpty(op, pass.length);
  return pass.run(extremeByLoop<ElementOf<K>>, greatest);
}

function extremeOn<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  key: KeyOf<ElementOf<K>>,
  greatest: boolean,
  options: undefined,
): ElementOf<K> {
  checkNoOptions(op, options);
  const pass = passOver(op, vector, key);
  checkNotEmpty(op, pass.length);
  return vector[TRAITS].get(op, vector, pass.run(extremeOnLoop<ElementOf<K>>, greatest));
}

/** Extremes in an order of the caller's. The first of ties wins. */
export abstract class ExtremesBy<K extends KindName> extends ReadableTopic<K> {
  /** O(n). The first least element by `compare`. Throws a RangeError if there is none. */
  minimumBy(compare: Comparator<ElementOf<K>>, options?: never): ElementOf<K> {
    const index = indexBy('minimumBy', this, compare, false, options);
    return this.read(index);
  }

  /** O(n). The first greatest element by `compare`. Throws a RangeError if there is none. */
  maximumBy(compare: Comparator<ElementOf<K>>, options?: never): ElementOf<K> {
    const index = indexBy('maximumBy', this, compare, true, options);
    return this.read(index);
  }

  /** O(n). The position of `minimumBy(compare)`. Throws a RangeError if there is none. */
  minIndexBy(compare: Comparator<ElementOf<K>>, options?: never): number {
    return indexBy('minIndexBy', this, compare, false, options);
  }

  /** O(n). The position of `maximumBy(compare)`. Throws a RangeError if there is none. */
  maxIndexBy(compare: Comparator<ElementOf<K>>, options?: never): number {
    return indexBy('maxIndexBy', this, compare, true, options);
  }

  /** O(n). The first element with the least `key`, or with a NaN key. Throws a RangeError if there is none. */
  minimumOn(key: KeyOf<ElementOf<K>>, options?: never): ElementOf<K> {
    return extremeOn('minimumOn', this, key, false, options);
  }

  /** O(n). The first element with the greatest `key`, or with a NaN key. Throws a RangeError if there is none. */
  maximumOn(key: KeyOf<ElementOf<K>>, options?: never): ElementOf<K> {
    return extremeOn('maximumOn', this, key, true, options);
  }
}

declare module '../storage/primitives.js' {
  interface ReadableVector<K> extends ExtremesBy<K> {}
}
