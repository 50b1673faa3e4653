/** Memory as it crosses to the back end. */

/** A typed array of any type, as code that only moves elements sees it. */
export interface Cells extends ArrayBufferView {
  readonly length: number;
  readonly BYTES_PER_ELEMENT: number;
  [index: number]: unknown;
  at(index: number): unknown;
  set(source: Cells, offset?: number): void;
  subarray(start?: number, end?: number): Cells;
}

export interface CellsConstructor {
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): Cells;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Cells;
}

/**
 * The input of a call that only reads: cells, or a list of chunks. The list holds a mask of bytes or null, whether to leave
 * NaN out, and then for each chunk its cells, its bitmap or null, and its offset in that.
 */
export type NativeColumn = Cells | (Cells | boolean | number | null)[];

/** How the native core reads an element. The values are those of `Type` in native/base/span.h. */
export const NativeType = {
  Int8: 0,
  Uint8: 1,
  Int16: 2,
  Uint16: 3,
  Int32: 4,
  Uint32: 5,
  Float32: 6,
  Int64: 7,
  Uint64: 8,
  Float64: 9,
} as const;
export type NativeType = (typeof NativeType)[keyof typeof NativeType];
