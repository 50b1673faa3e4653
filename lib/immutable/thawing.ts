import { wrongType } from '../checks.js';
import { editThenFreeze } from '../construct/ownership.js';
import { CHECKS, markThawed } from '../core/frozen.js';
import { readable, revoke } from '../core/handles.js';
import { MUTABLE, TRAITS, VectorTopic } from '../core/primitives.js';
import { copyOf, viewAs } from '../core/storage.js';
import type { KindName, StorageOf } from '../elements.js';
import type { MVector, Vector, VectorClass } from '../fronts.js';
import { cast } from '../read/memory.js';

/** From an immutable vector to memory that can change. */
export abstract class Thawing<K extends KindName> extends VectorTopic<K> {
  /** O(n), a copy. A mutable vector of the same elements. */
  thaw(): MVector<K> {
    const cells = readable('thaw', this);
    return this[TRAITS].mutable(copyOf('thaw', this[TRAITS], cells));
  }

  /** O(1), a view. A mutable vector on this memory. Revokes this handle; slices taken earlier see the writes. */
  unsafeThaw(): MVector<K> {
    if (this[MUTABLE]) wrongType('unsafeThaw', 'the vector', 'immutable', this);
    const cells = revoke('unsafeThaw', this);
    if (CHECKS) markThawed(cells);
    return this[TRAITS].mutable(cells);
  }

  /** O(n), a copy. Passes a mutable copy to `edit`, then freezes it. Throws a TypeError if `edit` is async. */
  withMutations(edit: (vector: MVector<K>) => void): Vector<K> {
    const op = 'withMutations';
    const cells = readable(op, this);
    return editThenFreeze(op, () => this[TRAITS].mutable(copyOf(op, this[TRAITS], cells)), edit);
  }

  /** O(1), a view. A typed array on this memory, which must not be written. */
  unsafeView(): StorageOf<K> {
    const cells = readable('unsafeView', this);
    return viewAs(this[TRAITS].Storage, cells);
  }

  /** O(1), a view. The same bytes as another kind. Throws unless its size divides the offset and the size. */
  unsafeCast<To extends KindName>(Class: VectorClass<To>): Vector<To> {
    return cast(this, Class);
  }
}
