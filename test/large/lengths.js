/** `npm run test:large`: needs about 13 GB of memory. */
import assert from 'node:assert/strict';
import { Int8MVector, Int32MVector, IntMVector, Uint8MVector, Uint32Vector } from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';

describe('lengths and indices past 2^31', () => {
  afterEach(() => globalThis.gc());

  for (const [MVector, n] of [
    [Int8MVector, 2 ** 32 - 1],
    [Int32MVector, 2 ** 31 + 1000],
  ]) {
    it(`${MVector.name} of ${n} elements`, () => {
      const v = MVector.replicate(n, 1);
      const [low, high] = [2 ** 31 + 5, n - 1];
      v.write(low, 9);
      v.unsafeWrite(high, -3);
      v.swap(low, high);
      assert.deepEqual([v.length, v.read(low), v.unsafeRead(high), v.at(-1)], [n, -3, 9, 9]);
      assertRefused(() => v.read(n), RangeError);
      assertHolds(v.sliceN(low - 1, 3), [1, -3, 1]);
      assertHolds(v.backpermute(Uint32Vector.replicate(100, low)), Array(100).fill(-3));

      assert.deepEqual([v.minIndex(), v.maxIndex(), v.sum()], [low, high, n + 4]);
      assert.deepEqual([v.kthSmallest(n - 1), ...v.quantiles([0, 0.75, 1])], [9, -3, 1, 9]);
      assertHolds(v.topKIndices(2), [high, 0]);
      assertHolds(v.bottomKIndices(2), [low, 0]);

      assert.equal(v.reverse().read(n - 1 - low), -3);
      v.drop(n - 500).fill(0);
      assert.equal(v.select(n - 2), 1);
      assert.equal(v.read(n - 1), 9);
      v.sort({ descending: true });
      assertHolds(v.backpermute([0, 1, n - 502, n - 501, n - 2, n - 1]), [9, 1, 1, 0, 0, -3]);
    });
  }

  it('Int, whose halves lie past 2^31, up to its maxLength', () => {
    // Pages that are never touched cost nothing.
    const v = new IntMVector(2 ** 31 - 1);
    v.write(v.length - 1, -(2 ** 40));
    v.swap(v.length - 1, 2 ** 30 + 1);
    assertHolds(v.sliceN(2 ** 30, 3), [0, -(2 ** 40), 0]);
    assertRefused(() => v.unsafeCast(Uint8MVector), RangeError, 'length');
  });
});
