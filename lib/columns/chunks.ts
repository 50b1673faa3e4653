/** The pieces of a column, checked as they are taken from the user. */

import type { Cells } from '../backend/cells.js';
import { checkCount } from '../checks/arguments.js';
import { wrongType, wrongValue } from '../checks/refusals.js';
import type { KindName } from '../storage/elements.js';
import { isDetached, isVector, whyUnusable } from '../storage/handles.js';
import { adopt, zeros } from '../storage/memory.js';
import { CELLS, TRAITS, type Traits } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import type { ArrowBatch } from './arrow-batches.js';
import type { TimeUnit } from './time.js';

/** Keys the chunks of a column. */
export const CHUNKS: unique symbol = Symbol('chunks');

/** Elements in one piece of memory. */
export interface Values {
  readonly traits: Traits<KindName>;
  readonly cells: Cells;
  /** In elements. It outlasts the cells, whose own length falls to 0 if they are detached. */
  readonly length: number;
}

export interface Chunk extends Values {
  /** Element i is null if bit `offset + i` is clear, counting from the low end of each byte. */
  readonly validity: Cells | null;
  readonly offset: number;
  /** The unit, if the elements are times. Times of kind `Float64` came from `Date`s. */
  readonly unit?: TimeUnit | undefined;
  /** The Arrow batch that the chunk views, whose bitmap may be replaced. */
  readonly batch?: ArrowBatch;
  /** Whether the source held only nulls and so named no kind. The chunk then takes that of its neighbours. */
  readonly isUntyped?: boolean;
}

export function hasBit(bitmap: ArrayLike<unknown>, bit: number): boolean {
  return (((bitmap[Math.floor(bit / 8)] as number) >> (bit & 7)) & 1) === 1;
}

export function isValid({ validity, offset }: Chunk, i: number): boolean {
  return validity === null || hasBit(validity, offset + i);
}

/** Calls `f` with the index of each null, in order. */
export function forEachNull({ validity, offset, length }: Chunk, f: (i: number) => void): void {
  for (let i = 0; validity !== null && i < length; i++) {
    const bit = offset + i;
    if (validity[Math.floor(bit / 8)] === 255) i += 7 - (bit & 7);
    else if (!hasBit(validity, bit)) f(i);
  }
}

export function holdsDates({ traits, unit }: Chunk): boolean {
  return unit !== undefined && traits.name === 'Float64';
}

export function allNull(op: string, length: number): Chunk {
  const traits = traitsOf('Float64');
  const validity = length === 0 ? null : zeros(op, traitsOf('Uint8'), Math.ceil(length / 8));
  return { traits, cells: zeros(op, traits, length), length, validity, offset: 0, isUntyped: true };
}

const KIND_OF_ARRAY: Readonly<Record<string, KindName | undefined>> = {
  Int8Array: 'Int8',
  Int16Array: 'Int16',
  Int32Array: 'Int32',
  BigInt64Array: 'Int64',
  Uint8Array: 'Uint8',
  Uint8ClampedArray: 'Uint8',
  Uint16Array: 'Uint16',
  Uint32Array: 'Uint32',
  BigUint64Array: 'Uint64',
  Float32Array: 'Float32',
  Float64Array: 'Float64',
};

/** The memory of the argument `what`, which must be a usable vector or typed array. */
export function valuesOf(op: string, what: string, source: unknown): Values {
  if (isVector(source)) {
    const reason = source[CELLS].length === 0 ? whyUnusable(source) : undefined;
    if (reason !== undefined) throw new TypeError(`${op}: ${what} was ${reason}`);
    return { traits: source[TRAITS], cells: source[CELLS], length: source.length };
  }
  const tag = ArrayBuffer.isView(source) ? Reflect.get(source, Symbol.toStringTag) : undefined;
  const name = KIND_OF_ARRAY[tag];
  if (name === undefined) wrongType(op, what, 'a vector, or a typed array that stores a kind', source);
  const traits = traitsOf(name);
  const array = source as Cells;
  if (isDetached(array)) throw new TypeError(`${op}: ${what} was detached from its buffer`);
  const clamped = tag === 'Uint8ClampedArray';
  const storage = clamped ? new Uint8Array(array.buffer, array.byteOffset, array.length) : array;
  const cells = adopt(`${op}: ${what}`, traits, storage);
  return { traits, cells, length: cells.length };
}

export function withoutNulls({ traits, cells, length }: Values): Chunk {
  return { traits, cells, length, validity: null, offset: 0 };
}

export function withNulls(op: string, what: string, values: Values, bitmap: unknown, offset: number): Chunk {
  const { traits, cells, length } = values;
  checkCount(op, `${what}.offset`, offset, Number.MAX_SAFE_INTEGER);
  if (bitmap === undefined || bitmap === null) return withoutNulls(values);
  const bytes = valuesOf(op, `${what}.validity`, bitmap);
  if (bytes.traits.name !== 'Uint8') wrongType(op, `${what}.validity`, 'a bitmap in a Uint8Array', bitmap);
  if (length === 0) return withoutNulls(values);
  const needed = Math.ceil((offset + length) / 8);
  if (bytes.length < needed) {
    wrongValue(op, `the length of ${what}.validity`, `at least ${needed} bytes`, bytes.length);
  }
  return { traits, cells, length, validity: bytes.cells, offset };
}

/** Throws if the memory of a chunk has gone since it was taken. */
export function checkAttached(op: string, chunks: readonly Chunk[]): void {
  for (let i = 0; i < chunks.length; i++) {
    const { cells, length, validity } = chunks[i];
    if (length > 0 && (cells.length === 0 || validity?.length === 0)) {
      const what = cells.length === 0 ? `chunk ${i}` : `the bitmap of chunk ${i}`;
      throw new TypeError(`${op}: ${what} was detached from its buffer`);
    }
  }
}
