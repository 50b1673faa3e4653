/** Vectors as the native core sees them, and its results as users do. */
import { wrongType } from '../checks.js';
import { failUnsafeInt, readable } from '../core/handles.js';
import { type ReadPrimitives, TRAITS, type Traits } from '../core/primitives.js';
import { allocate } from '../core/storage.js';
import type { Cells, ElementOf, KindName } from '../elements.js';

/** The cells to order by. Any nonzero byte is true, so for ties to be ties a `Bool` vector needs a copy. */
export function keysOf<K extends KindName>(op: string, vector: ReadPrimitives<K>): Cells {
  const cells = readable(op, vector);
  const traits = vector[TRAITS];
  if (traits.family !== 'boolean') return cells;
  const keys = allocate(op, traits, cells.length);
  for (let i = 0; i < cells.length; i++) traits.store(keys, i, traits.load(cells, i));
  return keys;
}

/** The cells of a vector that has statistics. */
export function numbersOf<K extends KindName>(op: string, vector: ReadPrimitives<K>): Cells {
  const cells = readable(op, vector);
  if (vector[TRAITS].family === 'boolean') wrongType(op, 'the vector', 'of a numeric kind', vector);
  return cells;
}

/** The element at `i`, which is in range. */
export function elementAt<K extends KindName>(
  op: string,
  traits: Traits<K>,
  cells: Cells,
  i: number,
): ElementOf<K> {
  const x = traits.load(cells, i);
  if (!traits.isExact(x)) failUnsafeInt(op, cells, i);
  return x;
}
