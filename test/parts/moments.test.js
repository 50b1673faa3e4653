/** The means and variances of every kind of part, against exact arithmetic on bigints. */
import assert from 'node:assert/strict';
import fc from 'fast-check';
import {
  Float32Vector,
  Float64Vector,
  Int64Vector,
  IntVector,
  runtimeInfo,
  setThreads,
} from 'unboxed-vector';
import { assertWithinUlps, ExactMoments } from '../support/exact-moments.js';
import { forAll } from '../support/property.js';

const F = Float64Vector;
const range = (n, begin = 0) => Array.from({ length: n }, (_, i) => begin + i);

/** Numbers from 0 to below 1 that use all 53 bits (Park and Miller's generator). */
function seededRandom(seed) {
  let state = seed;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return () => (next() + next() * 2 ** -31) % 1;
}

/** Each gives element `i` of `n`. All are positive, so nothing cancels in a mean. */
const SHAPES = {
  uniform: (random) => random(),
  'a large mean': (random) => 1e9 + random(),
  'the last bits': (random) => 1e15 + Math.floor(3 * random()) / 8,
  'a step': (_, i, n) => (i < n / 2 ? 0.1 : 0.7),
  'two values': (_, i) => (i % 2 ? 0.1 : 0.7),
  'rare spikes': (random, _, n) => (random() < 3 / n ? 1e3 * random() : 0.3),
  'a trend': (random, i) => 0.1 * i + random(),
  'many magnitudes': (random) => Math.exp(60 * random() - 30),
};

/** Each gives the parts of a vector, where a part has about `size` values, and the positions in part `i`. */
const CUTS = {
  'a vector': (v) => [
    { length: 1, ...Object.fromEntries(STATISTICS.map((name) => [name, () => F.of(v[name]())])) },
    () => range(v.length),
  ],
  rows: (v, size) => [v.take(v.length - (v.length % size)).rows(size), (i) => range(size, i * size)],
  segments: (v, size) => [
    v.segments([1, size, v.length]),
    (i) => (i ? range(v.length - size, size) : range(size - 1, 1)),
  ],
  groups(v, size) {
    const count = Math.floor(v.length / size);
    const keys = Int32Array.from(range(v.length), (i) => i % count);
    return [v.byKey(keys), (key) => range(Math.ceil((v.length - key) / count)).map((i) => key + i * count)];
  },
  rolling: (v, size) => [
    v.rolling(size, { minCount: 1 }),
    (i) => range(Math.min(size, i + 1), Math.max(i + 1 - size, 0)),
  ],
  rollingBy(v, size) {
    const times = Int32Array.from(range(v.length), (i) => 2 * i + (i % 3 === 0));
    const positions = (i) => range(i + 1).filter((j) => times[i] - times[j] < 2 * size);
    return [v.rollingBy(times, 2 * size), positions];
  },
};

const STATISTICS = ['mean', 'variance', 'standardDeviation'];

/** Checks every part if they are few, and otherwise a sample. */
function assertAccurate(v, cut, size, random, samples) {
  const [parts, positionsOf] = CUTS[cut](v, size);
  const [means, variances, deviations] = STATISTICS.map((name) => parts[name]());
  const elements = v.toArray();
  const checked =
    parts.length <= samples
      ? range(parts.length)
      : range(samples).map(() => Math.floor(random() * parts.length));
  for (const i of checked) {
    const exact = new ExactMoments(positionsOf(i).map((position) => elements[position]));
    assertWithinUlps(means.read(i), exact.mean(), 1, `the mean of part ${i}`);
    assertWithinUlps(variances.read(i), exact.variance(), 16, `the variance of part ${i}`);
    assertWithinUlps(deviations.read(i), Math.sqrt(exact.variance()), 9, `the deviation of part ${i}`);
  }
}

const seeds = fc.integer({ min: 1, max: 2 ** 31 - 2 });
const shapes = fc.constantFrom(...Object.keys(SHAPES));
const sizes = fc.oneof(fc.integer({ min: 2, max: 20 }), fc.integer({ min: 2, max: 700 }));

describe('the moments of parts', () => {
  for (const cut of Object.keys(CUTS)) {
    it(`${cut}: a mean is within 1 unit in the last place, and a variance within 16`, () => {
      const kinds = fc.constantFrom(
        (xs) => xs,
        (xs) => xs,
        (xs) => Float32Vector.from(xs),
        (xs) => Int64Vector.from(xs, (x) => 2n ** 62n + BigInt(Math.round(x * 1000))),
      );
      forAll(shapes, sizes, kinds, seeds, (shape, size, convert, seed) => {
        const [random, n] = [seededRandom(seed), 3 * size + (seed % 300)];
        assertAccurate(convert(F.generate(n, (i) => SHAPES[shape](random, i, n))), cut, size, random, 12);
      });
    });

    it(`${cut}: the error does not grow with the length of a part`, () => {
      for (const shape of ['a step', 'rare spikes', 'a trend']) {
        const [random, n] = [seededRandom(7), 150_000];
        assertAccurate(
          F.generate(n, (i) => SHAPES[shape](random, i, n)),
          cut,
          50_000,
          random,
          2,
        );
      }
    });

    it(`${cut}: the mean of equal values is that value, and their variance is 0`, () => {
      const values = fc.oneof(
        fc.constantFrom(0.1, 1 / 3, Number.MAX_VALUE, Number.MIN_VALUE),
        fc.double({ noNaN: true, noDefaultInfinity: true }),
      );
      forAll(values, sizes, (x, size) => {
        const [parts] = CUTS[cut](F.replicate(3 * size + 50, x), size);
        assert.ok(parts.mean().every((mean) => mean === x));
        // The first part of some cuts has one value.
        assert.ok(parts.variance().every((variance, i) => variance === 0 || (i === 0 && parts.length > 1)));
      });
    });

    it(`${cut}: a mean of nearly equal values lies between them`, () => {
      forAll(fc.double({ min: 1e-300, max: 1e300, noNaN: true }), sizes, seeds, (low, size, seed) => {
        const [random, high] = [seededRandom(seed), low * (1 + 2 ** -52)];
        const [parts] = CUTS[cut](
          F.generate(3 * size + 50, () => (random() < 0.9 ? low : high)),
          size,
        );
        assert.ok(parts.mean().every((mean) => mean >= low && mean <= high));
      });
    });

    it(`${cut}: a standard deviation neither overflows nor underflows with the variance`, () => {
      const v = F.generate(900, (i) => (i * i) % 17);
      for (const size of [3, 200]) {
        const expected = CUTS[cut](v, size)[0].standardDeviation();
        for (const scale of [2 ** 1000, 2 ** 600, 2 ** -600, 2 ** -1000]) {
          const found = CUTS[cut](
            v.map((x) => x * scale),
            size,
          )[0].standardDeviation();
          assert.deepEqual(found.toArray(), expected.map((x) => x * scale).toArray());
        }
      }
    });
  }

  it('a long window across a step has the variance of its own values', () => {
    const step = F.generate(300_000, (i) => (i < 150_000 ? 0.1 : 0.7));
    assertWithinUlps(step.rolling(100_000).variance().read(183_333), 0.08000159999999999, 16, 'the variance');
  });

  it('the greatest double can be a standard deviation', () => {
    const v = F.of(Number.MAX_VALUE, -1.5e-323, -Number.MAX_VALUE);
    const found = [v.rows(3), v.rolling(3), v.byKey([0, 0, 0])].map((parts) =>
      parts.standardDeviation().last(),
    );
    for (const each of [...found, v.standardDeviation()])
      assertWithinUlps(each, Number.MAX_VALUE, 9, 'the deviation');
    assert.ok(found.every(Number.isFinite));
  });

  it('a rolling sum keeps every bit of small values, however large their neighbours are', () => {
    forAll(fc.integer({ min: 0, max: 120 }), sizes, seeds, (bits, size, seed) => {
      const random = seededRandom(seed);
      const v = F.generate(3 * size + 600, (i) => (i % (3 * size) === 0 ? 2 ** bits : 1 + random()));
      const [sums, means] = [v.rolling(size).sum(), v.rolling(size).mean()];
      for (let end = size; end <= v.length; end += 7) {
        const window = v.take(end).drop(end - size);
        assertWithinUlps(sums.read(end - 1), window.sum({ exact: true }), 1, `the sum before ${end}`);
        assertWithinUlps(means.read(end - 1), window.mean(), 1, `the mean before ${end}`);
      }
    });
  });

  it('a long rolling sum is exact on either side of a late value that dwarfs all before it', () => {
    const [size, random] = [3001, seededRandom(5)];
    for (const late of [2 ** 20, -(2 ** 45), 2 ** 200, Number.POSITIVE_INFINITY]) {
      for (const position of [12_000, 15_000, 26_998]) {
        const v = F.generate(30_000, (i) => (i === position ? late : 1 + random()));
        const sums = v.rolling(size).sum();
        for (const end of [position, position + 1, position + size, position + size + 1, v.length]) {
          const window = v.take(end).drop(end - size);
          assertWithinUlps(sums.read(end - 1), window.sum({ exact: true }), 1, `the sum before ${end}`);
        }
      }
    }
  });

  it('a rolling sum or mean over gaps is that of the values left, also around a late one that dwarfs them', () => {
    const lates = fc.constantFrom(1, 2 ** 20, 2 ** 200, Number.POSITIVE_INFINITY);
    const gapShares = fc.constantFrom(0.001, 0.5, 0.99);
    forAll(fc.constantFrom(2, 9, 101, 3001), gapShares, lates, seeds, (size, gapShare, late, seed) => {
      const random = seededRandom(seed);
      const minCount = Math.floor(random() ** 4 * size);
      const v = F.generate(30_000, (i) =>
        i === 15_000 ? late : random() < gapShare ? Number.NaN : 1 + random(),
      );
      const windows = v.rolling(size, { minCount });
      const [sums, means] = [windows.sum({ nan: 'omit' }), windows.mean({ nan: 'omit' })];
      for (let end = size; end <= v.length; end += 1 + Math.floor(300 * random())) {
        const left = v
          .take(end)
          .drop(end - size)
          .filter((x) => !Number.isNaN(x));
        const [sum, mean] =
          left.length < minCount ? [Number.NaN, Number.NaN] : [left.sum({ exact: true }), left.mean()];
        assertWithinUlps(sums.read(end - 1), sum, 1, `the sum before ${end}`);
        assertWithinUlps(means.read(end - 1), mean, 1, `the mean before ${end}`);
      }
    });
  });

  it('a rolling mean of equal values is that value, however many of them are gaps', () => {
    forAll(fc.constantFrom(0.1, 1 / 3, 1e15 + 0.125), sizes, seeds, (x, size, seed) => {
      const random = seededRandom(seed);
      const v = F.generate(3 * size + 50, (i) => (i % 2 === 1 && random() < 0.5 ? Number.NaN : x));
      assert.ok(
        v
          .rolling(size, { minCount: 1 })
          .mean({ nan: 'omit' })
          .every((mean) => mean === x),
      );
    });
  });

  it('groups longer than one range of rows agree with a vector, on any number of threads', () => {
    const [random, { threads, simd }] = [seededRandom(3), runtimeInfo()];
    const v = F.generate(600_000, (i) => Math.floor(1000 * random()) + i / 7);
    const groups = v.byKey(Int8Array.from(range(v.length), (i) => (i % 3 === 0 ? 1 : 0)));
    const everything = () =>
      [...STATISTICS, 'sum', 'maxIndex']
        .map((name) => groups[name]().toArray())
        .concat([groups.topKIndices(3).indices.toArray()]);
    try {
      const results = [1, 2, 3].map((count) => {
        if (simd !== 'wasm') setThreads(count);
        return everything();
      });
      assert.deepEqual(results.slice(1), [results[0], results[0]]);
    } finally {
      setThreads(threads);
    }
    const second = v.filter((_, i) => i % 3 === 0);
    for (const name of STATISTICS) assertWithinUlps(groups[name]().last(), second[name](), 16, name);
    assert.deepEqual(
      groups.topKIndices(3).indices.drop(3).toArray(),
      second
        .topKIndices(3)
        .toArray()
        .map((i) => 3 * i),
    );
  });

  it('the variance of a few small integers is rounded once', () => {
    forAll(fc.array(fc.integer({ min: -999, max: 999 }), { minLength: 12, maxLength: 12 }), (xs) => {
      const v = IntVector.from(xs);
      for (const size of [3, 6, 12]) {
        const expected = range(13 - size).map((i) => new ExactMoments(xs.slice(i, i + size)).variance());
        assert.deepEqual(
          v
            .rolling(size)
            .variance()
            .drop(size - 1)
            .toArray(),
          expected,
        );
        assert.equal(v.rows(size).variance().read(0), expected[0]);
        assert.equal(v.take(size).variance(), expected[0]);
      }
    });
  });
});
