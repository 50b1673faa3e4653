import { checkAbsent } from '../checks/arguments.js';
import { concatenated } from '../construction/construction.js';
import type { ElementOf, InputOf, KindName } from '../storage/elements.js';
import { readable, traitsOfNonEmpty, traitsOfUsable } from '../storage/handles.js';
import { allocate, copyOf } from '../storage/memory.js';
import { type ReadableVector, type ReadPrimitives, TRAITS, type Vector } from '../storage/primitives.js';
import { ReadableTopic } from '../storage/topic.js';

function extended<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  x: InputOf<K>,
  front: boolean,
): Vector<K> {
  const cells = readable(op, vector);
  const traits = vector[TRAITS];
  const added = traits.admit(op, x);
  const out = allocate(op, traits, vector.length + 1);
  out.set(cells, front ? traits.stride : 0);
  traits.store(out, front ? 0 : vector.length, added);
  return traits.immutable(out);
}

/** Taking from and adding to the ends. */
export abstract class Ends<K extends KindName> extends ReadableTopic<K> {
  /** O(1). The first element. Throws a RangeError if there is none. */
  head(): ElementOf<K>;
  head(count?: unknown): ElementOf<K> {
    checkAbsent('head', 'count', count, 'take(n)');
    return traitsOfNonEmpty('head', this).get('head', this, 0);
  }

  /** O(1). The last element. Throws a RangeError if there is none. */
  last(): ElementOf<K>;
  last(count?: unknown): ElementOf<K> {
    checkAbsent('last', 'count', count, 'drop(length - n)');
    return traitsOfNonEmpty('last', this).get('last', this, this.length - 1);
  }

  /** O(1), a view. All but the first element. Throws a RangeError if there is none. */
  tail(): this;
  tail(count?: unknown): this {
    checkAbsent('tail', 'count', count, 'drop(n), or drop(length - n) for the last n');
    traitsOfNonEmpty('tail', this);
    return this.sliceN(1, this.length - 1);
  }

  /** O(1), a view. All but the last element. Throws a RangeError if there is none. */
  init(): this;
  init(count?: unknown): this {
    checkAbsent('init', 'count', count, 'take(length - n)');
    traitsOfNonEmpty('init', this);
    return this.sliceN(0, this.length - 1);
  }

  /** O(1), a view. `head` and `tail`, or `undefined` if the vector is empty. */
  uncons(): [ElementOf<K>, this] | undefined {
    readable('uncons', this);
    return this.length === 0 ? undefined : [this.head(), this.tail()];
  }

  /** O(1), a view. `init` and `last`, or `undefined` if the vector is empty. */
  unsnoc(): [this, ElementOf<K>] | undefined {
    readable('unsnoc', this);
    return this.length === 0 ? undefined : [this.init(), this.last()];
  }

  /** O(n), a copy. `x`, then these elements. Throws if the kind cannot hold `x`. */
  cons(x: InputOf<K>): Vector<K> {
    return extended('cons', this, x, true);
  }

  /** O(n), a copy. These elements, then `x`. Throws if the kind cannot hold `x`. A builder adds in O(1). */
  snoc(x: InputOf<K>): Vector<K> {
    return extended('snoc', this, x, false);
  }

  /** O(n) in all, a copy. These elements, then those of `others`. Throws a TypeError at one of another kind. */
  concat(...others: ReadableVector<K>[]): Vector<K> {
    const traits = traitsOfUsable('concat', this);
    return traits.immutable(
      concatenated('concat', traits, [this as unknown as ReadableVector<K>, ...others]),
    );
  }

  /** O(n), a copy. These elements in memory of their own, so that a slice stops keeping its parent alive. */
  force(): Vector<K> {
    const cells = readable('force', this);
    return this[TRAITS].immutable(copyOf('force', this[TRAITS], cells));
  }
}

declare module '../storage/primitives.js' {
  interface ReadableVector<K> extends Ends<K> {}
}
