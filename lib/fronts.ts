/** The typed fronts: which topics each class of vector offers. */

import { Construction } from './construct/construction.js';
import { Enumeration } from './construct/enumeration.js';
import { ImmutableConstruction, MutableConstruction } from './construct/ownership.js';
import { Growing, Unfolding } from './construct/unfolding.js';
import { MUTABLE, TRAITS, type Traits, type WritePrimitives } from './core/primitives.js';
import { methodsOf, Root } from './core/root.js';
import type { ElementOf, KindName } from './elements.js';
import { Thawing } from './immutable/thawing.js';
import { BulkWrites } from './mutable/bulk.js';
import { Freezing } from './mutable/freezing.js';
import { Heaps } from './mutable/heap.js';
import { InPlaceOrder } from './mutable/order.js';
import { InPlaceOrderBy } from './mutable/order-by.js';
import { Rewrites } from './mutable/rewrites.js';
import { Bisection } from './read/bisection.js';
import { Comparisons } from './read/comparisons.js';
import { Conversions } from './read/conversions.js';
import { Duplicates } from './read/duplicates.js';
import { Ends } from './read/ends.js';
import { Extremes } from './read/extremes.js';
import { Filters } from './read/filters.js';
import { Folds } from './read/folds.js';
import { Inspection } from './read/inspection.js';
import { Maps } from './read/maps.js';
import { Memory } from './read/memory.js';
import { Reductions } from './read/reductions.js';
import { Scans } from './read/scans.js';
import { Searches } from './read/searches.js';
import { Slices } from './read/slices.js';
import { Sorting } from './read/sorting.js';
import { SortingBy } from './read/sorting-by.js';
import { Spans } from './read/spans.js';
import { Statistics } from './read/statistics.js';
import { Updates } from './read/updates.js';
import { Streaming } from './stream/stream.js';
import { Indexing } from './tuple/tuples.js';

/** What mutable and immutable vectors of kind `K` both offer. */
export interface ReadableVector<K extends KindName = KindName>
  extends Slices<K>,
    Memory<K>,
    Conversions<K>,
    Reductions<K>,
    Statistics<K>,
    Sorting<K>,
    Ends<K>,
    Updates<K>,
    Maps<K>,
    Filters<K>,
    Spans<K>,
    Searches<K>,
    Bisection<K>,
    Folds<K>,
    Extremes<K>,
    Scans<K>,
    Comparisons<K>,
    SortingBy<K>,
    Duplicates<K>,
    Indexing<K>,
    Streaming<K> {}
const READABLE_METHODS = methodsOf([
  Slices,
  Memory,
  Conversions,
  Inspection,
  Reductions,
  Statistics,
  Sorting,
  Ends,
  Updates,
  Maps,
  Filters,
  Spans,
  Searches,
  Bisection,
  Folds,
  Extremes,
  Scans,
  Comparisons,
  SortingBy,
  Duplicates,
  Indexing,
  Streaming,
]);

/** An immutable vector of kind `K`. */
export interface Vector<K extends KindName = KindName> extends ReadableVector<K>, Thawing<K> {}
const IMMUTABLE_METHODS = methodsOf([Thawing]);

/** A mutable vector of kind `K`. */
export interface MVector<K extends KindName = KindName>
  extends ReadableVector<K>,
    WritePrimitives<K>,
    BulkWrites<K>,
    Freezing<K>,
    InPlaceOrder<K>,
    InPlaceOrderBy<K>,
    Heaps<K>,
    Rewrites<K> {}
const MUTABLE_METHODS = methodsOf([BulkWrites, Freezing, InPlaceOrder, InPlaceOrderBy, Heaps, Rewrites]);

/** The class of immutable vectors of kind `K`. */
export interface VectorClass<K extends KindName = KindName>
  extends Construction<K, Vector<K>>,
    Enumeration<K, Vector<K>>,
    Unfolding<K, Vector<K>>,
    Growing<K>,
    ImmutableConstruction<K> {
  readonly name: string;
  readonly prototype: Vector<K>;
  [Symbol.hasInstance](value: unknown): value is Vector<K>;
}
const IMMUTABLE_STATICS = methodsOf([Construction, Enumeration, Unfolding, Growing, ImmutableConstruction]);

/** The class of mutable vectors of kind `K`. */
export interface MVectorClass<K extends KindName = KindName>
  extends Construction<K, MVector<K>>,
    Enumeration<K, MVector<K>>,
    Unfolding<K, MVector<K>>,
    MutableConstruction<K> {
  /** O(n). A vector of `length` zeros. Throws a RangeError past `maxLength`, or if memory runs out. */
  new (length: number): MVector<K>;
  readonly prototype: MVector<K>;
}
const MUTABLE_STATICS = methodsOf([Construction, Enumeration, Unfolding, MutableConstruction]);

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
Object.defineProperties(Readable.prototype, READABLE_METHODS);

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
    Object.defineProperties(Class.prototype, mutable ? MUTABLE_METHODS : IMMUTABLE_METHODS);
    // Bound, so that `rows.map(IntVector.from)` works as `rows.map(Array.from)` would.
    const statics = mutable ? MUTABLE_STATICS : IMMUTABLE_STATICS;
    for (const key in statics) {
      Object.defineProperty(Class, key, {
        value: statics[key].value.bind(Class),
        writable: true,
        configurable: true,
      });
    }
  }
  return { Vector: Immutable as VectorClass<K>, MVector: Mutable as MVectorClass<K> };
}
