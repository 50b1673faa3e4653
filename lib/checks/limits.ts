/** Checks of the counts that an argument controls. docs/safety.md lists every limit. */
import { isIndexed } from './arguments.js';
import { checkArrayFits } from './heap.js';
import { wrongNumber } from './refusals.js';

/** An iterable of unknown length is listed on the JavaScript heap. An endless one reaches this within a second. */
const MOST_ITERATED = 2 ** 24;

/** A slot and a boxed number, for each item of an array that is about to double. */
const BYTES_PER_ITEM = 32;

/** Checks the number of `things` against a stated limit. */
export function checkLimit(op: string, things: string, count: number, most: number): void {
  if (!(Number.isInteger(count) && count >= 0 && count <= most)) {
    wrongNumber(op, `the number of ${things}`, `at most ${most}`, count);
  }
}

/**
 * Returns `source` if it has a length, and otherwise an array of its items. Throws a RangeError if there are more than
 * `most`, before it reads any of them if it can.
 */
export function listWithin<X>(
  op: string,
  things: string,
  source: Iterable<X> | ArrayLike<X>,
  most: number,
): ArrayLike<X> {
  if (isIndexed(source)) {
    checkLimit(op, things, source.length, most);
    return source;
  }
  const limit = Math.min(most, MOST_ITERATED);
  const list: X[] = [];
  for (const item of source) {
    const { length } = list;
    if (length === limit)
      throw new RangeError(`${op}: the number of ${things} must be at most ${limit}, got more`);
    if ((length & (length - 1)) === 0) checkArrayFits(op, length, BYTES_PER_ITEM);
    list.push(item);
  }
  return list;
}
