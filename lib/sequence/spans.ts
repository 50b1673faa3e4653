import type { Cells } from '../backend/cells.js';
import { checkRelation, refuseKeyFunction } from '../checks/arguments.js';
import { BYTES_PER_VIEW, checkArrayFits } from '../checks/heap.js';
import { checkNoOptions } from '../checks/options.js';
import type { Is, Unless } from '../checks/unless.js';
import { type Pass, type Predicate, passOver } from '../loops/pass.js';
import type { ElementOf, KindName } from '../storage/elements.js';
import type { ReadPrimitives, Vector } from '../storage/primitives.js';
import { ReadableTopic } from '../storage/topic.js';
import { collectPositions } from './filters.js';
import { search } from './searches.js';

/** Whether `x`, at position `i`, belongs to the group that began with `first`. */
export type Grouper<X> = (first: X, x: X, i: number) => unknown;

/** Refuses a callback that gives a key, as that of `Object.groupBy` does. */
type Relating<F extends (...args: never[]) => unknown> = Unless<Is<Parameters<F>, [unknown]>> &
  Unless<Is<ReturnType<F>, string> | Is<keyof ReturnType<F>, keyof string>>;

const GROUP_BY_KEY = 'byKey(keys) to group by key';

/** The length of the prefix in which `p` is never `stop`. */
function prefixLength<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  p: Predicate<ElementOf<K>>,
  stop: boolean,
): number {
  const { index } = search(op, vector, p, stop, 1);
  return index < 0 ? vector.length : index;
}

function prefixFirst<V extends ReadPrimitives<KindName>>(vector: V, cut: number): [V, V] {
  return [vector.sliceN(0, cut), vector.sliceN(cut, vector.length - cut)];
}

function suffixFirst<V extends ReadPrimitives<KindName>>(vector: V, cut: number): [V, V] {
  return prefixFirst(vector, cut).reverse() as [V, V];
}

/** Returns the number of groups, or -1 as soon as `f` gives a string. */
function groupLoop<X>({ op, source, length, get, f }: Pass<X, Grouper<X>>, starts: Cells): number {
  if (length === 0) return 0;
  let count = 1;
  for (let i = 1, first = get(op, source, 0); i < length; i++) {
    const x = get(op, source, i);
    const belongs = f(first, x, i);
    if (typeof belongs === 'string') return -1;
    if (belongs) continue;
    first = x;
    starts[count++] = i;
  }
  return count;
}

/** The position at which each group begins. */
export function groupStarts<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  belongs: Grouper<ElementOf<K>>,
): Vector<'Uint32'> {
  const pass = passOver(op, vector, belongs);
  return collectPositions(op, pass.length, (starts) => {
    const count = pass.run(groupLoop<ElementOf<K>>, starts);
    return count < 0 ? refuseKeyFunction(op, GROUP_BY_KEY) : count;
  });
}

function groups<V extends ReadPrimitives<KindName>>(op: string, vector: V, starts: Vector<'Uint32'>): V[] {
  checkArrayFits(op, starts.length, BYTES_PER_VIEW);
  return Array.from(starts, (start, i) => vector.sliceN(start, (starts.at(i + 1) ?? vector.length) - start));
}

/** Views of runs of elements. */
export abstract class Spans<K extends KindName> extends ReadableTopic<K> {
  /** O(n), a view. The longest prefix whose elements satisfy `p`. */
  takeWhile(p: Predicate<ElementOf<K>>): this {
    const cut = prefixLength('takeWhile', this, p, false);
    return this.sliceN(0, cut);
  }

  /** O(n), a view. What follows `takeWhile(p)`. */
  dropWhile(p: Predicate<ElementOf<K>>): this {
    const cut = prefixLength('dropWhile', this, p, false);
    return this.sliceN(cut, this.length - cut);
  }

  /** O(n), two views. The longest prefix whose elements satisfy `p`, and the rest. */
  span(p: Predicate<ElementOf<K>>): [this, this] {
    return prefixFirst(this, prefixLength('span', this, p, false));
  }

  /** O(n), two views. The longest prefix whose elements fail `p`, and the rest. */
  break(p: Predicate<ElementOf<K>>): [this, this] {
    return prefixFirst(this, prefixLength('break', this, p, true));
  }

  /** O(n), two views. The longest suffix whose elements satisfy `p`, and then what precedes it. */
  spanR(p: Predicate<ElementOf<K>>): [this, this] {
    return suffixFirst(this, search('spanR', this, p, false, -1).index + 1);
  }

  /** O(n), two views. The longest suffix whose elements fail `p`, and then what precedes it. */
  breakR(p: Predicate<ElementOf<K>>): [this, this] {
    return suffixFirst(this, search('breakR', this, p, true, -1).index + 1);
  }

  /** O(n), views. The runs of elements equal by `Object.is`. Throws a RangeError if the heap has no room for them. */
  group(options?: never): this[] {
    checkNoOptions('group', options);
    return groups('group', this, groupStarts('group', this, Object.is));
  }

  /**
   * O(n), views. The runs in which `belongs` holds between the first element and each other. Throws as `group` does, and
   * a TypeError if `belongs` has one parameter or gives a string: to group by key, use `byKey`.
   */
  groupBy<F extends Grouper<ElementOf<K>>>(belongs: F & Relating<F>): this[] {
    checkRelation('groupBy', belongs, GROUP_BY_KEY);
    return groups('groupBy', this, groupStarts('groupBy', this, belongs));
  }
}

declare module '../storage/primitives.js' {
  interface ReadableVector<K> extends Spans<K> {}
}
