import { Float64MVector } from 'unboxed-vector';

export default function sortRow(row: Float64Array): number {
  return Float64MVector.wrap(row).sort().median();
}
