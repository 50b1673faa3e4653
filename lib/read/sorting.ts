import { addon } from '../addon.js';
import { clampCount, isList, wrongIndex, wrongType } from '../checks.js';
import { isVector, readable } from '../core/handles.js';
import { type ReadPrimitives, TRAITS, type Traits, VectorTopic } from '../core/primitives.js';
import { kindOf, traitsOf } from '../core/registry.js';
import { adopt, allocate, isTypedArray } from '../core/storage.js';
import type { Cells, KindName } from '../elements.js';
import type { ReadableVector, Vector } from '../fronts.js';
import { inBackground } from '../order/background.js';
import { keysOf } from '../order/keys.js';
import { type AbortOptions, type OrderOptions, readDescending, readSignal } from '../order/options.js';
import { orderShort, shortOrder, sortShort } from '../order/short.js';

/** Positions, in any form. */
export type Indices = ReadableVector<'Uint32'> | Iterable<number> | ArrayLike<number>;

const ALL = Number.POSITIVE_INFINITY;

/** Up to here a JavaScript loop gathers faster than a native call begins. */
const LONGEST_SHORT_GATHER = 16;

const positions = (): Traits<'Uint32'> => traitsOf('Uint32');

function firstValues<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  k: number,
  descending: boolean,
): Vector<K> {
  const cells = readable(op, vector);
  const traits = vector[TRAITS];
  const out = allocate(op, traits, clampCount(op, 'k', k, vector.length));
  if (!sortShort(traits, cells, descending, out))
    addon.firstValues(traits.nativeType, cells, descending, out);
  return traits.immutable(out);
}

function firstIndices<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  k: number,
  descending: boolean,
): Vector<'Uint32'> {
  const cells = keysOf(op, vector);
  const traits = vector[TRAITS];
  const out = allocate(op, positions(), clampCount(op, 'k', k, vector.length));
  if (orderShort(traits, cells, vector.length, descending)) {
    for (let i = 0; i < out.length; i++) out[i] = shortOrder[i];
  } else {
    addon.firstIndices(traits.nativeType, cells, descending, out);
  }
  return positions().immutable(out);
}

/** `indices` as 32-bit cells, copied only if they are in another form. */
function indexCells(op: string, indices: Indices, length: number): Cells {
  if (isVector(indices) && indices[TRAITS].name === 'Uint32') return readable(op, indices);
  if (isTypedArray(positions().Storage, indices)) return adopt(op, positions(), indices);
  if (!isList(indices)) wrongType(op, 'indices', 'a vector or list of positions', indices);
  function* checked(): Generator<number> {
    let position = 0;
    for (const index of Symbol.iterator in indices ? indices : Array.from(indices)) {
      if (!positions().accepts(index)) wrongIndex(op, `the index at position ${position}`, index, length);
      position++;
      yield index as number;
    }
  }
  return readable(op, kindOf('Uint32').MVector.from(checked()));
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

/** Sorted copies and positions. The order puts -0 before +0, and NaN last in both directions. */
export abstract class Sorting<K extends KindName> extends VectorTopic<K> {
  /** O(n + k log k), a copy. The `k` greatest elements, greatest first; `k` clamps. */
  topK(k: number): Vector<K> {
    return firstValues('topK', this, k, true);
  }

  /** O(n + k log k), a copy. The `k` least elements, least first; `k` clamps. */
  bottomK(k: number): Vector<K> {
    return firstValues('bottomK', this, k, false);
  }

  /** O(n + k log k). The positions of `topK(k)`; among ties, the earliest. */
  topKIndices(k: number): Vector<'Uint32'> {
    return firstIndices('topKIndices', this, k, true);
  }

  /** O(n + k log k). The positions of `bottomK(k)`; among ties, the earliest. */
  bottomKIndices(k: number): Vector<'Uint32'> {
    return firstIndices('bottomKIndices', this, k, false);
  }

  /** O(n log n), a copy. The elements in order. */
  toSorted(options?: OrderOptions): Vector<K> {
    return firstValues('toSorted', this, ALL, readDescending('toSorted', options));
  }

  /** O(n log n). The positions of the elements in order. Ties keep their order, in both directions. */
  argsort(options?: OrderOptions): Vector<'Uint32'> {
    return firstIndices('argsort', this, ALL, readDescending('argsort', options));
  }

  /** `toSorted` off the event loop, of a copy made at the call. Every error is a rejection. */
  async toSortedAsync(options?: OrderOptions & AbortOptions): Promise<Vector<K>> {
    const op = 'toSortedAsync';
    const descending = readDescending(op, options);
    const signal = readSignal(op, options);
    const cells = readable(op, this);
    const traits = this[TRAITS];
    const out = allocate(op, traits, this.length);
    await inBackground(signal, (done) => addon.sortAsync(traits.nativeType, cells, descending, out, done));
    return traits.immutable(out);
  }

  /** `argsort` off the event loop, of a copy made at the call. Every error is a rejection. */
  async argsortAsync(options?: OrderOptions & AbortOptions): Promise<Vector<'Uint32'>> {
    const op = 'argsortAsync';
    const descending = readDescending(op, options);
    const signal = readSignal(op, options);
    const cells = keysOf(op, this);
    const out = allocate(op, positions(), this.length);
    await inBackground(signal, (done) =>
      addon.argsortAsync(this[TRAITS].nativeType, cells, descending, out, done),
    );
    return positions().immutable(out);
  }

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
      : addon.gather(traits.nativeType, cells, at, out);
    if (done < at.length) wrongIndex(op, `the index at position ${done}`, at[done], this.length);
    return traits.immutable(out);
  }
}
