import assert from 'node:assert/strict';
import fc from 'fast-check';
import { BoolVector, column, Float64MVector, Float64Vector, Int64Vector } from 'unboxed-vector';
import { assertWithinUlps, ExactMoments } from '../support/exact-moments.js';
import { itForEach, NUMERIC_KINDS } from '../support/kinds.js';
import { forAll } from '../support/property.js';

const F = Float64Vector;
const listOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const cycled = (xs, length) => Array.from({ length }, (_, i) => xs[i % xs.length]);

describe('weighted moments', () => {
  itForEach(NUMERIC_KINDS, 'counts give what repeating each element gives', (kind) => {
    forAll(kind.elements({ maxLength: 20 }), listOf(fc.nat(4), 20), fc.nat(2), (elements, all, ddof) => {
      const v = kind.Vector.from(elements);
      const counts = all.slice(0, v.length);
      const repeated = kind.Vector.from(elements.flatMap((x, i) => Array(counts[i]).fill(x)));
      // A mean whose values cancel is only as accurate as a sum in twice the precision.
      const [found, expected] = [v.mean({ counts }), repeated.mean()];
      const noise = F.from(repeated, (x) => Math.abs(Number(x))).mean() * 2 ** -95;
      if (!(Math.abs(found - expected) <= noise)) assertWithinUlps(found, expected, 1, 'the mean');
      for (const name of ['variance', 'standardDeviation'])
        assertWithinUlps(v[name]({ counts, ddof }), repeated[name]({ ddof }), 16, name);
    });
  });

  it('a mean is within 1 unit in the last place and a variance within 16, at any scale and length', () => {
    const values = fc.oneof(
      listOf(fc.double({ min: 1, max: 2, noNaN: true }), 7).chain((xs) =>
        fc.constantFrom(1, 1e-300, 1e-150, 1e150, 8e307).map((scale) => xs.map((x) => x * scale)),
      ),
      listOf(
        fc.nat(3).map((x) => 1e15 + x / 8),
        7,
      ),
      listOf(
        fc.nat(3).map((x) => 2n ** 62n + BigInt(x)),
        7,
      ),
    );
    const scales = fc.constantFrom(0.1, 1e-310, 1e296);
    forAll(
      values,
      listOf(fc.nat(2 ** 31 - 1), 5),
      scales,
      fc.constantFrom(7, 3000),
      (some, few, scale, n) => {
        const [xs, counts] = [cycled(some, n), cycled(few, n)];
        const v = (typeof xs[0] === 'bigint' ? Int64Vector : F).from(xs);
        const weights = counts.map((count) => count * scale);
        assertWithinUlps(v.mean({ weights }), new ExactMoments(xs, weights).mean(), 1, 'the mean');
        assertWithinUlps(v.variance({ counts }), new ExactMoments(xs, counts).variance(), 16, 'the variance');
      },
    );
  });

  it('the mean of equal values is that value, and their variance is 0', () => {
    forAll(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      listOf(fc.integer({ min: 1, max: 2 ** 45 }), 50),
      (x, counts) => {
        const v = F.replicate(50, x);
        assert.ok(v.mean({ weights: counts.map((count) => count / 7) }) === x);
        assert.equal(v.variance({ counts }), 0);
      },
    );
  });

  it('each slice gets what the vector of its values gets', () => {
    const value = fc.oneof(
      { arbitrary: fc.double(), weight: 1 },
      { arbitrary: fc.integer().map((x) => x / 10), weight: 30 },
    );
    const rows = fc.array(fc.tuple(value, fc.nat(3), fc.nat(3), fc.boolean()), { maxLength: 60 });
    forAll(rows, fc.constantFrom('omit', 'propagate'), (table, nan) => {
      const [xs, counts, keys, mask] = [0, 1, 2, 3].map((field) => table.map((row) => row[field]));
      const half = xs.length >> 1;
      const series = column(F.from(xs).splitAt(half));
      const groups = series.byKey(keys);
      const cuts = [
        [groups, groups.keys.map((key) => (_, i) => keys[i] === key)],
        [series.segments([0, half, xs.length]), [(_, i) => i < half, (_, i) => i >= half]],
      ];
      for (const [slices, parts] of cuts) {
        for (const [name, option] of [
          ['mean', 'weights'],
          ['mean', 'counts'],
          ['variance', 'counts'],
          ['standardDeviation', 'counts'],
        ]) {
          const into = new Float64MVector(slices.length);
          slices[name]({ [option]: counts, nan, where: BoolVector.from(mask), into });
          const expected = parts.map((holds) =>
            F.from(xs.filter(holds))[name]({
              [option]: counts.filter(holds),
              nan,
              where: mask.filter(holds),
            }),
          );
          for (const [i, each] of expected.entries()) assertWithinUlps(into.read(i), each, 2, name);
        }
      }
    });
  });

  it('an element of no weight is absent, whatever it is', () => {
    const v = F.of(Number.NaN, Infinity, 1, 4);
    assert.equal(v.mean({ weights: [0, null, 2, 1], nan: 'raise' }), 2);
    assert.equal(v.mean({ weights: [0, 1e-300, 2, 1] }), Infinity);
    assert.equal(v.mean({ weights: [0, 0, 0, 0] }), Number.NaN);
    assert.equal(v.variance({ counts: [0, 0, 0, 1] }), Number.NaN);
  });

  it('refuses what quantiles refuse', () => {
    const v = F.of(1, Number.NaN);
    for (const series of [v, v.rows(2), v.byKey([0, 0])]) {
      assert.throws(() => series.mean({ weights: [1, -1] }), /^RangeError: mean: .*weights at position 1/);
      assert.throws(
        () => series.variance({ counts: [0.5, 1] }),
        /^RangeError: variance: .*counts at position 0/,
      );
      assert.throws(
        () => series.mean({ counts: [2 ** 52, 2 ** 52] }),
        /^RangeError: mean: the sum of counts/,
      );
      assert.throws(() => series.mean({ weights: [1] }), /^RangeError: mean: the length of weights/);
      assert.throws(() => series.mean({ weights: [1, 1], nan: 'raise' }), /^RangeError: mean: .* holds 1$/);
      assert.throws(() => series.mean({ weights: [1, 1], counts: [1, 1] }), /^TypeError.*not both/);
      assert.throws(() => series.variance({ weights: [1, 1] }), /^TypeError: variance: each option/);
    }
    assert.throws(() => v.rolling(2).mean({ weights: [1, 1] }), /^TypeError: mean: each option/);
  });
});
