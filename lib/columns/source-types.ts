/** The types of what the reader takes, and of the kind that it makes of each. */

import type { KindName, NumericKindName, StorageOf } from '../storage/elements.js';
import type { Value } from './values.js';

type Ours = { readonly kind: { readonly name: KindName }; readonly length: number };
type Plain = Ours | StorageOf<KindName> | Uint8ClampedArray;

/** Values with a bitmap of nulls, laid out as in Apache Arrow. */
export interface NullableChunk {
  /** A vector or a typed array. */
  values: Plain;
  /** A clear bit marks a null, counting from the low end of each byte. Without it, no value is null. */
  validity?: Uint8Array | null | undefined;
  /** The bit of `validity` that belongs to `values[0]`; 0 by default. */
  offset?: number | undefined;
}

/** A column of apache-arrow or of flechette. */
export type ArrowColumn = { readonly type: { readonly typeId: number }; readonly length: number };

/** One of `Typed`, an Arrow column, an iterable of values `V`, or an array of chunks that are any of those. */
export type SourceOf<Typed, V> =
  | Typed
  | ArrowColumn
  | (Iterable<V | null | undefined> & object)
  | readonly (Typed | ArrowColumn | readonly (V | null | undefined)[])[];

/** A vector, typed array, `NullableChunk`, column, Arrow column or iterable of values; or an array of such chunks. */
export type ColumnSource = SourceOf<Plain | NullableChunk, Value>;

/** Booleans in any form that `column` takes. A null counts as false. */
export type Mask = SourceOf<{ readonly kind: { readonly name: 'Bool' }; readonly length: number }, boolean>;

/** The kind of a column of values of type `V`. */
export type KindOfValue<V> = unknown extends V
  ? NumericKindName
  : [NonNullable<V>] extends [number | string | Date]
    ? 'Float64'
    : [NonNullable<V>] extends [boolean]
      ? 'Bool'
      : [NonNullable<V>] extends [bigint]
        ? 'Int64'
        : 'Float64' | 'Int64';

/** In the types of apache-arrow, 1 is Null, 6 Bool, 7 Decimal and -10 Float16. */
type KindOfArrow<Type> = Type extends { readonly typeId: infer Id; readonly TArray: infer Values }
  ? unknown extends Values
    ? NumericKindName
    : [Id] extends [6]
      ? 'Bool'
      : [Id] extends [1 | 7 | -10]
        ? 'Float64'
        : KindOfSource<Values>
  : NumericKindName;

/** The kind of the column that is made from a source of type `S`. */
export type KindOfSource<S> = unknown extends S
  ? NumericKindName
  : S extends { readonly kind: { readonly name: infer K extends KindName } }
    ? K
    : S extends Uint8ClampedArray
      ? 'Uint8'
      : S extends ArrayBufferView
        ? { [K in NumericKindName]: S extends StorageOf<K> ? K : never }[Exclude<NumericKindName, 'Int'>]
        : S extends ArrowColumn
          ? KindOfArrow<S['type']>
          : S extends Iterable<infer Item>
            ? [Item] extends [Value]
              ? KindOfValue<Item>
              : KindOfSource<Item>
            : S extends { readonly values: infer Values }
              ? KindOfSource<Values>
              : NumericKindName;
