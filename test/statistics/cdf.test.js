import assert from 'node:assert/strict';
import fc from 'fast-check';
import {
  BoolVector,
  column,
  Float32Vector,
  Float64Vector,
  Int64Vector,
  IntVector,
  Uint64Vector,
} from 'unboxed-vector';
import { itForEach, NUMERIC_KINDS } from '../support/kinds.js';
import { forAll } from '../support/property.js';

/** JavaScript compares numbers with bigints exactly. */
const model = (xs, x) =>
  xs.some(Number.isNaN) ? Number.NaN : xs.filter((each) => each <= x).length / xs.length;

describe('cdf', () => {
  itForEach(
    NUMERIC_KINDS,
    'is the fraction of the values that are at most x, for a series and its slices',
    (kind) => {
      const anyNumber = fc.oneof(
        fc.double({ noNaN: true }),
        fc.bigInt(-(2n ** 65n), 2n ** 65n),
        fc.integer({ min: -3, max: 3 }),
      );
      const scenes = kind.elements({ maxLength: 30 }).chain((xs) => {
        const own = xs.filter((x) => !Number.isNaN(x)).flatMap((x) => [x, Number(x), Number(x) - 0.5]);
        return fc.tuple(fc.constant(xs), fc.oneof(anyNumber, fc.constantFrom(0, ...own)));
      });
      forAll(
        scenes,
        fc.constantFrom(1, 3, 150),
        fc.constantFrom('omit', 'propagate'),
        ([elements, x], times, nan) => {
          const v = kind.Vector.generate(elements.length * times, (i) => elements[i % elements.length]);
          const where = BoolVector.generate(v.length, (i) => times === 1 || i % 7 > 0);
          const expected = (keeps) =>
            model(
              v
                .toArray()
                .filter((each, i) => keeps(i) && where.read(i) && !(nan === 'omit' && Number.isNaN(each))),
              x,
            );
          const [half, options] = [v.length >> 1, { nan, where }];
          assert.equal(v.cdf(x), model(v.toArray(), x));
          assert.equal(
            column(v.splitAt(half)).cdf(x, options),
            expected(() => true),
          );
          assert.deepEqual(v.segments([0, 0, half, v.length]).cdf(x, options).toArray(), [
            Number.NaN,
            expected((i) => i < half),
            expected((i) => i >= half),
          ]);
          const groups = v.byKey(Array.from(v, (_, i) => i % 3));
          assert.deepEqual(
            groups.cdf(x, options).toArray(),
            groups.keys.map((key) => expected((i) => i % 3 === key)),
          );
        },
      );
    },
  );

  it('compares exactly, and takes the two zeros as equal', () => {
    assert.equal(IntVector.of(4, 2, 4, 2, 9).cdf(4), 0.8);
    assert.equal(Float64Vector.of(0, -0, 1, -1).cdf(-0), 0.75);
    assert.equal(Float32Vector.of(0.1).cdf(0.1), 0);
    assert.equal(Int64Vector.of(2n ** 60n, 2n ** 60n + 1n).cdf(2 ** 60), 0.5);
    assert.equal(Uint64Vector.of(2n ** 64n - 1n, 0n).cdf(2n ** 64n - 2n), 0.5);
    const far = Float64Vector.of(-(2 ** 70), 2 ** 70, Number.MAX_VALUE, Infinity);
    assert.deepEqual(
      [-(2n ** 70n) - 1n, 2n ** 70n - 1n, 2n ** 70n, 2n ** 2000n, Infinity].map((x) => far.cdf(x)),
      [0, 0.25, 0.5, 0.75, 1],
    );
  });

  it('refuses an x that is no number, a NaN under raise, and Bool', () => {
    const v = Float64Vector.of(1, Number.NaN);
    for (const series of [v, v.rows(1)]) {
      assert.throws(() => series.cdf(Number.NaN), /^RangeError: cdf: x must be/);
      for (const x of ['1', undefined, [1]]) assert.throws(() => series.cdf(x), /^TypeError: cdf: x must be/);
      assert.throws(() => series.cdf(1, { nan: 'raise' }), /^RangeError: cdf: .* holds 1$/);
    }
    assert.throws(() => BoolVector.of(true).rows(1).cdf(1), /^TypeError.*numeric kind/);
  });
});
