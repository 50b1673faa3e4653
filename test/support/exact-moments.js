/** Means and variances without rounding, for tests of accuracy. */
import assert from 'node:assert/strict';
import { nearest } from './exact.js';

const view = new DataView(new ArrayBuffer(8));

/** A finite number or a bigint as `[digits, exponent]`, which stand for `digits * 2^exponent`. */
function partsOf(x) {
  if (typeof x === 'bigint' || x === 0) return [BigInt(x), 0];
  view.setFloat64(0, Math.abs(x));
  const exponent = Math.max(view.getUint16(0) >> 4, 1) - 1075;
  return [BigInt(x / 2 ** exponent), exponent];
}

/** Some numbers as bigints, and the power of two by which that has multiplied them all. */
function asIntegers(numbers) {
  const parts = numbers.map(partsOf);
  const least = parts.reduce((low, [, exponent]) => Math.min(low, exponent), 0);
  return [parts.map(([digits, exponent]) => digits << BigInt(exponent - least)), 1n << BigInt(-least)];
}

/** Each method rounds its exact result once. */
export class ExactMoments {
  #count = 0n;
  #sum = 0n;
  #squares = 0n;
  #unit;

  /** A variance is only meaningful if `weights` are counts. */
  constructor(values, weights) {
    const [integers, unit] = asIntegers(values);
    const counts = weights?.every(Number.isInteger) ? weights.map(BigInt) : weights && asIntegers(weights)[0];
    this.#unit = unit;
    for (const [i, x] of integers.entries()) {
      const count = counts?.[i] ?? 1n;
      this.#count += count;
      this.#sum += count * x;
      this.#squares += count * x * x;
    }
  }

  mean() {
    return this.#count === 0n ? Number.NaN : nearest(this.#sum, this.#count * this.#unit);
  }

  variance() {
    const n = this.#count;
    return n <= 1n
      ? Number.NaN
      : nearest(n * this.#squares - this.#sum ** 2n, n * (n - 1n) * this.#unit ** 2n);
  }
}

/** Checks that at most `most` steps from one double to the next lead from `actual` to `expected`. */
export function assertWithinUlps(actual, expected, most, label) {
  if (actual === expected || Object.is(actual, expected)) return;
  const [a, b] = new BigInt64Array(Float64Array.of(actual, expected).buffer);
  const steps = a > b ? a - b : b - a;
  assert.ok(steps <= most, `${label} is ${actual}, ${steps} units in the last place from ${expected}`);
}
