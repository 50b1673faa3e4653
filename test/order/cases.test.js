/** Small inputs that similar libraries got wrong: alone, and buried in inputs long enough for each kernel. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Float64MVector, Int32MVector, IntMVector } from 'unboxed-vector';
import { assertHolds, assertRefused, assertSameBits, detach } from '../support/assertions.js';
import { shuffle } from '../support/inputs.js';
import { FLOAT_KINDS, itForEach, NUMERIC_KINDS } from '../support/kinds.js';
import { range } from '../support/model.js';

for (const pad of [0, 40, 20_000]) {
  /** `xs`, in their order, scattered among `pad` copies of each of `fillers`. */
  const bury = (Class, xs, ...fillers) => {
    const slots = shuffle([...xs.map(() => -1), ...fillers.flatMap((_, i) => Array(pad).fill(i))]);
    const rest = xs.values();
    return Class.from(slots.map((slot) => (slot < 0 ? rest.next().value : fillers[slot])));
  };
  const floats = (xs, ...fillers) => bury(Float64MVector, xs, ...fillers);

  describe(`known faults, among ${pad} other elements either side`, () => {
    it('select refuses a rank outside the vector, and moves nothing', () => {
      const v = bury(Int32MVector, [7, 5, 6], 0, 9);
      const before = v.toTypedArray();
      for (const k of [-1, v.length, 1.5]) assertRefused(() => v.select(k), RangeError);
      assertSameBits(v.view(), before);
    });

    it('quantile refuses a missing or NaN p', () => {
      const v = floats([8, 4], 0, 9);
      assertRefused(() => v.quantile(), TypeError);
      assertRefused(() => v.quantile(NaN), RangeError);
    });

    it('quantiles come in the order asked', () => {
      const v = floats([50, 10, 40, 20, 30], 0, 99);
      const ps = [3, 1, 2].map((rank) => (pad + rank) / (v.length - 1));
      assert.deepEqual(v.quantiles(ps), [40, 20, 30]);
      for (const [i, p] of ps.entries()) assert.equal(v.quantile(p), [40, 20, 30][i]);
    });

    itForEach(FLOAT_KINDS, 'select puts NaN after Infinity, and loses neither', ({ MVector }) => {
      const v = bury(MVector, [NaN, 3, Infinity, 1, NaN, 2], 0, NaN);
      const expected = v.toTypedArray().sort();
      assert.deepEqual([v.select(pad + 3), v.select(pad + 4)], [Infinity, NaN]);
      assert.deepEqual([...v.view().sort()], [...expected]);
    });

    itForEach(FLOAT_KINDS, 'sort keeps Infinity, and a lone -0', ({ MVector }) => {
      const infinite = bury(MVector, [Infinity, 2, Infinity, Infinity], 1, Infinity).sort();
      assertHolds(infinite.drop(pad), [2, ...Array(pad + 3).fill(Infinity)]);
      const zeros = bury(MVector, [0, 0, 0, 0, 0, -0, 0, 0, 0], -1, 0).sort();
      assertHolds(zeros.drop(pad), [-0, ...Array(pad + 8).fill(0)]);
    });

    it('partialSort takes a small count, and zero', () => {
      for (const { MVector, of } of NUMERIC_KINDS) {
        const v = bury(MVector, [9, 8, 7, 1, 6], 10);
        const before = v.toTypedArray();
        assertSameBits(v.partialSort(0).view(), before);
        assertHolds(v.partialSort(2).take(2), [1, 6].map(of));
      }
    });

    it('bottomK takes one, and topK more than there are', () => {
      assertHolds(floats([4, 5, 6], 9).bottomK(1), [4]);
      assertHolds(floats([3, 8], 0).topK(pad + 5), [8, 3, ...Array(pad).fill(0)]);
    });

    it('argsort is stable in both directions', () => {
      const v = bury(Int32MVector, [5, 7, 5, 7], 0, 9);
      const places = range(v.length).filter((i) => v.read(i) === 5 || v.read(i) === 7);
      const middleOf = (positions) => Array.from(positions.sliceN(pad, 4), (i) => places.indexOf(i));
      assert.deepEqual(middleOf(v.argsort()), [0, 2, 1, 3]);
      assert.deepEqual(middleOf(v.argsort({ descending: true })), [1, 3, 0, 2]);
    });

    it('interpolation ignores Infinity, does not overflow, and is exact between equals', () => {
      assert.equal(floats([1, 7, Infinity], 0, Infinity).median(), 7);
      assert.equal(bury(Int32MVector, [-2e9, 2e9], -(2 ** 31), 2 ** 31 - 1).median(), 0);
      assert.equal(floats([0.1, 0.1], 0, 1).quantile((pad + 0.2) / (2 * pad + 1)), 0.1);
    });

    it('0.28 of 25 is 7', () => {
      const copies = pad / 20 + 1;
      const v = IntMVector.from(shuffle(range(25 * copies).map((i) => 1 + (i % 25))));
      assert.equal(v.quantile(0.28, { method: 'inverted_cdf' }), 7);
    });

    it('a median propagates or omits NaN', () => {
      const v = floats([4, NaN, NaN, 1, 2], 0, 9);
      assert.deepEqual([v.median(), v.median({ nan: 'omit' })], [NaN, 2]);
    });

    it('the bounds of sliceN do not wrap', () => {
      const v = floats([1, 2, 3], 0);
      assertRefused(() => v.sliceN(2, 2 ** 31 - 1), RangeError);
      assertRefused(() => v.sliceN(2 ** 32 + 1, 1), RangeError);
    });

    it('grow gives an independent vector', () => {
      const v = IntMVector.enumFromN(1, pad + 2);
      const grown = v.grow(2);
      v.fill(9);
      assertHolds(grown, [...range(pad + 3).slice(1), 0, 0]);
    });

    it('a move to the right does not smear', () => {
      const v = IntMVector.enumFromN(1, pad + 5);
      assertRefused(() => v.drop(1).copyFrom(v.take(pad + 4)), RangeError);
      v.drop(1).moveFrom(v.take(pad + 4));
      assertHolds(v, range(pad + 5).with(0, 1));
    });

    it('a transferred buffer has no median', () => {
      const array = floats([3, 1, 2], 0).toTypedArray();
      const v = Float64MVector.wrap(array);
      detach(array);
      assertRefused(() => v.median(), TypeError, 'detached');
    });
  });
}

it('200,000 flight delays, heavy with duplicates, agree with a built-in sort', () => {
  const file = new URL('../../node_modules/vega-datasets/data/flights-200k.json', import.meta.url);
  const delays = JSON.parse(readFileSync(file, 'utf8')).map(({ delay }) => delay);
  const inOrder = Float64Array.from(delays).sort();
  const v = IntMVector.from(delays).unsafeFreeze();
  const ps = [0, 0.5, 0.9, 0.99, 0.999, 1];
  const expected = ps.map((p) => inOrder[Math.floor(p * (delays.length - 1))]);
  assert.equal(v.length, 200_000);
  assert.deepEqual(v.quantiles(ps, { method: 'lower' }), expected);
  assertHolds(v.backpermute(v.topKIndices(10)), [...inOrder.slice(-10).reverse()]);
  assertSameBits(Float64Array.from(v.toSorted()), inOrder);
});
