/** The options of selection and sorting. */

import type { Carry } from '../backend/backend.js';
import { checkComparator } from '../checks/arguments.js';
import { checkLimit } from '../checks/limits.js';
import { type AllOptionNames, checkFlag, checkOptions, type OptionNames } from '../checks/options.js';
import { wrongType, wrongValue } from '../checks/refusals.js';
import type { Comparator } from '../loops/pass.js';
import { compare, type ElementOf, type KindName } from '../storage/elements.js';
import { isVector, writable } from '../storage/handles.js';
import { overlap } from '../storage/memory.js';
import { MUTABLE, type MVector, type ReadPrimitives, TRAITS } from '../storage/primitives.js';

export interface OrderOptions {
  /** Greatest first. NaN still comes last. */
  descending?: boolean | undefined;
}

export interface CarryOptions {
  /** Mutable vectors, of any kind and the same length, whose elements move with the keys. None may overlap. */
  carry?: readonly MVector[] | undefined;
}

/** Each pair of carried vectors is tested for overlap. */
const MOST_CARRIED = 1024;

const NO_VECTORS: readonly MVector[] = [];

export const ORDER_KEYS = ['descending'] as const;
export const IN_PLACE_KEYS = ['descending', 'carry'] as const;

/** `checkOptions` where an array would take a comparator. */
export function checkOrderOptions<T extends OrderOptions, const Names extends OptionNames<T>>(
  op: string,
  options: T | undefined,
  known: AllOptionNames<T, Names>,
): Partial<T> {
  if (typeof options === 'function') {
    throw new TypeError(`${op}: takes options, not a comparator; see ${op.replace('Async', '')}By`);
  }
  return checkOptions<T, Names>(op, options, known);
}

export function readDescending(op: string, { descending }: OrderOptions): boolean {
  return checkFlag(op, 'descending', descending);
}

/** `f`, turned round if the options say so. Ties stay ties. */
export function directed<X>(op: string, f: Comparator<X>, options: OrderOptions): Comparator<X> {
  checkComparator(op, f);
  return readDescending(op, options) ? (a, b) => f(b, a) : f;
}

/** The library's order as a comparator, in the direction that the options say. */
export function orderOf(op: string, options: OrderOptions): Comparator<ElementOf<KindName>> {
  return readDescending(op, options) ? greatestFirst : compare;
}

function greatestFirst(a: ElementOf<KindName>, b: ElementOf<KindName>): number {
  return Number.isNaN(a) || Number.isNaN(b) ? compare(a, b) : compare(b, a);
}

export function readCarry(op: string, { carry }: CarryOptions): readonly MVector[] {
  if (carry === undefined) return NO_VECTORS;
  if (!Array.isArray(carry)) wrongType(op, 'carry', 'an array of mutable vectors', carry);
  checkLimit(op, 'carried vectors', carry.length, MOST_CARRIED);
  return Array.from(carry, (vector: MVector, i) => {
    if (!isVector(vector) || !vector[MUTABLE]) wrongType(op, `carry[${i}]`, 'a mutable vector', vector);
    return vector;
  });
}

/** Checks the vectors that move with `keys`, and lists them as the native core takes them. */
export function carriedColumns(op: string, keys: ReadPrimitives<KindName>, carry: readonly MVector[]): Carry {
  const seen = [writable(op, keys)];
  const columns: Carry = [];
  carry.forEach((vector, i) => {
    const cells = writable(op, vector);
    if (vector.length !== keys.length)
      wrongValue(op, `the length of carry[${i}]`, `${keys.length}`, vector.length);
    if (seen.some((other) => overlap(cells, other))) {
      throw new RangeError(`${op}: carry[${i}] must not overlap the keys or another carried vector`);
    }
    seen.push(cells);
    columns.push(vector[TRAITS].nativeType, cells);
  });
  return columns;
}
