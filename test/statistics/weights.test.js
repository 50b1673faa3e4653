/** Order statistics of columns: with nulls, masks, counts and weights. */
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { BoolVector, column, Float64Vector, Int32Vector, Int64Vector, IntVector } from 'unboxed-vector';
import { addon, IS_WASM } from '../support/addon.js';
import { assertHolds, assertRefused, detach } from '../support/assertions.js';
import { PATTERNS, vectorOf } from '../support/inputs.js';
import { itForEach, KIND, NUMERIC_KINDS } from '../support/kinds.js';
import { sorted } from '../support/model.js';
import { forAll, forAllAsync } from '../support/property.js';
import { chunksOfRows, method, probabilities, rowsOf } from '../support/quantiles.js';

const nan = fc.constantFrom('omit', 'propagate');
const picking = fc.constantFrom('inverted_cdf', 'closest_observation', 'lower', 'higher', 'nearest');

/** The column of `rows`, its mask and counts, and plain vectors of what is left: once each, and repeated. */
function sceneOf(kind, rows) {
  const left = rows.filter(({ isNull, isMasked }) => !isNull && !isMasked);
  return {
    data: column(chunksOfRows(kind, rows)),
    where: BoolVector.from(rows.map(({ isMasked }) => !isMasked)),
    counts: IntVector.from(rows.map(({ count }) => count)),
    once: kind.Vector.from(left.map(({ x }) => x)),
    repeated: kind.Vector.from(left.flatMap(({ x, count }) => Array(count).fill(x))),
  };
}

describe('order statistics of a column', () => {
  itForEach(NUMERIC_KINDS, 'are those of what is not left out', (kind) =>
    forAllAsync(rowsOf(kind), probabilities, method, nan, async (rows, ps, method, nan) => {
      const { data, where, once } = sceneOf(kind, rows);
      const expected = once.quantiles(ps, { method, nan });
      assert.deepEqual(data.quantiles(ps, { method, nan, where }), expected);
      assert.deepEqual(await data.quantilesAsync(ps, { method, nan, where }), expected);
      assert.equal(data.mad({ nan, where }), once.mad({ nan }));
      const inOrder = sorted(once.toArray().filter((x) => nan !== 'omit' || !Number.isNaN(x)));
      for (const [k, x] of inOrder.entries()) assert.equal(data.kthSmallest(k, { nan, where }), x);
      for (const [k, x] of sorted(inOrder, true).entries())
        assert.equal(data.kthSmallest(k, { nan, where, descending: true }), x);
      assertRefused(() => data.kthSmallest(inOrder.length, { nan, where }), RangeError, 'k must be');
    }),
  );

  itForEach(NUMERIC_KINDS, 'with counts are those of the repeated values', (kind) =>
    forAllAsync(rowsOf(kind), probabilities, method, nan, async (rows, ps, method, nan) => {
      const { data, where, counts, repeated } = sceneOf(kind, rows);
      const expected = repeated.quantiles(ps, { method, nan });
      assert.deepEqual(data.quantiles(ps, { method, nan, where, counts }), expected);
      assert.deepEqual(await data.quantilesAsync(ps, { method, nan, where, counts }), expected);
    }),
  );

  itForEach(NUMERIC_KINDS, 'with weights are those of counts, at any scale', (kind) => {
    const scale = fc.constantFrom(1, 0.1, 1 / 3, 1e307, Number.MIN_VALUE);
    const ps = [0, 0.1, 0.25, 1 / 3, 0.5, 0.7, 0.99, 1];
    forAll(rowsOf(kind), scale, fc.constantFrom(undefined, 'inverted_cdf'), (rows, scale, method) => {
      const { data, where, repeated } = sceneOf(kind, rows);
      const weights = Float64Array.from(rows, ({ count }) => count * scale);
      assert.deepEqual(
        data.quantiles(ps, { method, nan: 'omit', where, weights }),
        repeated.quantiles(ps, { method: method ?? 'averaged_inverted_cdf', nan: 'omit' }),
      );
    });
  });

  itForEach(
    [KIND.Int16, KIND.Uint32, KIND.Float32, KIND.Int64, KIND.Float64],
    'are right for few and for many percentiles of a long one',
    (kind) => {
      const n = 100_003;
      const ps = Array.from({ length: 101 }, (_, i) => i / 100);
      const where = BoolVector.generate(n, (i) => i % 7 > 0);
      for (const pattern of PATTERNS) {
        const v = vectorOf(kind, pattern, n);
        if (kind.isFloat) for (let i = 0; i < n; i += 50) v.write(i, NaN);
        for (const options of [{ nan: 'omit' }, { nan: 'omit', where }]) {
          const inOrder = v.bottomK(n, options);
          const expected = ps.map((_, i) => inOrder.read(Math.floor(((inOrder.length - 1) * i) / 100)));
          for (const step of [1, 10, 25]) {
            const some = (list) => list.filter((_, i) => i % step === 0);
            assertHolds(v.quantileElements(some(ps), { ...options, method: 'lower' }), some(expected));
          }
        }
      }
    },
  );

  itForEach([KIND.Int16, KIND.Float32, KIND.Float64], 'with counts of 0 are right for a long one', (kind) => {
    const n = 50_003;
    const ps = [0, 0.1, 0.5, 0.99, 1];
    // Some blocks have no count of 0, and some have no other. NaNs come with and without a count.
    const counts = Uint8Array.from(
      { length: n },
      (_, i) => [1 + (i % 3), i % 3, 0][Math.floor(i / 5000) % 3],
    );
    const mask = BoolVector.generate(n, (i) => i < 20_000 || i % 7 > 0);
    for (const pattern of PATTERNS) {
      const v = vectorOf(kind, pattern, n);
      if (kind.isFloat) for (let i = 30_000; i < n; i += 50) v.write(i, NaN);
      for (const where of [undefined, mask]) {
        const copiesOf = (x, i) => Array(where?.read(i) === false ? 0 : counts[i]).fill(x);
        const repeated = kind.Vector.from(v.toArray().flatMap(copiesOf));
        for (const nan of ['omit', 'propagate'])
          assert.deepEqual(v.quantiles(ps, { nan, where, counts }), repeated.quantiles(ps, { nan }));
      }
    }
  });

  it('are the same across the slices of an async copy', async () => {
    const n = 200_003;
    const values = vectorOf(KIND.Int16, 'random', n).unsafeFreeze();
    const validity = vectorOf(KIND.Uint8, 'random', n).view();
    const data = column([values.take(77), { values: values.drop(77), validity, offset: 13 }]);
    const options = {
      where: BoolVector.generate(n, (i) => i % 3 > 0),
      counts: IntVector.generate(n, (i) => i % 5),
    };
    for (const series of [data, values]) {
      assert.deepEqual(
        await series.quantilesAsync([0.1, 0.5], options),
        series.quantiles([0.1, 0.5], options),
      );
    }
  });

  it('give the right values where other libraries were wrong', () => {
    const gappy = column({ values: Float64Array.of(9, NaN, 0, 1, 5), validity: Uint8Array.of(0b11011) });
    assert.equal(gappy.median({ nan: 'omit' }), 5);
    assert.deepEqual(
      IntVector.of(-5, 3, 7, 99).quantiles([0, 1], { weights: IntVector.of(0, 2, 1, 0) }),
      [3, 7],
    );
    const counts = Uint8Array.of(3, 1, 1, 1);
    assert.deepEqual(IntVector.of(10, 20, 30, 40).quantiles([0.5, 0.75], { counts }), [15, 27.5]);
    assert.equal(Float64Vector.of(NaN, 4).median({ weights: Float32Array.of(0, 1), nan: 'raise' }), 4);
    assert.equal(Float64Vector.of(3, 4).median({ weights: new Float64Array(2) }), NaN);
    assert.equal(IntVector.of(1, 2).median({ counts: Float64Array.of(2 ** 52, 2 ** 52 - 1) }), 1);
  });

  it('refuse bad weights, naming the argument and the position', async () => {
    const v = Float64Vector.generate(30_000, Math.sin);
    const ones = () => new Float64Array(v.length).fill(1);
    for (const bad of [-1, Infinity, NaN]) {
      const weights = ones().with(20_001, bad);
      const message = new RegExp(`weights at position 20001 must be .*, got ${bad}`);
      assertRefused(() => v.median({ weights }), RangeError, message);
      await assert.rejects(v.quantilesAsync([0.5], { weights }), { name: 'RangeError', message });
    }
    assertRefused(() => v.median({ counts: ones().with(7, 1.5) }), RangeError, 'counts at position 7');
    assertRefused(() => v.median({ counts: ones().fill(2 ** 50) }), RangeError, 'the sum of counts');
    assertRefused(() => v.median({ counts: ones().subarray(1) }), RangeError, 'the length of counts');
    assertRefused(() => v.median({ counts: ones(), weights: ones() }), TypeError, 'not both');
    assertRefused(() => v.median({ weights: ones(), method: 'linear' }), RangeError, 'method for weights');
    assertRefused(() => v.median({ weights: 1 }), TypeError, 'weights must be a vector');
    assertRefused(
      () => v.median({ weights: [...ones()].with(1, {}) }),
      TypeError,
      /row 1 of weights must be a number/,
    );
    assertRefused(() => v.median({ weights: new Array(2e8) }), RangeError, /the length of weights/);
    assertRefused(() => v.median({ weights: BoolVector.replicate(v.length, true) }), TypeError, 'where');
    const gone = ones();
    detach(gone);
    assertRefused(() => v.median({ weights: gone }), TypeError, 'weights was detached');
  });

  it('may be plain arrays', async () => {
    const v = Float64Vector.of(10, 20, 30, 40);
    assert.deepEqual(v.quantiles([0.5, 0.75], { counts: [3, 1, 1, 1] }), [15, 27.5]);
    assert.deepEqual(await v.quantilesAsync([0, 1], { weights: [0, 2, 1, 0] }), [20, 30]);
    assert.deepEqual(
      v
        .rows(2)
        .median({ weights: [0, 2, 1, 0] })
        .toArray(),
      [20, 30],
    );
  });

  it('take scratch of under 15% of ten million masked or weighted elements', () => {
    const n = 1e7;
    const [where, weights] = [BoolVector.generate(n, (i) => i % 10 > 0), vectorOf(KIND.Uint8, 'random', n)];
    for (const kind of [KIND.Int32, KIND.Float64]) {
      const v = vectorOf(kind, 'random', n);
      for (const options of [{ where }, { weights }]) {
        // A rare second pass counts twice, although the first has been freed.
        const scratch = [0.5, 0.4].map((p) => {
          const before = addon.scratchBytes();
          v.quantile(p, options);
          return addon.scratchBytes() - before;
        });
        // WebAssembly copies the weights in.
        const least = Math.min(...scratch) - (IS_WASM && options.weights ? n : 0);
        assert.ok(least > 0 && least < 0.15 * n * kind.width, `${kind.name}: ${scratch}`);
      }
    }
  });
});

describe('quantileElements', () => {
  itForEach(NUMERIC_KINDS, 'picks the elements whose ranks the method gives', (kind) => {
    forAll(kind.elements({ minLength: 1 }), probabilities, picking, (given, ps, method) => {
      const xs = [...given, kind.of(1)];
      const inOrder = sorted(xs.filter((x) => !Number.isNaN(x)));
      const ranks = IntVector.enumFromN(0, inOrder.length).quantiles(ps, { method });
      const found = kind.MVector.from(xs).quantileElements(ps, { method, nan: 'omit' });
      assertHolds(
        found,
        ranks.map((rank) => inOrder[rank]),
        kind.Vector,
      );
    });
  });

  it('takes weights, and inverts the CDF by default', () => {
    assertHolds(IntVector.of(1, 2, 3, 4).quantileElements([0.5]), [2]);
    assertHolds(IntVector.of(1, 2, 3).quantileElements([0.5], { weights: Float64Array.of(1, 1, 9) }), [3]);
  });

  it('gives NaN where there is no answer, or says that the kind cannot', () => {
    assertHolds(Float64Vector.of(1, NaN).quantileElements([0, 1]), [NaN, NaN]);
    assertHolds(Float64Vector.of().quantileElements([0]), [NaN]);
    assertHolds(IntVector.of().quantileElements([]), []);
    assertRefused(() => IntVector.of().quantileElements([0]), RangeError, 'no element');
    assertRefused(() => Float64Vector.of(NaN).quantileElements([0], { nan: 'raise' }), RangeError, 'NaN');
    assertRefused(() => IntVector.of(1).quantileElements([0], { method: 'linear' }), RangeError, 'method');
  });
});

describe('a thousand weighted quantiles', () => {
  it('equal the single calls, of a vector and of its groups', () => {
    const v = Float64Vector.generate(3000, (i) => (i * 7919) % 1013);
    const ps = Array.from({ length: 1001 }, (_, i) => i / 1000);
    const keys = Int32Array.from({ length: v.length }, (_, i) => i % 2);
    const weights = Float64Array.from({ length: v.length }, (_, i) => (i % 5) / 10);
    const where = Array.from(keys, (key) => key === 0);
    const singles = ps.map((p) => v.quantile(p, { weights, where }));
    assert.deepEqual(v.quantiles(ps, { weights, where }), singles);
    assert.deepEqual(
      v
        .byKey(keys)
        .quantiles(ps, { weights })
        .map((each) => each.head()),
      singles,
    );
  });
});

describe('mad', () => {
  const medianOfDeviations = (v) => {
    const median = v.median();
    return v.mapTo(Float64Vector, (x) => Math.abs(Number(x) - median)).median();
  };

  itForEach(NUMERIC_KINDS, 'is the median of the deviations from the median', (kind) => {
    forAll(fc.array(fc.nat(127).map(kind.of), { maxLength: 400, size: 'max' }), (xs) => {
      assert.equal(kind.Vector.from(xs).mad(), medianOfDeviations(kind.Vector.from(xs)));
    });
  });

  it('is that on long input too', () => {
    for (const kind of [KIND.Int32, KIND.Float32, KIND.Float64]) {
      const v = vectorOf(kind, 'random', 100_000);
      assert.equal(v.mad(), medianOfDeviations(v));
    }
  });

  it('keeps the differences of large integers, and does not overflow', () => {
    assert.equal(Int64Vector.from([1n, 2n, 4n, 7n, 9n].map((x) => 2n ** 62n + x)).mad(), 3);
    assert.equal(Int32Vector.of(-2e9, 2e9).mad(), 2e9);
    assert.equal(Float64Vector.of(-1.7e308, 1.7e308, 1.6e308).mad(), 1.7e308 - 1.6e308);
    assert.equal(Float64Vector.of(1, 2, Infinity).mad(), 1);
    assert.equal(Float64Vector.of(1, Infinity, Infinity).mad(), NaN);
  });

  it('follows nan, and refuses weights', () => {
    const v = Float64Vector.of(1, NaN, 4);
    assert.deepEqual([v.mad(), v.mad({ nan: 'omit' })], [NaN, 1.5]);
    assertRefused(() => v.mad({ nan: 'raise' }), RangeError, 'NaN');
    assertRefused(() => v.mad({ weights: new Float64Array(3) }), TypeError, 'weights');
    assertRefused(() => v.mad({ method: 'lower' }), TypeError, 'each option must be one of nan, where');
  });
});
