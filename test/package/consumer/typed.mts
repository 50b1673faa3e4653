import {
  Float64Vector,
  IntMVector,
  type IntVector,
  type KindName,
  type ReadableVector,
} from 'unboxed-vector';

function middle<K extends KindName>(vector: ReadableVector<K>) {
  return vector.kthSmallest(vector.length >> 1);
}

const frozen: IntVector = IntMVector.of(5, 1, 3).unsafeFreeze();
const found: number = middle(frozen);
console.log(String(found + frozen.median({ method: 'lower' })));

export function refusedByTheCompiler(): IntVector {
  // @ts-expect-error: an immutable vector cannot be written.
  frozen.write(0, 1);
  // @ts-expect-error: kinds stay apart.
  return Float64Vector.of(1);
}
