/** The typed fronts: which topics each class of vector offers. */
import { Construction } from './construct/construction.js';
import { ImmutableConstruction, MutableConstruction } from './construct/ownership.js';
import { MUTABLE, TRAITS, type Traits, type WritePrimitives } from './core/primitives.js';
import { mixInto, Root } from './core/root.js';
import type { ElementOf, KindName } from './elements.js';
import { Thawing } from './immutable/thawing.js';
import { BulkWrites } from './mutable/bulk.js';
import { Freezing } from './mutable/freezing.js';
import { InPlaceOrder } from './mutable/order.js';
import { Conversions } from './read/conversions.js';
import { Inspection } from './read/inspection.js';
import { Memory } from './read/memory.js';
import { Reductions } from './read/reductions.js';
import { Slices } from './read/slices.js';
import { Sorting } from './read/sorting.js';
import { Statistics } from './read/statistics.js';

/** What mutable and immutable vectors of kind `K` both offer. */
export interface ReadableVector<K extends KindName = KindName>
  extends Slices<K>,
    Memory<K>,
    Conversions<K>,
    Reductions<K>,
    Statistics<K>,
    Sorting<K> {}
const READABLE_TOPICS = [Slices, Memory, Conversions, Inspection, Reductions, Statistics, Sorting];

/** An immutable vector of kind `K`. */
export interface Vector<K extends KindName = KindName> extends ReadableVector<K>, Thawing<K> {}
const IMMUTABLE_TOPICS = [Thawing];

/** A mutable vector of kind `K`. */
export interface MVector<K extends KindName = KindName>
  extends ReadableVector<K>,
    WritePrimitives<K>,
    BulkWrites<K>,
    Freezing<K>,
    InPlaceOrder<K> {}
const MUTABLE_TOPICS = [BulkWrites, Freezing, InPlaceOrder];

/** The class of immutable vectors of kind `K`. */
export interface VectorClass<K extends KindName = KindName>
  extends Construction<K, Vector<K>>,
    ImmutableConstruction<K> {
  readonly name: string;
  readonly prototype: Vector<K>;
  [Symbol.hasInstance](value: unknown): value is Vector<K>;
}
const IMMUTABLE_STATICS = [Construction, ImmutableConstruction];

/** The class of mutable vectors of kind `K`. */
export interface MVectorClass<K extends KindName = KindName>
  extends Construction<K, MVector<K>>,
    MutableConstruction<K> {
  /** O(n). A vector of `length` zeros. Throws a RangeError past `maxLength`, or if memory runs out. */
  new (length: number): MVector<K>;
  readonly prototype: MVector<K>;
}
const MUTABLE_STATICS = [Construction, MutableConstruction];

/** A kind of element, for generic code. */
export interface Kind<K extends KindName = KindName> {
  readonly name: K;
  readonly Vector: VectorClass<K>;
  readonly MVector: MVectorClass<K>;
  /** The library's order, as a comparator: -0 before +0, and NaN last. */
  compare(a: ElementOf<K>, b: ElementOf<K>): number;
  /** The length of the longest vector. */
  readonly maxLength: number;
}

/** The base of every class of vector. */
export class Readable extends Root {}
mixInto(Readable.prototype, READABLE_TOPICS);

/** Turns two classes that have only the primitives into the public classes of a kind. */
export function completeClasses<K extends KindName>(
  traits: Traits<K>,
  Immutable: { prototype: object },
  Mutable: { prototype: object },
): Pick<Kind<K>, 'Vector' | 'MVector'> {
  for (const Class of [Immutable, Mutable]) {
    const mutable = Class === Mutable;
    const primitives = { [TRAITS]: { value: traits }, [MUTABLE]: { value: mutable } };
    const name = { value: `${traits.name}${mutable ? 'MVector' : 'Vector'}` };
    Object.defineProperties(Class.prototype, { ...primitives, [Symbol.toStringTag]: name });
    Object.defineProperties(Class, { ...primitives, name });
    mixInto(Class.prototype, mutable ? MUTABLE_TOPICS : IMMUTABLE_TOPICS);
    // Bound, so that `rows.map(IntVector.from)` works as `rows.map(Array.from)` would.
    mixInto(Class, mutable ? MUTABLE_STATICS : IMMUTABLE_STATICS, (method) => method.bind(Class));
  }
  return { Vector: Immutable as VectorClass<K>, MVector: Mutable as MVectorClass<K> };
}
