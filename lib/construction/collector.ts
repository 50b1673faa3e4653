import type { Cells } from '../backend/cells.js';
import { checkCount, isIndexed, isList } from '../checks/arguments.js';
import { CHECKS } from '../checks/options.js';
import { wrongType } from '../checks/refusals.js';
import { specialized, UNKNOWN_WORK } from '../loops/copies.js';
import type { InputOf, KindName } from '../storage/elements.js';
import { checkNotFrozen } from '../storage/frozen.js';
import { isDetached, isVector, readable } from '../storage/handles.js';
import { allocate, copyOf, isTypedArray } from '../storage/memory.js';
import { TRAITS, type Traits } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';

/** Elements, in any form. */
export type Elements<K extends KindName> = Iterable<InputOf<K>> | ArrayLike<InputOf<K>>;

/** V8 keeps a typed array this small on its heap, where it is cheap to make and dear to take a view of. */
const ON_HEAP_BYTES = 64;

/** The first `length` elements of cells that nobody else holds: a copy, if a view would waste over half. */
export function trimmed<K extends KindName>(traits: Traits<K>, cells: Cells, length: number): Cells {
  const end = length * traits.stride;
  if (end === cells.length) return cells;
  const keepsBuffer = 2 * end >= cells.length && cells.byteLength > ON_HEAP_BYTES;
  return keepsBuffer ? cells.subarray(0, end) : ((cells as unknown as Uint8Array).slice(0, end) as Cells);
}

export function checkNotDetached(op: string, source: object): void {
  if (ArrayBuffer.isView(source) && 'length' in source && isDetached(source as Cells)) {
    throw new TypeError(`${op}: the array was detached from its buffer`);
  }
}

/** The cells of `source`, if they hold values of this kind and so can be copied in bulk. Throws unless it is a list. */
export function cellsOfKind<K extends KindName>(
  op: string,
  traits: Traits<K>,
  source: object,
): Cells | undefined {
  if (!isList(source)) wrongType(op, 'source', 'an iterable or array-like object', source);
  if (isVector(source)) {
    const cells = readable(op, source);
    return source[TRAITS].name === traits.name ? cells : undefined;
  }
  checkNotDetached(op, source);
  // The storage of these two holds bigints and numbers, which they refuse.
  const holdsValues = traits.family !== 'halves' && traits.family !== 'boolean';
  return holdsValues && isTypedArray(traits.Storage, source) ? source : undefined;
}

/** Tells apart the sources that deserve their own copies of a loop. */
export function formOf(source: object): string {
  return ArrayBuffer.isView(source) ? String(Reflect.get(source, Symbol.toStringTag)) : '';
}

function pushIndexed<X>(out: { push(x: X): void }, source: ArrayLike<X>, length: number): void {
  for (let i = 0; i < length; i++) out.push(source[i]);
}

function pushIterated<X>(out: { push(x: X): void }, source: Iterable<X>): void {
  for (const x of source) out.push(x);
}

/** Growing storage, behind builders and whatever makes a vector of unknown length. Each kind has its own `push`. */
export abstract class Collector<K extends KindName> {
  /** The elements lie from here up to `end`. Only a builder moves it from 0. */
  start = 0;
  end = 0;
  /** Whether a user has been given a view of the present cells. */
  isLent = false;
  readonly traits: Traits<K>;
  protected cells: Cells;
  protected readonly op: string;

  constructor(op: string, name: K, capacity: number) {
    this.op = op;
    this.traits = traitsOf(name);
    this.cells = allocate(op, this.traits, capacity);
  }

  get length(): number {
    return this.end - this.start;
  }

  abstract push(x: InputOf<K>): void;

  /** Adds all of `source`, or throws and adds none. */
  append(source: Elements<K>): void {
    const { op, traits, length } = this;
    const cells = cellsOfKind(op, traits, source);
    try {
      if (cells !== undefined) this.#appendCells(cells);
      else if (isIndexed(source)) {
        const count = source.length;
        this.reserve(count);
        specialized(pushIndexed, count, traits.name + formOf(source))(this, source, count);
      } else specialized(pushIterated, UNKNOWN_WORK, traits.name)(this, source);
    } catch (error) {
      this.end = Math.min(this.start + length, this.end);
      throw error;
    }
  }

  /** A view of the elements. */
  held(op: string): Cells {
    this.#checkAttached(op);
    return this.cells.subarray(this.start * this.traits.stride, this.end * this.traits.stride);
  }

  /** Starts again empty, in other memory. */
  restart(): void {
    this.cells = allocate(this.op, this.traits, 0);
    this.start = this.end = 0;
    this.isLent = false;
  }

  /** The elements of a collector that no user has seen, which must not be used again. */
  release(): Cells {
    return trimmed(this.traits, this.cells, this.end);
  }

  /** Makes room for `count` more elements. */
  protected reserve(count: number): void {
    const { op, start, end, length, traits } = this;
    const { stride, width, maxLength } = traits;
    checkCount(op, 'the length to add', count, maxLength - length);
    this.#checkAttached(op);
    const capacity = this.cells.length / stride;
    if (end + count <= capacity) return;
    // Moving down is paid for by the dropped elements, if they are at least as many.
    const reuses = start >= length && length + count <= capacity;
    const ample = Math.min(Math.max(2 * capacity, ON_HEAP_BYTES / width), maxLength);
    const next = reuses ? this.cells : allocate(op, traits, Math.max(length + count, ample));
    if (CHECKS && reuses) checkNotFrozen(op, next, 0, length * width);
    if (length > 0) next.set(start === 0 ? this.cells : this.held(op));
    this.cells = next;
    this.isLent &&= reuses;
    this.start = 0;
    this.end = length;
  }

  #appendCells(cells: Cells): void {
    const { stride, width } = this.traits;
    const count = cells.length / stride;
    if (count === 0) return;
    // Making room may move the elements down over `cells`, if those are an older view of them.
    const added =
      this.start > 0 && cells.buffer === this.cells.buffer ? copyOf(this.op, this.traits, cells) : cells;
    this.reserve(count);
    if (CHECKS) checkNotFrozen(this.op, this.cells, this.end * width, count * width);
    this.cells.set(added, this.end * stride);
    this.end += count;
  }

  #checkAttached(op: string): void {
    if (this.cells.length === 0 && isDetached(this.cells)) {
      throw new TypeError(`${op}: the builder was detached from its buffer`);
    }
  }
}

declare module '../storage/primitives.js' {
  interface Traits<K> {
    /** An empty collector whose errors name `op`. */
    collector(op: string, capacity: number): Collector<K>;
  }
}
