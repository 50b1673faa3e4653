import { addon } from '../addon.js';
import { checkCount, wrongType, wrongValue } from '../checks.js';
import { checkClass, handleLike, isVector, readable } from '../core/handles.js';
import {
  type ClassPrimitives,
  MUTABLE,
  type ReadPrimitives,
  TRAITS,
  VectorTopic,
} from '../core/primitives.js';
import { overlap, viewAs } from '../core/storage.js';
import type { KindName } from '../elements.js';
import type { ReadableVector } from '../fronts.js';

export function cast<K extends KindName, To extends KindName, V>(
  vector: ReadPrimitives<K>,
  Class: ClassPrimitives<To>,
): V {
  const op = 'unsafeCast';
  checkClass(op, Class);
  const cells = readable(op, vector);
  if (Class[MUTABLE] !== vector[MUTABLE]) {
    const { name } = Class[TRAITS];
    throw new TypeError(
      `${op}: the class must keep the mutability: use ${name}${vector[MUTABLE] ? 'M' : ''}Vector`,
    );
  }
  const { Cells, width, maxLength } = Class[TRAITS];
  const { byteOffset, byteLength } = cells;
  if (byteOffset % width !== 0) wrongValue(op, 'the offset in bytes', `a multiple of ${width}`, byteOffset);
  if (byteLength % width !== 0) wrongValue(op, 'the size in bytes', `a multiple of ${width}`, byteLength);
  checkCount(op, 'length', byteLength / width, maxLength);
  return handleLike(Class, viewAs(Cells, cells));
}

/** Where a vector lies in memory. */
export abstract class Memory<K extends KindName> extends VectorTopic<K> {
  /** O(1). The address of the first element, for FFI. It holds while the memory is reachable and not transferred. */
  address(): bigint {
    return addon.address(readable('address', this));
  }

  /** O(1). Whether this vector and `other`, of any kind, share a byte. */
  overlaps<Other extends KindName>(other: ReadableVector<Other>): boolean {
    if (!isVector(other)) wrongType('overlaps', 'other', 'a vector', other);
    return overlap(readable('overlaps', this), readable('overlaps', other));
  }
}
