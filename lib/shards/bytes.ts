import { SLICE_LENGTH } from '../backend/slices.js';
import { hasTimeLeft, whenTimeAllows } from '../backend/turns.js';
import { checkNoOptions } from '../checks/options.js';
import { wrongType } from '../checks/refusals.js';
import { valuesOf } from '../columns/chunks.js';
import type { KindName } from '../storage/elements.js';
import { handleLike } from '../storage/handles.js';
import { allocate, isTypedArray } from '../storage/memory.js';
import { type ClassPrimitives, TRAITS } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import { StaticTopic } from '../storage/topic.js';
import { checkIterable } from './iteration.js';

async function* vectorsOf<K extends KindName, V>(
  op: string,
  Class: ClassPrimitives<K>,
  source: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): AsyncGenerator<V, void, undefined> {
  const traits = Class[TRAITS];
  const { width } = traits;
  // These are the first bytes of an element that the last piece ended in.
  let carried = new Uint8Array(0);
  for await (const piece of source) {
    if (!isTypedArray(traitsOf('Uint8').Storage, piece))
      wrongType(op, 'each piece of bytes', 'a Uint8Array', piece);
    const { length } = valuesOf(op, 'a piece of bytes', piece);
    let start = 0;
    while (carried.length + length - start >= width) {
      if (!hasTimeLeft()) await new Promise<void>(whenTimeAllows);
      valuesOf(op, 'a piece of bytes', piece);
      const count = Math.min(Math.floor((carried.length + length - start) / width), SLICE_LENGTH);
      const cells = allocate(op, traits, count);
      const bytes = new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength);
      const end = start + bytes.length - carried.length;
      bytes.set(carried);
      bytes.set(piece.subarray(start, end), carried.length);
      carried = new Uint8Array(0);
      start = end;
      yield handleLike(Class, cells);
    }
    if (start < length) carried = Uint8Array.of(...carried, ...piece.subarray(start));
  }
  if (carried.length > 0) {
    throw new RangeError(`${op}: ${carried.length} bytes are left over; a ${traits.name} takes ${width}`);
  }
}

/** Vectors from a stream of bytes. */
export abstract class ByteStreams<K extends KindName, V> extends StaticTopic<K> {
  /**
   * O(n), a copy, made a vector at a time. The little-endian elements in `bytes`, wherever its pieces are cut. At
   * the end it throws a RangeError if bytes are left over.
   *
   * @example
   * ```js
   * const open = () => Int16Vector.chunksOf([Uint8Array.of(1, 0, 5), Uint8Array.of(0, 3, 0)]);
   * await quantilesOfChunks(open, [0.5]); // => [3]
   * ```
   */
  chunksOf(bytes: Iterable<Uint8Array> | AsyncIterable<Uint8Array>, options?: never): AsyncIterable<V> {
    checkNoOptions('chunksOf', options);
    return vectorsOf('chunksOf', this, checkIterable('chunksOf', 'bytes', bytes));
  }
}

declare module '../storage/primitives.js' {
  interface VectorClass<K> extends ByteStreams<K, Vector<K>> {}
  interface MVectorClass<K> extends ByteStreams<K, MVector<K>> {}
}
