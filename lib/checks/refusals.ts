/**
 * Errors for bad arguments. A wrong type is a TypeError and a wrong value a RangeError; each message names the
 * operation, the value and what is allowed. Messages are built out of line, so that callers stay small
 * enough to inline.
 */
import { isProxy } from '../platform/node.js';

/** Names the class of `value`, with no getter or proxy trap run. */
function showObject(value: object): string {
  const field = (holder: unknown, key: string): unknown =>
    holder && !isProxy(holder) ? Object.getOwnPropertyDescriptor(holder, key)?.value : undefined;
  const name = isProxy(value) ? 'Proxy' : field(field(Object.getPrototypeOf(value), 'constructor'), 'name');
  return typeof name === 'string' && name !== '' ? `an object (${name})` : 'an object';
}

/** Shows a value in a message without running any of its code. */
export function show(value: unknown): string {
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

/** Refuses elements of the kind `Bool` where numbers were wanted. */
export function refuseBooleans(op: string, what: string): never {
  throw new TypeError(`${op}: ${what} must be of a numeric kind, got Bool; convert the booleans to 0 and 1`);
}

/** Refuses `value` where a number was wanted. */
export function wrongNumber(op: string, what: string, allowed: string, value: unknown): never {
  return (typeof value === 'number' ? wrongValue : wrongType)(op, what, allowed, value);
}

export function wrongIndex(op: string, what: string, index: unknown, length: number): never {
  const allowed = length === 0 ? 'inside the vector, which is empty' : `an integer from 0 to ${length - 1}`;
  return wrongNumber(op, what, allowed, index);
}

/** Refuses to return an `Int` that a number cannot hold. */
export function wrongInt(op: string, value: number | bigint): never {
  return wrongValue(op, 'an Int', 'a safe integer (cast to Int64 to read it)', value);
}
