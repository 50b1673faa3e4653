/** Checks of positions, counts and callbacks. */
import { wrongIndex, wrongNumber, wrongType } from './refusals.js';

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

/** Refuses a callback that gives a key for one element, where one that relates two elements is wanted. */
export function refuseKeyFunction(op: string, instead: string): never {
  throw new TypeError(`${op}: the callback must relate two elements, not give a key for one; use ${instead}`);
}

/** Checks a callback that takes two elements. With one parameter it would run, and give a meaningless result. */
export function checkRelation(op: string, f: unknown, instead: string): void {
  checkFunction(op, 'the callback', f);
  if ((f as () => unknown).length === 1) refuseKeyFunction(op, instead);
}

export function checkComparator(op: string, compare: unknown): void {
  checkRelation(op, compare, '(a, b) => key(a) - key(b)');
}

/** Refuses an argument that another library's method of this name would act on. */
export function checkAbsent(op: string, what: string, value: unknown, instead: string): void {
  if (value !== undefined) throw new TypeError(`${op}: takes no ${what}; use ${instead}`);
}

/** `f` as `Array.prototype.map` and its relatives would call it. */
export function boundTo<F>(thisArg: unknown, f: F): F {
  return thisArg === undefined || typeof f !== 'function' ? f : f.bind(thisArg);
}

/** Refuses a fold or scan with no seed, which `reduce` would take from the first element. */
export function refuseNoSeed(op: string, seedless?: string): never {
  const hint = seedless === undefined ? '' : `; to start from an element, use ${seedless}`;
  throw new TypeError(`${op}: needs a seed after the callback${hint}`);
}

/** Whether `value` is an iterable or array-like object. */
export function isList(value: unknown): boolean {
  return typeof value === 'object' && value !== null && (Symbol.iterator in value || 'length' in value);
}

/** Whether to read `source` by index, which is quicker than by its iterator. */
export function isIndexed<X>(source: Iterable<X> | ArrayLike<X>): source is ArrayLike<X> {
  return Array.isArray(source) || ArrayBuffer.isView(source) || !(Symbol.iterator in source);
}

export function checkNotEmpty(op: string, length: number): void {
  if (length === 0) throw new RangeError(`${op}: the vector must have an element, but is empty`);
}
