import type { Cells } from '../backend/cells.js';
import { checkAbsent, checkCount } from '../checks/arguments.js';
import { wrongValue } from '../checks/refusals.js';
import { fillCells } from '../storage/bulk.js';
import { type InputOf, type KindName, wrongElement } from '../storage/elements.js';
import { readable, readableArgument, writable } from '../storage/handles.js';
import { adviseFilling, overlap, zeros } from '../storage/memory.js';
import { type MVector, type ReadableVector, type ReadPrimitives, TRAITS } from '../storage/primitives.js';
import { MutableTopic } from '../storage/topic.js';

function sourceFor<K extends KindName>(
  op: string,
  target: ReadPrimitives<K>,
  source: ReadableVector<K>,
): Cells {
  const cells = readableArgument(op, 'source', source, target[TRAITS].name);
  if (source.length !== target.length)
    wrongValue(op, 'the length of source', `${target.length}`, source.length);
  return cells;
}

function padded<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  by: number,
  front: boolean,
): MVector<K> {
  const cells = readable(op, vector);
  const traits = vector[TRAITS];
  checkCount(op, 'by', by, traits.maxLength - vector.length);
  const copy = zeros(op, traits, vector.length + by);
  const start = front ? by * traits.stride : 0;
  adviseFilling(copy, start, cells.length);
  copy.set(cells, start);
  return traits.mutable(copy);
}

/** Filling, copying and growing. */
export abstract class BulkWrites<K extends KindName> extends MutableTopic<K> {
  /** O(n), in place. Sets every element to `x`. Throws if the kind cannot hold it. */
  fill(x: InputOf<K>): this;
  fill(x: InputOf<K>, start?: unknown, end?: unknown): this {
    // A typed array's takes them, so to ignore them would overwrite too much in silence.
    checkAbsent('fill', 'bounds', start === undefined ? end : start, 'subarray(start, end).fill(x)');
    const cells = writable('fill', this);
    const traits = this[TRAITS];
    if (!traits.accepts(x)) wrongElement('fill', traits, x);
    fillCells(traits, cells, x);
    return this;
  }

  /** O(n), in place. Copies `source` here. Throws a RangeError if the lengths differ or the two overlap. */
  copyFrom(source: ReadableVector<K>): this {
    const cells = writable('copyFrom', this);
    const from = sourceFor('copyFrom', this, source);
    if (overlap(cells, from))
      throw new RangeError('copyFrom: source must not overlap this vector; moveFrom may');
    cells.set(from);
    return this;
  }

  /** O(n), in place. Copies `source` here, even if the two overlap. Throws if the lengths differ. */
  moveFrom(source: ReadableVector<K>): this {
    writable('moveFrom', this).set(sourceFor('moveFrom', this, source));
    return this;
  }

  /** O(n), a copy. An independent vector of the same elements. */
  clone(): MVector<K> {
    return padded('clone', this, 0, false);
  }

  /** O(n), a copy. These elements, then `by` zeros. */
  grow(by: number): MVector<K> {
    return padded('grow', this, by, false);
  }

  /** O(n), a copy. `by` zeros, then these elements. */
  growFront(by: number): MVector<K> {
    return padded('growFront', this, by, true);
  }
}

declare module '../storage/primitives.js' {
  interface MVector<K> extends BulkWrites<K> {}
}
