/** The point between two elements, against exact arithmetic. */
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Float64Vector, Int32Vector, Int64Vector } from 'unboxed-vector';
import { nearest, scaled } from '../support/exact.js';
import { itForEach, NUMERIC_KINDS } from '../support/kinds.js';
import { sorted } from '../support/model.js';
import { forAll } from '../support/property.js';

const SCALE = 1074n;

const abs = (x) => (x < 0n ? -x : x);

/** How far `found` is from the true point, in halves of the gap between doubles there, as a fraction. */
function errorOf(found, low, high, p) {
  const truth = (scaled(low) << SCALE) + (scaled(high) - scaled(low)) * scaled(p);
  const gap = 1n << BigInt(Math.max((abs(truth) >> SCALE).toString(2).length - 53, 0));
  return [2n * abs((scaled(found) << SCALE) - truth), gap << SCALE];
}

/** Finite elements, many of them within a few steps of 0, 2^53, 2^63 or the end of the range. */
function operands({ element, isFloat, min, max, greatest, of, name }) {
  const steps = fc.integer({ min: -9, max: 9 });
  const signed = (...anchors) => fc.constantFrom(...anchors.flatMap((x) => [x, -x]));
  if (!isFloat) {
    const near = fc
      .tuple(signed(0n, 2n ** 53n, 2n ** 63n, BigInt(max)), steps)
      .map(([x, k]) => x + BigInt(k));
    return fc.oneof(element, near.filter((x) => x >= min && x <= max).map(of));
  }
  const [round, epsilon] = name === 'Float32' ? [Math.fround, 2 ** -23] : [Number, 2 ** -52];
  const near = fc
    .tuple(signed(2 ** -1022, 1, 2 ** 53, 2 ** 63, greatest), steps)
    .map(([x, k]) => round(x * (1 + k * epsilon)));
  return fc.oneof(element, near).filter(Number.isFinite);
}

const pairsOf = (kind) =>
  fc.array(
    fc.tuple(operands(kind), operands(kind)).map((xs) => sorted(xs)),
    { minLength: 20 },
  );

/** Positions within rounding error of the far end are taken for it. */
const fraction = fc.oneof(
  fc.double({ min: 0, max: 1 - 2 ** -49, noNaN: true }),
  fc.nat(99).map((percent) => percent / 100),
  fc.integer({ min: 1, max: 49 }).map((bits) => 1 - 2 ** -bits),
);

describe('the point between two elements', () => {
  itForEach(NUMERIC_KINDS, 'is, halfway, their correctly rounded mean', (kind) => {
    forAll(pairsOf(kind), (pairs) => {
      for (const [low, high] of pairs) {
        const v = kind.Vector.of(high, low);
        const median = v.median();
        assert.ok(median === nearest(scaled(low) + scaled(high), 2n << SCALE), `${low}, ${high}`);
        assert.equal(v.quantile(0.3, { method: 'midpoint' }), median);
        assert.equal(v.median({ weights: Float64Array.of(0.1, 0.1) }), median);
      }
    });
  });

  itForEach(NUMERIC_KINDS, 'is elsewhere within two units in the last place', (kind) => {
    forAll(pairsOf(kind), fraction, (pairs, given) => {
      for (const [low, high] of pairs) {
        // Where the result is nearest zero, cancellation would show most.
        const atZero = Number(low) / (Number(low) - Number(high));
        for (const p of atZero > 0 && atZero < 0.99 ? [given, atZero] : [given]) {
          const [error, halfGap] = errorOf(kind.Vector.of(low, high).quantile(p), low, high, p);
          assert.ok(error <= 4n * halfGap, `${low}, ${high} at ${p}`);
        }
      }
    });
  });

  itForEach(NUMERIC_KINDS, 'is the same in JavaScript as in the core', (kind) => {
    const elements = fc.array(fc.oneof(operands(kind), kind.element), { minLength: 1, maxLength: 40 });
    forAll(elements, fc.array(fraction, { minLength: 20 }), (xs, ps) => {
      const v = kind.Vector.from(xs);
      const all = [...ps, 1, ...xs.map((_, i) => i / Math.max(xs.length - 1, 1))];
      // Any option sends a call to the core.
      assert.deepEqual(v.quantiles(all), v.quantiles(all, { method: 'linear' }));
    });
  });

  /** For each method that interpolates, `[a, b, d]` such that its position is `((d * n + a) * p + b) / d`. */
  const POSITIONS = {
    linear: [-1n, 0n, 1n],
    interpolated_inverted_cdf: [0n, -1n, 1n],
    hazen: [0n, -1n, 2n],
    weibull: [1n, -1n, 1n],
    median_unbiased: [1n, -2n, 3n],
    normal_unbiased: [2n, -5n, 8n],
  };

  for (const [method, [a, b, d]] of Object.entries(POSITIONS)) {
    it(`is within two units of the exact ${method} quantile, at any rank`, () => {
      const count = fc.oneof(fc.integer({ min: 2, max: 16 }), fc.integer({ min: 2, max: 2000 }));
      const size = fc.double({ min: 1e-6, max: 1e9, noNaN: true });
      const end = fc.tuple(size, fc.boolean()).map(([x, isNegative]) => (isNegative ? -x : x));
      forAll(count, fraction, end, end, (n, p, x, y) => {
        const [low, high] = sorted([x, y]);
        const unit = d << SCALE;
        const position = (d * BigInt(n) + a) * scaled(p) + (b << SCALE);
        const [rank, rest] = [Number(position / unit), position % unit];
        const pastHalf = (2n * rest) % unit;
        const isSnapped = [pastHalf, unit - pastHalf].some((gap) => gap << 48n < unit * BigInt(n));
        if (position < 0n || rank >= n - 1 || isSnapped) return;

        const v = Float64Vector.generate(n, (i) => (i <= rank ? low : high));
        const found = v.quantile(p, method === 'linear' ? undefined : { method });
        const exact = nearest(scaled(low) * unit + (scaled(high) - scaled(low)) * rest, unit << SCALE);
        const [foundBits, exactBits] = new BigInt64Array(Float64Array.of(found, exact).buffer);
        assert.ok(abs(foundBits - exactBits) <= 2n, `${found} for ${exact}`);
      });
    });
  }

  it('does not round the position first', () => {
    const outlier = Float64Vector.generate(100, (i) => (i === 0 ? 1001 : 1));
    // The double nearest 0.99 is a little less than that.
    assert.equal(outlier.quantile(0.99), 10.99999999999912);
    assert.deepEqual(outlier.rows(100).quantile(0.99).toArray(), [10.99999999999912]);
    assert.equal(outlier.rolling(100).quantile(0.99).last(), 10.99999999999912);
    assert.equal(Float64Vector.of(15, 20, 35, 40, 50).quantile(0.4, { method: 'weibull' }), 26);
  });

  it('takes a position that rounds to halfway for halfway', () => {
    assert.equal(Float64Vector.of(-1, 1, 2, 3, 4, 5).quantile(0.1), 0);
    assert.equal(Float64Vector.of(-1, 1, 2, 3, 4, 5).quantile(0.1, { method: 'linear' }), 0);
  });

  it('is right where other libraries were wrong', () => {
    assert.equal(Float64Vector.of(-5, 1.1).median(), -1.95);
    assert.equal(Float64Vector.of(-1e16, 1e16 + 2).median(), 1);
    assert.equal(Float64Vector.of(-1e16, -1).quantile(1 - 2 ** -50), -1 - 1e16 * 2 ** -50 + 2 ** -50);
    assert.equal(Int32Vector.of(-2e9, 2e9).median(), 0);
    const [low, high] = [-Number.MAX_VALUE, -1.7624934349358412e307];
    assert.equal(Float64Vector.of(low, high).median(), low / 2 + high / 2);
    const stamps = Int64Vector.from([5n, 1n, 3n].map((x) => 1_700_000_000_000_000_000n + x));
    assert.deepEqual(stamps.quantileElements([0.5]).toArray(), [1_700_000_000_000_000_003n]);
  });
});
