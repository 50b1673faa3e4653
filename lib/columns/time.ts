/** Units of time, and spans of time as users write them. */

import { wrongType, wrongValue } from '../checks/refusals.js';

/** What one step of a column of times stands for. A day is 24 hours. */
export type TimeUnit = 'ns' | 'us' | 'ms' | 's' | 'd';

/** A number and a unit, such as `'1.5h'`. `m` is a minute. */
export type Duration = `${number}${TimeUnit | 'm' | 'h'}`;

const NANOSECONDS_IN: Readonly<Record<string, bigint>> = {
  ns: 1n,
  us: 1_000n,
  ms: 1_000_000n,
  s: 1_000_000_000n,
  m: 60_000_000_000n,
  h: 3_600_000_000_000n,
  d: 86_400_000_000_000n,
};

/** The groups are the signed whole part, the decimals, the exponent and the unit. */
const DURATION = /^([+-]?(?=\.?\d)\d{0,30})(?:\.(\d{0,30}))?(?:e([+-]?\d{1,2}))?(ns|us|ms|s|m|h|d)$/;

/** The quotient as a bigint if it is whole, so that nothing is rounded, and otherwise as a number. */
function quotient(numerator: bigint, denominator: bigint): number | bigint {
  return numerator % denominator === 0n ? numerator / denominator : Number(numerator) / Number(denominator);
}

/** A time in another unit: a bigint if it is whole there, and otherwise a number. */
function convertTime(time: bigint, from: TimeUnit, to: TimeUnit): number | bigint {
  return quotient(time * NANOSECONDS_IN[from], NANOSECONDS_IN[to]);
}

function parseDuration(op: string, what: string, text: string, unit: TimeUnit): number | bigint {
  const allowed = "a number and one of ns, us, ms, s, m, h or d, such as '1.5h'";
  const [, whole, decimals = '', exponent = '0', suffix] =
    DURATION.exec(text) ?? wrongValue(op, what, allowed, text);
  const power = BigInt(Number(exponent) - decimals.length);
  return quotient(
    BigInt(whole + decimals) * NANOSECONDS_IN[suffix] * 10n ** (power > 0n ? power : 0n),
    NANOSECONDS_IN[unit] * 10n ** (power < 0n ? -power : 0n),
  );
}

/**
 * Reads a span for times in `unit`, and returns it in that unit; the caller checks its sign. A duration becomes a
 * bigint if it is whole. A form that could be meant in another unit is a TypeError.
 */
export function readSpan(
  op: string,
  what: string,
  span: unknown,
  unit: TimeUnit | undefined,
): number | bigint {
  if (typeof span === 'bigint') return span;
  if (unit === undefined) {
    if (typeof span === 'number') return span;
    const why = typeof span === 'string' ? ', since only Dates and Arrow times have a unit' : '';
    return wrongType(op, what, `a number or bigint${why}`, span);
  }
  if (typeof span === 'string') return parseDuration(op, what, span, unit);
  if (typeof span === 'number' && (unit === 'ms' || span === Infinity)) return span;
  if (unit === 'ms') return wrongType(op, what, "milliseconds, or a duration such as '1.5h'", span);
  const count = Number.isSafeInteger(span) ? span : 60;
  const forms = `a duration such as '${count}ms', or a bigint such as ${count}n`;
  return wrongType(op, what, `${forms}, since the times are stored in ${unit}`, span);
}

/** Reads a point in time as `readSpan` reads its distance from 0. For times with a unit, it may also be a `Date`. */
export function readInstant(
  op: string,
  what: string,
  instant: unknown,
  unit: TimeUnit | undefined,
): number | bigint {
  if (unit === undefined) return readSpan(op, what, instant, unit);
  if (typeof instant === 'bigint' || typeof instant === 'string') return readSpan(op, what, instant, unit);
  // Zero and the infinities are the same in every unit.
  if (typeof instant === 'number' && (unit === 'ms' || instant === 0 || !Number.isFinite(instant)))
    return instant;
  const allowed = `a Date, a duration or a bigint, since the times are stored in ${unit}`;
  const time = timeOfDate(instant) ?? wrongType(op, what, allowed, instant);
  if (Number.isNaN(time)) wrongValue(op, what, 'a valid Date', String(instant));
  return convertTime(BigInt(time), 'ms', unit);
}

/** Throws a TypeError unless the chunk `what`, whose unit is `found`, has the unit of the chunks before it. */
export function checkSameUnit(
  op: string,
  what: string,
  found: TimeUnit | undefined,
  expected: TimeUnit | undefined,
): void {
  if (found === expected) return;
  const [wanted, got] = [expected, found].map((unit) => (unit ? `the time unit ${unit}` : 'no time unit'));
  throw new TypeError(`${op}: ${what} must have ${wanted}, as the chunks before it do, but has ${got}`);
}

/** The milliseconds of `value` if it is a `Date` of any realm. They are NaN if it is invalid. */
export function timeOfDate(value: unknown): number | undefined {
  const isDate = value instanceof Date || Object.prototype.toString.call(value) === '[object Date]';
  return isDate ? Date.prototype.getTime.call(value) : undefined;
}
