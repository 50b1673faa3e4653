/**
 * Reaching the memory behind a handle. User code can revoke a handle or detach its buffer, so call these
 * after reading options and running callbacks, never before.
 */

import type { Cells } from '../backend/cells.js';
import { checkNotEmpty } from '../checks/arguments.js';
import { CHECKS } from '../checks/options.js';
import { refuseBooleans, wrongIndex, wrongInt, wrongType } from '../checks/refusals.js';
import type { ElementOf, KindName } from './elements.js';
import { checkNotFrozen } from './frozen.js';
import {
  CELLS,
  type ClassPrimitives,
  MUTABLE,
  type ReadPrimitives,
  TRAITS,
  type Traits,
} from './primitives.js';

type Handle = ReadPrimitives<KindName>;

export function isVector(value: unknown): value is Handle {
  return (value as Partial<Handle> | null | undefined)?.[CELLS] !== undefined;
}

export function isDetached(cells: Cells): boolean {
  try {
    cells.at(0);
    return false;
  } catch {
    return true;
  }
}

/** Why `vector` can no longer be used, if it cannot. */
export function whyUnusable(vector: Handle): string | undefined {
  const cells = vector[CELLS];
  if (cells === vector[TRAITS].revoked)
    return `revoked by ${vector[MUTABLE] ? 'unsafeFreeze' : 'unsafeThaw'}()`;
  return isDetached(cells) ? 'detached from its buffer' : undefined;
}

function checkUsable(op: string, vector: Handle): void {
  if (!isVector(vector)) wrongType(op, 'this', 'a vector', vector);
  const reason = whyUnusable(vector);
  if (reason !== undefined) throw new TypeError(`${op}: the vector was ${reason}`);
}

/** The cells of `vector`. Throws if it is revoked or detached, both of which leave its cells empty. */
export function readable(op: string, vector: Handle): Cells {
  const cells = vector?.[CELLS];
  if (cells === undefined || cells.length === 0) checkUsable(op, vector);
  return cells;
}

/** The cells of `vector`, which the caller is about to change. */
export function writable(op: string, vector: Handle): Cells {
  const cells = readable(op, vector);
  if (!vector[MUTABLE]) wrongType(op, 'the vector', 'mutable', vector);
  if (CHECKS) checkNotFrozen(op, cells, 0, cells.byteLength);
  return cells;
}

/** The cells of an argument that must be a vector of kind `name`. */
export function readableArgument(op: string, what: string, value: Handle, name: KindName): Cells {
  if (!isVector(value) || value[TRAITS].name !== name) wrongType(op, what, `a vector of kind ${name}`, value);
  return readable(op, value);
}

/** Checks that an argument is one of the library's classes of vector. */
export function checkClass(op: string, value: ClassPrimitives<KindName>): void {
  if (typeof value !== 'function' || !(TRAITS in value))
    wrongType(op, 'the class', 'a class of vector', value);
}

/** Explains why `index` is not inside the cells of `vector`. */
export function failIndex(op: string, vector: Handle, index: unknown): never {
  checkUsable(op, vector);
  return wrongIndex(op, 'index', index, vector.length);
}

/** Refuses to return an `Int` that a number cannot hold. */
export function failUnsafeInt(op: string, cells: Cells, index: number): never {
  const [exact] = new BigInt64Array(cells.buffer, cells.byteOffset + 8 * index, 1);
  return wrongInt(op, exact);
}

/** Makes a handle on `cells`, of the kind and mutability of a vector or class. */
export function handleLike<K extends KindName, V>(model: ClassPrimitives<K>, cells: Cells): V {
  const traits = model[TRAITS];
  return (model[MUTABLE] ? traits.mutable(cells) : traits.immutable(cells)) as V;
}

/** The cells under `editThenFreeze` of which no view has been made. */
export const unshared = new Set<Cells>();

/** The cells of `vector`, of which the caller is about to hand out a view. */
export function viewable(op: string, vector: Handle): Cells {
  const cells = readable(op, vector);
  if (unshared.size > 0) unshared.delete(cells);
  return cells;
}

/** Takes the cells away from `vector`, which is unusable from then on. */
export function revoke(op: string, vector: Handle): Cells {
  const cells = readable(op, vector);
  vector[CELLS] = vector[TRAITS].revoked;
  return cells;
}

/** The traits of a method's `this`. Throws unless that is a usable vector. */
export function traitsOfUsable<K extends KindName>(op: string, vector: ReadPrimitives<K>): Traits<K> {
  readable(op, vector);
  return vector[TRAITS];
}

/** The traits of an argument that names the kind of a result. */
export function traitsOfResult<To extends KindName>(op: string, Class: ClassPrimitives<To>): Traits<To> {
  checkClass(op, Class);
  if (Class[MUTABLE]) wrongType(op, 'the class', `immutable, as ${Class[TRAITS].name}Vector is`, Class);
  return Class[TRAITS];
}

/** The traits of a method's `this`. Throws unless that is a usable vector with an element. */
export function traitsOfNonEmpty<K extends KindName>(op: string, vector: ReadPrimitives<K>): Traits<K> {
  const traits = traitsOfUsable(op, vector);
  checkNotEmpty(op, vector.length);
  return traits;
}

/** The cells of a vector that has statistics. */
export function numbersOf<K extends KindName>(op: string, vector: ReadPrimitives<K>): Cells {
  const cells = readable(op, vector);
  if (vector[TRAITS].family === 'boolean') refuseBooleans(op, 'the vector');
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
