import type { Cells } from '../backend/cells.js';
import { checkComparator, checkNotEmpty } from '../checks/arguments.js';
import { checkNoOptions } from '../checks/options.js';
import { type Comparator, passOver } from '../loops/pass.js';
import { type ElementOf, type InputOf, type KindName, compare as libraryOrder } from '../storage/elements.js';
import { writable } from '../storage/handles.js';
import type { ReadPrimitives, Traits } from '../storage/primitives.js';
import { MutableTopic } from '../storage/topic.js';
import type { OrderPass } from './comparator/rows.js';

// Each step makes all its comparisons before its first write, so a comparator that throws loses nothing.

/** The place to which `x` would sink from `root`, in a heap of `size`. */
function sinkLoop<K extends KindName>(
  { op, source, get, f: compare }: OrderPass<K>,
  x: ElementOf<K>,
  root: number,
  size: number,
): number {
  let place = root;
  for (let child = 2 * root + 1; child < size; place = child, child = 2 * child + 1) {
    if (child + 1 < size) child += +(compare(get(op, source, child), get(op, source, child + 1)) < 0);
    if (!(compare(x, get(op, source, child)) < 0)) break;
  }
  return place;
}

/** Moves the element at `root` down to `place`, and those on the way up by one. */
function sink<K extends KindName>({ swap }: Traits<K>, cells: Cells, root: number, place: number): void {
  for (let i = place; i > root; i = (i - 1) >>> 1) swap(cells, root, i);
}

/** The place to which `x` would rise from the end of the heap. */
function riseLoop<K extends KindName>(
  { op, source, length, get, f: compare }: OrderPass<K>,
  x: ElementOf<K>,
): number {
  let place = length - 1;
  while (place > 0 && compare(get(op, source, (place - 1) >>> 1), x) < 0) place = (place - 1) >>> 1;
  return place;
}

function heapPass<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  compare: Comparator<ElementOf<K>>,
): OrderPass<K> {
  checkComparator(op, compare);
  writable(op, vector);
  return passOver(op, vector, compare);
}

/**
 * A binary heap with its greatest element first, by `compare` or else in the library's order. The heap is the
 * whole vector: use `take(size)` for one that grows and shrinks.
 */
export abstract class Heaps<K extends KindName> extends MutableTopic<K> {
  /**
   * O(n), in place. Arranges the elements as a heap.
   *
   * @example
   * ```js
   * const heap = IntMVector.of(2, 9, 5).heapify();
   * heap.heapReplace(1); // => 9
   * heap.heapPop(); // => 5
   * ```
   */
  heapify(compare: Comparator<ElementOf<K>> = libraryOrder, options?: never): this {
    checkNoOptions('heapify', options);
    const pass = heapPass('heapify', this, compare);
    const { op, get, length, to } = pass;
    const placeOf = pass.specialized(sinkLoop<K>);
    for (let root = Math.floor(length / 2) - 1; root >= 0; root--) {
      const place = placeOf(pass, get(op, this, root), root, length);
      sink(to, writable(op, this), root, place);
    }
    return this;
  }

  /**
   * O(log n), in place. Moves the top of the heap to the end and returns it; the elements before it are a heap.
   * Throws a RangeError if there is none.
   */
  heapPop(compare: Comparator<ElementOf<K>> = libraryOrder, options?: never): ElementOf<K> {
    checkNoOptions('heapPop', options);
    const pass = heapPass('heapPop', this, compare);
    checkNotEmpty(pass.op, this.length);
    const top = pass.get(pass.op, this, 0);
    const last = this.length - 1;
    const place = pass.run(sinkLoop<K>, pass.get(pass.op, this, last), 0, last);
    const cells = writable(pass.op, this);
    pass.to.swap(cells, 0, last);
    sink(pass.to, cells, 0, place);
    return top;
  }

  /**
   * O(log n), in place. Adds `x` to the heap of all but the last element, which it overwrites. Throws if the
   * vector is empty or the kind cannot hold `x`.
   */
  heapInsert(x: InputOf<K>, compare: Comparator<ElementOf<K>> = libraryOrder, options?: never): this {
    checkNoOptions('heapInsert', options);
    const pass = heapPass('heapInsert', this, compare);
    checkNotEmpty(pass.op, this.length);
    const place = pass.run(riseLoop<K>, pass.to.admit(pass.op, x));
    const cells = writable(pass.op, this);
    for (let i = this.length - 1; i > place; i = (i - 1) >>> 1) pass.to.copy(cells, i, cells, (i - 1) >>> 1);
    pass.to.store(cells, place, x);
    return this;
  }

  /** O(log n), in place. Returns the top of the heap, and adds `x` in its stead. Throws as `heapInsert` does. */
  heapReplace(
    x: InputOf<K>,
    compare: Comparator<ElementOf<K>> = libraryOrder,
    options?: never,
  ): ElementOf<K> {
    checkNoOptions('heapReplace', options);
    const pass = heapPass('heapReplace', this, compare);
    checkNotEmpty(pass.op, this.length);
    const place = pass.run(sinkLoop<K>, pass.to.admit(pass.op, x), 0, this.length);
    const top = this.exchange(0, x);
    sink(pass.to, writable(pass.op, this), 0, place);
    return top;
  }
}

declare module '../storage/primitives.js' {
  interface MVector<K> extends Heaps<K> {}
}
