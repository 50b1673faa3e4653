/**
 * Argument checks. A wrong type is a TypeError and a wrong value a RangeError; each message names the
 * operation, the value and what is allowed. Messages are built out of line, so that callers stay small
 * enough to inline.
 */
import type { KindName, Layout } from './elements.js';

/** Names the class of `value`, with no getter or proxy trap run. */
function showObject(value: object): string {
  const { isProxy } = process.getBuiltinModule('node:util').types;
  const field = (holder: unknown, key: string): unknown =>
    holder && !isProxy(holder) ? Object.getOwnPropertyDescriptor(holder, key)?.value : undefined;
  const name = isProxy(value) ? 'Proxy' : field(field(Object.getPrototypeOf(value), 'constructor'), 'name');
  return typeof name === 'string' && name !== '' ? `an object (${name})` : 'an object';
}

/** Shows a value in a message without running any of its code. */
function show(value: unknown): string {
  switch (typeof value) {
    case 'string':
      return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
    case 'bigint':
      return `${value}n`;
    case 'function':
      return 'a function';
    case 'object':
      return value === null ? 'null' : showObject(value);
    default:
      return Object.is(value, -0) ? '-0' : String(value);
  }
}

export function wrongType(op: string, what: string, allowed: string, value: unknown): never {
  throw new TypeError(`${op}: ${what} must be ${allowed}, got ${show(value)}`);
}

export function wrongValue(op: string, what: string, allowed: string, value: unknown): never {
  throw new RangeError(`${op}: ${what} must be ${allowed}, got ${show(value)}`);
}

/** Refuses `value` where a number was wanted. */
export function wrongNumber(op: string, what: string, allowed: string, value: unknown): never {
  return (typeof value === 'number' ? wrongValue : wrongType)(op, what, allowed, value);
}

export function wrongIndex(op: string, what: string, index: unknown, length: number): never {
  const allowed = length === 0 ? 'inside the vector, which is empty' : `an integer from 0 to ${length - 1}`;
  return wrongNumber(op, what, allowed, index);
}

/** Refuses `value` as an element. `position` is its place in a bulk input. */
export function wrongElement(op: string, layout: Layout<KindName>, value: unknown, position?: number): never {
  const { name, family, signed, width } = layout;
  const what = position === undefined ? `the ${name} value` : `the ${name} value at position ${position}`;
  if (family === 'boolean') return wrongType(op, what, 'a boolean', value);
  if (family === 'float') return wrongType(op, what, 'a number', value);
  if (family === 'halves') return wrongNumber(op, what, 'a number that is a safe integer', value);
  const count = 1n << BigInt(8 * width);
  const range = signed ? `from ${-count / 2n} to ${count / 2n - 1n}` : `from 0 to ${count - 1n}`;
  if (family === 'integer') return wrongNumber(op, what, `an integer ${range}`, value);
  const refuse = typeof value === 'bigint' ? wrongValue : wrongNumber;
  return refuse(op, what, `a bigint or safe integer ${range}`, value);
}

export function checkIndex(op: string, what: string, index: number, length: number): void {
  if (!(Number.isInteger(index) && index >= 0 && index < length)) wrongIndex(op, what, index, length);
}

/** Checks that `count` is an integer from 0 to `most`. */
export function checkCount(op: string, what: string, count: number, most: number): void {
  if (!(Number.isInteger(count) && count >= 0 && count <= most)) {
    wrongNumber(op, what, `an integer from 0 to ${most}`, count);
  }
}

/** Clamps a whole or infinite `count` to the range from 0 to `most`. */
export function clampCount(op: string, what: string, count: number, most: number): number {
  if (typeof count !== 'number' || Math.floor(count) !== count) wrongNumber(op, what, 'an integer', count);
  return Math.max(0, Math.min(count, most));
}

export function checkFunction(op: string, what: string, value: unknown): void {
  if (typeof value !== 'function') wrongType(op, what, 'a function', value);
}

/** Whether `value` is an iterable or array-like object. */
export function isList(value: unknown): boolean {
  return typeof value === 'object' && value !== null && (Symbol.iterator in value || 'length' in value);
}

export function checkNotEmpty(op: string, length: number): void {
  if (length === 0) throw new RangeError(`${op}: the vector must have an element, but is empty`);
}

const NO_OPTIONS = Object.freeze({});

export function checkOptions<T extends object>(op: string, options: T | undefined): Partial<T> {
  if (options === undefined) return NO_OPTIONS;
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    wrongType(op, 'options', 'a plain object', options);
  }
  return options;
}

/** Checks an option that is false unless given. */
export function checkFlag(op: string, what: string, flag: boolean | undefined): boolean {
  if (flag !== undefined && typeof flag !== 'boolean') wrongType(op, what, 'a boolean', flag);
  return flag === true;
}

export function checkChoice<T extends string>(op: string, what: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  const refuse = typeof value === 'string' ? wrongValue : wrongType;
  return refuse(op, what, `one of ${choices.join(', ')}`, value);
}
