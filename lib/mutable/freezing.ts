import { wrongType } from '../checks.js';
import { readable, revoke } from '../core/handles.js';
import { MUTABLE, TRAITS, VectorTopic } from '../core/primitives.js';
import { copyOf, viewAs } from '../core/storage.js';
import type { KindName, StorageOf } from '../elements.js';
import type { MVector, MVectorClass, Vector } from '../fronts.js';
import { cast } from '../read/memory.js';

/** From a mutable vector to other handles on its elements. */
export abstract class Freezing<K extends KindName> extends VectorTopic<K> {
  /** O(n), a copy. An immutable vector of the same elements. */
  freeze(): Vector<K> {
    const cells = readable('freeze', this);
    return this[TRAITS].immutable(copyOf('freeze', this[TRAITS], cells));
  }

  /**
   * O(1), a view. An immutable vector on this memory. Revokes this handle; slices and views taken earlier can
   * still write, and must not.
   */
  unsafeFreeze(): Vector<K> {
    if (!this[MUTABLE]) wrongType('unsafeFreeze', 'the vector', 'mutable', this);
    return this[TRAITS].immutable(revoke('unsafeFreeze', this));
  }

  /** O(1), a view. A typed array on this memory. */
  view(): StorageOf<K> {
    const cells = readable('view', this);
    return viewAs(this[TRAITS].Storage, cells);
  }

  /** O(1), a view. The same bytes as another kind. Throws unless its size divides the offset and the size. */
  unsafeCast<To extends KindName>(Class: MVectorClass<To>): MVector<To> {
    return cast(this, Class);
  }
}
