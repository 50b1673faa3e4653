import assert from 'node:assert/strict';
import fc from 'fast-check';
import { IntMVector } from 'unboxed-vector';
import { addressOf } from '../support/addon.js';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { itForEach, KINDS } from '../support/kinds.js';
import { forAll } from '../support/property.js';

const position = fc.oneof(
  fc.integer({ min: -25, max: 25 }),
  fc.constantFrom(Infinity, -Infinity, 2 ** 32 + 1),
);
const loosePosition = fc.oneof(position, fc.constantFrom(undefined, null, NaN, 1.5, -1.5, -0.5, '2'));

describe('slices', () => {
  itForEach(
    KINDS,
    'sliceN is a view of a length from a start, both in range',
    ({ Vector, MVector, elements, width }) => {
      forAll(fc.constantFrom(Vector, MVector), elements(), fc.nat(), fc.nat(), (Class, xs, a, b) => {
        const start = a % (xs.length + 1);
        const length = b % (xs.length - start + 1);
        const v = Class.from(xs);
        const slice = v.sliceN(start, length);
        assert.notEqual(slice, v);
        assertHolds(slice, xs.slice(start, start + length), Class);
        assertRefused(() => v.sliceN(start, xs.length - start + 1), RangeError);
        assertRefused(() => v.sliceN(xs.length - length + 1, length), RangeError);
        if (length > 0) assert.equal(addressOf(slice) - addressOf(v), BigInt(start * width));
      });
    },
  );

  itForEach(KINDS, 'subarray is that of typed arrays', ({ Vector, elements }) => {
    forAll(elements({ maxLength: 20 }), loosePosition, loosePosition, (xs, start, end) => {
      assertHolds(Vector.from(xs).subarray(start, end), xs.slice(start, end), Vector);
    });
  });

  itForEach(KINDS, 'take, drop and splitAt clamp', ({ MVector, elements }) => {
    forAll(elements({ maxLength: 20 }), position, (xs, n) => {
      const v = MVector.from(xs);
      const halves = [xs.slice(0, Math.max(n, 0)), xs.slice(Math.max(n, 0))];
      for (const parts of [[v.take(n), v.drop(n)], v.splitAt(n)]) {
        assertHolds(parts[0], halves[0], MVector);
        assertHolds(parts[1], halves[1], MVector);
      }
    });
  });

  it('every slice writes through, and has a handle of its own even if it is the whole', () => {
    const slicers = [(v) => v.sliceN(0, 1), (v) => v.subarray(), (v) => v.take(9), (v) => v.drop(0)];
    for (const slicer of [...slicers, (v) => v.splitAt(1)[0]]) {
      const v = IntMVector.of(1);
      slicer(v).fill(2).unsafeFreeze();
      assertHolds(v, [2]);
    }
  });

  it('there is no slice, whose two meanings would mislead', () =>
    assert.throws(() => IntMVector.of().slice(), /^TypeError: slice: .*subarray.*sliceN/));
});
