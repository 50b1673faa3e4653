/** Parts by their definitions, and their statistics by the vector's own methods. */
import assert from 'node:assert/strict';
import { Float64Vector } from 'unboxed-vector';

const range = (begin, end) => Array.from({ length: Math.max(end - begin, 0) }, (_, i) => begin + i);

/** Each gives the positions in every part of a series of `n` elements. */
export const POSITIONS = {
  rows: (n, width) => range(0, n / width).map((i) => range(i * width, (i + 1) * width)),
  segments: (_, offsets) => offsets.slice(1).map((end, i) => range(offsets[i], end)),
  byKey: (n, keys) =>
    [...new Set(keys)].sort((a, b) => a - b).map((key) => range(0, n).filter((i) => keys[i] === key)),
  rolling(n, size, { center }) {
    const before = center ? Math.floor(size / 2) : size - 1;
    return range(0, n).map((i) => range(Math.max(i - before, 0), Math.min(i - before + size, n)));
  },
  rollingBy(n, times, span, { closed = 'right' }) {
    const holds = (age) =>
      (age > 0 && age < span) ||
      (age === 0 && ['right', 'both'].includes(closed)) ||
      (age === span && ['left', 'both'].includes(closed));
    return times.map((now) => range(0, n).filter((i) => holds(now - times[i])));
  },
};

/** The vector's own sum refuses an unsafe total, which parts give with `bigint`. */
function sumOf(part, options) {
  if (part.kind.name.startsWith('Float')) return part.sum(options);
  return part.toArray().reduce((total, x) => total + BigInt(x), 0n);
}

/** What `statistic` should give for the vector `part`, whose elements were at `positions`. It may be a bigint. */
export function expectedOf(part, positions, minCount, statistic, args) {
  if (statistic === 'count') return part.length;
  const isIndex = statistic.endsWith('Index');
  if (part.length < minCount) return isIndex ? -1 : Number.NaN;
  if (statistic === 'sum') return sumOf(part, ...args);
  if (part.length === 0) return isIndex ? -1 : Number.NaN;
  return isIndex ? positions[part[statistic]()] : part[statistic](...args);
}

/** Order statistics agree bit for bit, and moments to rounding. */
export function assertAgrees(actual, expected, part, statistic, label) {
  if (typeof expected === 'bigint') return assert.equal(BigInt(actual), expected, `${label}: ${statistic}`);
  if (Object.is(actual, expected)) return;
  const size = Float64Vector.from(part, (x) => Math.abs(Number(x))).mean() * part.length;
  const tolerance = {
    sum: Math.abs(expected) * 2 ** -51 + size * 2 ** -90,
    mean: Math.abs(expected) * 2 ** -50 + size * 2 ** -90 + Number.MIN_VALUE,
    variance: expected * 2 ** -48 + 2 ** -1070,
    standardDeviation: expected * 2 ** -49 + 2 ** -1070,
  }[statistic];
  assert.ok(Math.abs(actual - expected) <= tolerance, `${label}: ${statistic} is ${actual}, not ${expected}`);
}
