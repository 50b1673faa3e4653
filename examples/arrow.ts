/** An Apache Arrow column of doubles as a vector, and back. Other numeric types go the same way. */
import { type Vector as Column, DataType, type Float64, makeVector, Precision } from 'apache-arrow';
import { Float64Vector } from 'unboxed-vector';

/** No copy if the column has one chunk; several are joined into one. Throws if it has nulls or another type. */
export function fromArrow(column: Column<Float64>): Float64Vector {
  if (!DataType.isFloat(column.type) || column.type.precision !== Precision.DOUBLE) {
    throw new TypeError(`the column must be of Float64, but is of ${column.type}`);
  }
  // The bytes under a null are arbitrary, and would pass for values.
  if (column.nullCount > 0) {
    throw new RangeError(`the column must have no nulls, but has ${column.nullCount}: use fromNullableArrow`);
  }
  return Float64Vector.unsafeWrap(column.toArray());
}

/** A copy with NaN for each null, which statistics leave out under `{ nan: 'omit' }`. */
export function fromNullableArrow(column: Column<Float64>): Float64Vector {
  return Float64Vector.generate(column.length, (i) => column.get(i) ?? Number.NaN);
}

/** No copy. */
export function toArrow(vector: Float64Vector): Column<Float64> {
  return makeVector(vector.unsafeView());
}
