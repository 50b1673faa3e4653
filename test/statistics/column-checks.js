/** Each statistic against a plain model. A check takes a kind and one of `inputs` of that kind. */
import assert from 'node:assert/strict';
import { BoolVector } from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { nearest, scaled } from '../support/exact.js';
import { argsort, extremeIndex, sorted } from '../support/model.js';

const isNumber = (x) => !Number.isNaN(x);
const total = (bigints) => bigints.reduce((sum, x) => sum + x, 0n);
const magnitude = (x) => (x < 0n ? -x : x);

/** What IEEE 754 makes of the infinities and NaNs among `xs`; 0 if there are none. */
const notFinite = (xs) =>
  xs.reduce((sum, x) => (typeof x === 'bigint' || Number.isFinite(x) ? sum : sum + x), 0);

/** Asserts that `found` is the rounding of something within `slack` of `exact`, both over `divisor`. */
function assertNear(found, exact, slack, divisor) {
  const [low, high] = [nearest(exact - slack, divisor), nearest(exact + slack, divisor)];
  assert.ok(low <= found && found <= high, `${found} is not from ${low} to ${high}`);
}

/** The error of adding `terms` in twice the precision of a double. */
const compensatedError = (terms) => (total(terms.map(magnitude)) * BigInt(terms.length)) >> 102n;

function ranksOf(xs, descending, ties) {
  const comesFirst = descending ? (a, b) => a > b : (a, b) => a < b;
  const order = [...xs.keys()].sort((i, j) => comesFirst(xs[j], xs[i]) - comesFirst(xs[i], xs[j]));
  const ranks = [];
  for (let first = 0, end = 0, dense = 1; first < xs.length; first = end, dense++) {
    while (end < xs.length && xs[order[end]] === xs[order[first]]) end++;
    const shared = { average: (first + 1 + end) / 2, min: first + 1, max: end, dense }[ties];
    for (let i = first; i < end; i++) ranks[order[i]] = shared ?? i + 1;
  }
  return ranks;
}

function assertCounted({ edges, counts }, xs) {
  const ends = edges.toArray();
  const isInside = (x, i) => x >= ends[i] && (i + 2 === ends.length ? x <= ends[i + 1] : x < ends[i + 1]);
  assertHolds(
    counts,
    ends.slice(1).map((_, i) => xs.filter((x) => isInside(x, i)).length),
  );
}

export const FOR_EVERY_KIND = {
  count(_, { series, options, present }) {
    assert.equal(series.count(options), present.length);
  },

  extremes(_, { series, options, present, positions }) {
    for (const [value, index, greatest] of [
      ['minimum', 'minIndex', false],
      ['maximum', 'maxIndex', true],
    ]) {
      if (present.length === 0) {
        for (const name of [value, index])
          assertRefused(() => series[name](options), RangeError, `^${name}: .*an element`);
      } else {
        const i = extremeIndex(present, greatest);
        assert.deepEqual([series[value](options), series[index](options)], [present[i], positions[i]]);
      }
    }
  },

  'top-k'(kind, { series, options, present, positions }) {
    for (const [name, descending] of [
      ['topK', true],
      ['bottomK', false],
    ]) {
      const order = argsort(present, descending);
      for (const k of [0, 1, 7, series.length >> 1, Infinity]) {
        const first = order.slice(0, k);
        assertHolds(
          series[name](k, options),
          first.map((i) => present[i]),
          kind.Vector,
        );
        assertHolds(
          series[`${name}Indices`](k, options),
          first.map((i) => positions[i]),
        );
      }
    }
  },

  ranks(_, { xs, series, options, positions }) {
    const ranked = positions.filter((i) => isNumber(xs[i]));
    for (const ties of ['average', 'min', 'max', 'dense', 'ordinal']) {
      for (const descending of [false, true]) {
        const expected = xs.map(() => NaN);
        for (const [i, rank] of ranksOf(
          ranked.map((i) => xs[i]),
          descending,
          ties,
        ).entries())
          expected[ranked[i]] = rank;
        assertHolds(series.ranks({ ...options, ties, descending }), expected);
      }
    }
  },

  compress(kind, { xs, series, options, positions }) {
    const mask = BoolVector.generate(xs.length, (i) => i % 3 > 0);
    const kept = positions.filter((i) => i % 3 > 0).map((i) => xs[i]);
    assertHolds(series.compress(mask, options), kept, kind.Vector);
  },
};

export const FOR_NUMBERS = {
  sum(kind, { series, options, present }) {
    const [plain, exact] = [options, { ...options, exact: true }].map((given) => () => series.sum(given));
    if (!kind.isFloat) {
      const sum = total(present.map(BigInt));
      const fits = typeof kind.of(0) === 'bigint' || Number.isSafeInteger(Number(sum));
      if (fits) assert.deepEqual([plain(), exact()], [kind.of(sum), kind.of(sum)]);
      else assertRefused(plain, RangeError, '^sum: the total must be a safe integer');
    } else if (notFinite(present) !== 0) {
      assert.deepEqual([plain(), exact()], [notFinite(present), notFinite(present)]);
    } else {
      const terms = present.map(scaled);
      assert.equal(exact(), nearest(total(terms), scaled(1)));
      assertNear(plain(), total(terms), compensatedError(terms), scaled(1));
    }
  },

  mean(kind, { series, options, present }) {
    const mean = series.mean(options);
    if (present.length === 0) return assert.equal(mean, NaN);
    if (notFinite(present) !== 0) return assert.equal(mean, notFinite(present));
    const terms = present.map(scaled);
    const slack = kind.isFloat ? compensatedError(terms) + BigInt(terms.length) : 0n;
    assertNear(mean, total(terms), slack, scaled(terms.length));
  },

  variance(_, { series, options, present }) {
    const terms = notFinite(present) === 0 ? present.map(scaled) : [];
    const n = BigInt(terms.length);
    const squares = n * total(terms.map((x) => x * x)) - total(terms) ** 2n;
    for (const ddof of [undefined, 0, 2]) {
      const variance = series.variance({ ...options, ddof });
      const divisor = n * (n - BigInt(ddof ?? 1)) * scaled(1) ** 2n;
      if (divisor <= 0n) assert.equal(variance, NaN);
      else assertNear(variance, squares, (squares >> 43n) + (divisor >> 1072n), divisor);
    }
  },

  histogram(_, { xs, series, options, present }) {
    const some = sorted(xs.slice(0, 9).filter(isNumber).map(Number));
    if (some.length > 1) assertCounted(series.histogram(some, options), present);
    if (xs.length > 4000)
      assertCounted(series.histogram(sorted(xs.slice(-200).map(Number)), options), present);
    for (const bins of [1, 7]) {
      const range = [some[0], some.at(-1)];
      if (range.every(Number.isFinite)) {
        try {
          assertCounted(series.histogram(bins, { ...options, range }), present);
        } catch (error) {
          // A range that holds only a few Float32 values may be refused, since its edges could not rise.
          const isNarrow = range[1] - range[0] <= bins * (Math.abs(range[0]) * 2 ** -21 + 2 ** -147);
          if (!(isNarrow && /bins must be few enough/.test(error.message))) throw error;
        }
      }
      if (notFinite(present) !== 0) {
        assertRefused(
          () => series.histogram(bins, options),
          RangeError,
          '^histogram: an element is .*give a range',
        );
      } else {
        const histogram = series.histogram(bins, options);
        assertCounted(histogram, present);
        assert.deepEqual([histogram.counts.length, histogram.counts.sum()], [bins, present.length]);
      }
    }
  },
};
