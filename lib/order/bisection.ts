import { checkFunction } from '../checks/arguments.js';
import { checkNoOptions, checkOptions } from '../checks/options.js';
import type { Comparator, Predicate } from '../loops/pass.js';
import type { ElementOf, InputOf, KindName } from '../storage/elements.js';
import { readable, traitsOfUsable } from '../storage/handles.js';
import type { ReadPrimitives } from '../storage/primitives.js';
import { ReadableTopic } from '../storage/topic.js';
import { directed, ORDER_KEYS, type OrderOptions, orderOf } from './options.js';

type Test = (i: number) => unknown;

/** Tests `p` at a position. These searches take too few steps to repay a compiled copy. */
function testOf<K extends KindName>(op: string, vector: ReadPrimitives<K>, p: Predicate<ElementOf<K>>): Test {
  const { get } = traitsOfUsable(op, vector);
  checkFunction(op, 'the callback', p);
  return (i) => {
    const holds = p(get(op, vector, i), i);
    readable(op, vector);
    return holds;
  };
}

/** The first position from `start` that passes, or `end`. */
function bisect(passes: Test, start: number, end: number): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** `bisect` from 0, after steps that double until one passes. */
function gallop(passes: Test, length: number): number {
  let low = 0;
  let probe = 0;
  while (probe < length && !passes(probe)) {
    low = probe + 1;
    probe = 2 * probe + 1;
  }
  return bisect(passes, low, Math.min(probe, length));
}

function insertionPoint<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  x: InputOf<K>,
  compare: Comparator<ElementOf<K>>,
  afterTies: boolean,
): number {
  const sought = traitsOfUsable(op, vector).admit(op, x);
  const isPast = (y: ElementOf<K>): boolean =>
    afterTies ? compare(y, sought) > 0 : !(compare(y, sought) < 0);
  return bisect(testOf(op, vector, isPast), 0, vector.length);
}

/** Searching a sorted vector. Each gives a position from 0 to `length`; search a slice to set bounds. */
export abstract class Bisection<K extends KindName> extends ReadableTopic<K> {
  /**
   * O(log n). The first position where `x` could be inserted in order. Throws if the kind cannot hold `x`.
   *
   * @example
   * ```js
   * IntVector.of(1, 3, 3, 8).binarySearch(3); // => 1
   * IntVector.of(8, 3, 3, 1).binarySearch(2, { descending: true }); // => 3
   * ```
   */
  binarySearch(x: InputOf<K>, options?: OrderOptions): number {
    const op = 'binarySearch';
    return insertionPoint(op, this, x, orderOf(op, checkOptions(op, options, ORDER_KEYS)), false);
  }

  /** O(log n). The last position where `x` could be inserted in order. Throws if the kind cannot hold `x`. */
  binarySearchR(x: InputOf<K>, options?: OrderOptions): number {
    const op = 'binarySearchR';
    return insertionPoint(op, this, x, orderOf(op, checkOptions(op, options, ORDER_KEYS)), true);
  }

  /** O(log n). `binarySearch` in a vector sorted by `compare`. */
  binarySearchBy(x: InputOf<K>, compare: Comparator<ElementOf<K>>, options?: OrderOptions): number {
    const op = 'binarySearchBy';
    return insertionPoint(op, this, x, directed(op, compare, checkOptions(op, options, ORDER_KEYS)), false);
  }

  /** O(log n). `binarySearchR` in a vector sorted by `compare`. */
  binarySearchRBy(x: InputOf<K>, compare: Comparator<ElementOf<K>>, options?: OrderOptions): number {
    const op = 'binarySearchRBy';
    return insertionPoint(op, this, x, directed(op, compare, checkOptions(op, options, ORDER_KEYS)), true);
  }

  /** O(log n). The first position where `p` holds, or `length`. `p` must hold at every later position too. */
  binarySearchP(p: Predicate<ElementOf<K>>, options?: never): number {
    checkNoOptions('binarySearchP', options);
    return bisect(testOf('binarySearchP', this, p), 0, this.length);
  }

  /** O(log i) for the answer i. `binarySearchP`, for an answer near the start. */
  gallopingSearchLeftP(p: Predicate<ElementOf<K>>, options?: never): number {
    checkNoOptions('gallopingSearchLeftP', options);
    return gallop(testOf('gallopingSearchLeftP', this, p), this.length);
  }

  /** O(log (n - i)) for the answer i. `binarySearchP`, for an answer near the end. */
  gallopingSearchRightP(p: Predicate<ElementOf<K>>, options?: never): number {
    checkNoOptions('gallopingSearchRightP', options);
    const passes = testOf('gallopingSearchRightP', this, p);
    const { length } = this;
    return length - gallop((fromEnd) => !passes(length - 1 - fromEnd), length);
  }
}

declare module '../storage/primitives.js' {
  interface ReadableVector<K> extends Bisection<K> {}
}
