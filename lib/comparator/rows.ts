/**
 * Ordering by a comparator works on a private copy. So a comparator that throws, lies or changes the vector
 * loses nothing.
 */
import type { ReadPrimitives } from '../core/primitives.js';
import { traitsOf } from '../core/registry.js';
import { allocate } from '../core/storage.js';
import type { Cells, ElementOf, KindName } from '../elements.js';
import type { ReadableVector, Vector } from '../fronts.js';
import type { Comparator, Pass } from '../loops/pass.js';

export type OrderPass<K extends KindName> = Pass<ElementOf<K>, Comparator<ElementOf<K>>, K>;

/** Keys, each with the position that it came from. They move together, so that reads stay sequential. */
export interface Rows {
  readonly keys: Cells;
  readonly origins: Cells;
}

export function allocateRows<K extends KindName>(pass: OrderPass<K>, length: number): Rows {
  return { keys: pass.allocate(length), origins: allocate(pass.op, traitsOf('Uint32'), length) };
}

function copyLoop<K extends KindName>(
  { op, source, length, get, to: { store } }: OrderPass<K>,
  { keys, origins }: Rows,
): void {
  for (let i = 0; i < length; i++) {
    store(keys, i, get(op, source, i));
    origins[i] = i;
  }
}

export function rowsOf<K extends KindName>(pass: OrderPass<K>): Rows {
  const rows = allocateRows(pass, pass.length);
  pass.run(copyLoop<K>, rows);
  return rows;
}

/** The permutation that the rows have undergone. Throws if the comparator has revoked or detached the vector. */
export function permutationOf<K extends KindName>(pass: OrderPass<K>, { origins }: Rows): Vector<'Uint32'> {
  pass.check();
  return traitsOf('Uint32').immutable(origins);
}

/** A copy of the elements at `positions`, which are all inside the vector, bit for bit. */
export function gathered<K extends KindName>(
  vector: ReadPrimitives<K>,
  positions: Vector<'Uint32'>,
): Vector<K> {
  return (vector as ReadableVector<K>).backpermute(positions);
}
