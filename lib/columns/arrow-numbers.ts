/** The Arrow numbers that no typed array holds, each converted to the nearest double. */

import type { Cells } from '../backend/cells.js';

/** A double holds every power of ten up to this one exactly. */
const GREATEST_EXACT_SCALE = 22;

/** The value of an IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. */
export function decodeFloat16(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction === 0 ? sign * Infinity : Number.NaN;
  return (sign * (exponent === 0 ? 2 * fraction : (1024 + fraction) * (1 << exponent))) / (1 << 25);
}

/** The two's complement integer in the words from `start` to `end`, lowest first. It is exact if it is safe. */
function nearInteger(words: Int32Array, start: number, end: number): number {
  let integer = words[end - 1];
  for (let i = end - 2; i >= start; i--) integer = integer * 2 ** 32 + (words[i] >>> 0);
  return integer;
}

function exactInteger(words: Int32Array, start: number, end: number): bigint {
  let integer = BigInt(words[end - 1]);
  for (let i = end - 2; i >= start; i--) integer = (integer << 32n) + BigInt(words[i] >>> 0);
  return integer;
}

/** Fills `out` with decimals, each an integer of `width` words divided by 10 to the power `scale`. */
export function decodeDecimals(words: Int32Array, width: number, scale: number, out: Cells): void {
  const divisor = scale >= 0 && scale <= GREATEST_EXACT_SCALE ? Number(`1e${scale}`) : undefined;
  for (let i = 0, start = 0; i < out.length; i++, start += width) {
    const integer = nearInteger(words, start, start + width);
    // Dividing two exact doubles rounds once (Clinger's fast path). The parser of numbers rounds the rest correctly.
    out[i] =
      divisor !== undefined && Number.isSafeInteger(integer)
        ? integer / divisor
        : Number(`${exactInteger(words, start, start + width)}e${-scale}`);
  }
}
