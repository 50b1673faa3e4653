/** `mode`, `countDistinct` and `trimmedMean` against a plain model. */
import assert from 'node:assert/strict';
import { BoolVector, runtimeInfo } from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { nearest, scaled } from '../support/exact.js';
import { randomBelow, randomWords, vectorOf } from '../support/inputs.js';
import { NUMERIC_KINDS } from '../support/kinds.js';
import { argsort, sorted } from '../support/model.js';

/** A `Map` takes -0 for +0, and all NaNs for one key. */
function frequenciesOf(xs) {
  const counts = new Map();
  for (const x of sorted(xs)) counts.set(x, (counts.get(x) ?? 0) + 1);
  return counts;
}

export function checkFrequencies(kind, series, xs, options) {
  const counts = frequenciesOf(xs);
  assert.equal(series.countDistinct(options), counts.size);
  if (xs.length === 0 && !kind.isFloat)
    return assertRefused(() => series.mode(options), RangeError, '^mode: ');
  const [mode] = [...counts].reduce((best, next) => (next[1] > best[1] ? next : best), [NaN, 0]);
  assert.equal(series.mode(options), counts.has(NaN) ? NaN : mode);
}

export function checkTrimmedMean(series, xs, cut, options) {
  const found = series.trimmedMean(cut, options);
  if (xs.length === 0 || xs.includes(NaN)) return assert.equal(found, NaN);
  const trimmed = Math.floor(cut * xs.length);
  const rest = sorted(xs).slice(trimmed, xs.length - trimmed);
  const infinities = rest.filter((x) => x === Infinity || x === -Infinity);
  if (infinities.length > 0) return assert.equal(found, infinities[0] + infinities.at(-1));
  const terms = rest.map(scaled);
  const total = terms.reduce((a, b) => a + b);
  // The sum is as if in twice the precision of a double.
  const slack = (terms.reduce((a, b) => a + (b < 0n ? -b : b), 0n) >> 88n) + BigInt(terms.length);
  const [low, high] = [total - slack, total + slack].map((sum) => nearest(sum, scaled(terms.length)));
  assert.ok(low <= found && found <= high, `${found} is not from ${low} to ${high}`);
}

function checkDenseFractions(v, xs) {
  const numbers = [...frequenciesOf(xs).keys()].filter((x) => !Number.isNaN(x));
  const fractions = new Map(numbers.map((x, i) => [x, (i + 1) / numbers.length]));
  assertHolds(
    v.ranks({ ties: 'dense', fraction: true }),
    xs.map((x) => fractions.get(x) ?? NaN),
  );
}

/** Long inputs reach the direct table, the hash table, a table that gives up, and the sort. */
export function checkLongInputs() {
  const random = randomWords();
  for (const kind of NUMERIC_KINDS) {
    const varied = vectorOf(kind, 'random', 9000).toArray();
    const some = [...varied.slice(0, 200), ...(kind.isFloat ? [0, -0, Infinity] : [])];
    const few = varied.map(() => some[randomBelow(random, some.length)]);
    const narrow = varied.map(() => kind.of(randomBelow(random, 100)));
    const fewThenMany = varied.map((x, i) => (i < 4500 ? few[0] : x));
    const withNan = kind.isFloat ? [few.with(5000, NaN)] : [];
    for (const xs of [varied, few, narrow, fewThenMany, ...withNan]) {
      const v = kind.Vector.from(xs);
      const where = BoolVector.generate(xs.length, (i) => i % 3 > 0);
      const masked = xs.filter((_, i) => i % 3 > 0);
      checkFrequencies(kind, v, xs);
      checkFrequencies(kind, v, masked, { where });
      checkTrimmedMean(v, masked, 0.1, { where });
      assertHolds(v.argsort({ descending: true }), argsort(xs, true));
      checkDenseFractions(v, xs);
    }
  }
  return runtimeInfo().simd;
}
