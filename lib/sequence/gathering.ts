import { backend } from '../backend/backend.js';
import type { Cells } from '../backend/cells.js';
import { isList } from '../checks/arguments.js';
import { wrongIndex, wrongType } from '../checks/refusals.js';
import { converted, Reading } from '../construction/conversion.js';
import type { KindName } from '../storage/elements.js';
import { isVector, readable } from '../storage/handles.js';
import { adopt, allocate, isTypedArray } from '../storage/memory.js';
import {
  type ReadableVector,
  type ReadPrimitives,
  TRAITS,
  type Traits,
  type Vector,
} from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import { ReadableTopic } from '../storage/topic.js';

/** Positions, in any form. */
export type Indices = ReadableVector<'Uint32'> | Iterable<number> | ArrayLike<number>;

/** Up to here a JavaScript loop gathers faster than a native call begins. */
const LONGEST_SHORT_GATHER = 16;

const positions = (): Traits<'Uint32'> => traitsOf('Uint32');

/** `indices` as 32-bit cells, copied only if they are in another form. */
function indexCells(op: string, indices: Indices, length: number): Cells {
  if (isVector(indices) && indices[TRAITS].name === 'Uint32') return readable(op, indices);
  if (isTypedArray(positions().Storage, indices)) return adopt(op, positions(), indices);
  if (!isList(indices)) wrongType(op, 'indices', 'a vector or list of positions', indices);
  const { accepts } = positions();
  const checked = (index: unknown, position: number): unknown =>
    accepts(index) ? index : wrongIndex(op, `the index at position ${position}`, index, length);
  return converted(new Reading(op, positions(), checked), indices);
}

/** As the native `gather`. */
function gatherShort<K extends KindName>(
  traits: Traits<K>,
  cells: Cells,
  indices: Cells,
  out: Cells,
): number {
  for (let i = 0; i < indices.length; i++) {
    const index = indices[i] as number;
    if (index * traits.stride >= cells.length) return i;
    traits.copy(out, i, cells, index);
  }
  return indices.length;
}

/** A copy of the elements at `positions`, which are all inside the vector, bit for bit. */
export function gathered<K extends KindName>(
  vector: ReadPrimitives<K>,
  positions: Vector<'Uint32'>,
): Vector<K> {
  return (vector as ReadableVector<K>).backpermute(positions);
}

/** Elements by a list of positions. */
export abstract class Gathering<K extends KindName> extends ReadableTopic<K> {
  /** O(m) for m indices, a copy. The element at each of `indices`. Throws at one outside the vector. */
  backpermute(indices: Indices): Vector<K> {
    const op = 'backpermute';
    const at = indexCells(op, indices, this.length);
    const cells = readable(op, this);
    const traits = this[TRAITS];
    const out = allocate(op, traits, at.length);
    // An element that passed through a double could lose the bits of a NaN.
    const isShort = at.length <= LONGEST_SHORT_GATHER && traits.name !== 'Float32';
    const done = isShort
      ? gatherShort(traits, cells, at, out)
      : backend.gather(traits.nativeType, cells, at, out);
    if (done < at.length) wrongIndex(op, `the index at position ${done}`, at[done], this.length);
    return traits.immutable(out);
  }
}

declare module '../storage/primitives.js' {
  interface ReadableVector<K> extends Gathering<K> {}
}
