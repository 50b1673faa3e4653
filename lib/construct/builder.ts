import { checkCount, wrongType } from '../checks.js';
import { CHECKS, checkNotFrozen } from '../core/frozen.js';
import { isDetached, isVector, readable } from '../core/handles.js';
import { TRAITS, type Traits } from '../core/primitives.js';
import { traitsOf } from '../core/registry.js';
import { allocate, isTypedArray } from '../core/storage.js';
import type { Cells, InputOf, KindName } from '../elements.js';
import type { MVector, Vector } from '../fronts.js';
import { specialized, UNKNOWN_WORK } from '../loops/compile.js';

/** Elements, in any form. */
export type Elements<K extends KindName> = Iterable<InputOf<K>> | ArrayLike<InputOf<K>>;

/** Collects elements that arrive over time, unboxed. `KVector.builder()` makes one. */
export interface Builder<K extends KindName = KindName> {
  /** O(1). The number of elements held. */
  readonly length: number;
  /** Amortised O(1). Adds `x` at the end. Throws if the kind cannot hold it. */
  push(x: InputOf<K>): void;
  /** Amortised O(m), a copy. Adds the m elements of `source`. Throws, adding none, if one does not fit the kind. */
  append(source: Elements<K>): void;
  /** O(1). Forgets the elements, and keeps their memory for the next ones. */
  clear(): void;
  /** O(1), a view. The elements held now. It is valid until the builder next changes, and must not be used later. */
  view(): MVector<K>;
  /** O(1), no copy. Hands the elements over as a vector, and starts again empty. `force` frees spare capacity. */
  finish(): Vector<K>;
}

/** V8 keeps a typed array this small on its heap, where it is cheap to make and dear to take a view of. */
const ON_HEAP_BYTES = 64;

/** The first `length` elements of cells that nobody else holds: a copy, if a view would waste over half. */
export function trimmed<K extends KindName>(traits: Traits<K>, cells: Cells, length: number): Cells {
  const end = length * traits.stride;
  if (end === cells.length) return cells;
  const keepsBuffer = 2 * end >= cells.length && cells.byteLength > ON_HEAP_BYTES;
  return keepsBuffer ? cells.subarray(0, end) : ((cells as unknown as Uint8Array).slice(0, end) as Cells);
}

/** The cells of `source`, if they hold values of this kind and so can be copied in bulk. */
function cellsOfKind<K extends KindName>(op: string, traits: Traits<K>, source: object): Cells | undefined {
  if (isVector(source)) {
    const cells = readable(op, source);
    return source[TRAITS].name === traits.name ? cells : undefined;
  }
  if (ArrayBuffer.isView(source) && 'length' in source && isDetached(source as Cells)) {
    throw new TypeError(`${op}: the array was detached from its buffer`);
  }
  // The storage of these two holds bigints and numbers, which they refuse.
  const holdsValues = traits.family !== 'halves' && traits.family !== 'boolean';
  return holdsValues && isTypedArray(traits.Storage, source) ? source : undefined;
}

function pushIndexed<X>(builder: { push(x: X): void }, source: ArrayLike<X>, length: number): void {
  for (let i = 0; i < length; i++) builder.push(source[i]);
}

function pushIterated<X>(builder: { push(x: X): void }, source: Iterable<X>): void {
  for (const x of source) builder.push(x);
}

/** All of a builder but `push`, of which each kind has its own copy. */
export abstract class Buffering<K extends KindName> implements Builder<K> {
  protected cells: Cells;
  protected size = 0;
  protected readonly op: string;
  readonly #traits: Traits<K>;

  constructor(op: string, name: K, capacity: number) {
    this.op = op;
    this.#traits = traitsOf(name);
    this.cells = allocate(op, this.#traits, capacity);
  }

  abstract push(x: InputOf<K>): void;

  get length(): number {
    return this.size;
  }

  append(source: Elements<K>): void {
    const op = this.op;
    const traits = this.#traits;
    if (typeof source !== 'object' || source === null || !(Symbol.iterator in source || 'length' in source)) {
      wrongType(op, 'source', 'an iterable or array-like object', source);
    }
    const cells = cellsOfKind(op, traits, source);
    const start = this.size;
    try {
      if (cells !== undefined) this.#appendCells(cells);
      else if (Array.isArray(source) || ArrayBuffer.isView(source) || !(Symbol.iterator in source)) {
        const list = source as ArrayLike<InputOf<K>>;
        const { length } = list;
        this.reserve(length);
        const form = ArrayBuffer.isView(source) ? String(Reflect.get(source, Symbol.toStringTag)) : '';
        specialized(pushIndexed, length, traits.name + form)(this, list, length);
      } else specialized(pushIterated, UNKNOWN_WORK, traits.name)(this, source);
    } catch (error) {
      this.size = Math.min(start, this.size);
      throw error;
    }
  }

  clear(): void {
    this.size = 0;
  }

  view(): MVector<K> {
    return this.#traits.mutable(this.#held('view'));
  }

  finish(): Vector<K> {
    const cells = this.#held('finish');
    this.cells = allocate('finish', this.#traits, 0);
    this.size = 0;
    return this.#traits.immutable(cells);
  }

  /** The elements of a builder that no user has seen, which must not be used again. */
  release(): Cells {
    return trimmed(this.#traits, this.cells, this.size);
  }

  /** Makes room for `count` more elements. */
  protected reserve(count: number): void {
    const { stride, width, maxLength } = this.#traits;
    checkCount(this.op, 'the length to add', count, maxLength - this.size);
    this.#checkAttached(this.op);
    const capacity = this.cells.length / stride;
    if (this.size + count <= capacity) return;
    const ample = Math.min(Math.max(2 * capacity, ON_HEAP_BYTES / width), maxLength);
    const grown = allocate(this.op, this.#traits, Math.max(this.size + count, ample));
    if (this.size > 0) grown.set(this.cells);
    this.cells = grown;
  }

  #appendCells(cells: Cells): void {
    const { stride, width } = this.#traits;
    const count = cells.length / stride;
    if (count === 0) return;
    this.reserve(count);
    if (CHECKS) checkNotFrozen(this.op, this.cells, this.size * width, count * width);
    this.cells.set(cells, this.size * stride);
    this.size += count;
  }

  #held(op: string): Cells {
    this.#checkAttached(op);
    return this.cells.subarray(0, this.size * this.#traits.stride);
  }

  #checkAttached(op: string): void {
    if (this.cells.length === 0 && isDetached(this.cells)) {
      throw new TypeError(`${op}: the builder was detached from its buffer`);
    }
  }
}
