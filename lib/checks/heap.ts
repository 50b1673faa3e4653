import { heapHasRoomFor } from '../platform/node.js';

/** V8 ends the process when an array outgrows about 112 million elements, or the heap runs out. */
const LONGEST_ARRAY = 100_000_000;

/** Asking costs microseconds, so less than this goes unchecked. */
const CHECK_FROM_BYTES = 1 << 20;

/** The heap that a vector's handle and its typed array take, with room to spare. */
export const BYTES_PER_VIEW = 256;

/** Throws a RangeError unless the heap has room for an array of `length` elements of `bytesEach`. */
export function checkArrayFits(op: string, length: number, bytesEach: number): void {
  if (length * bytesEach < CHECK_FROM_BYTES) return;
  if (length > LONGEST_ARRAY || !heapHasRoomFor(length * bytesEach)) {
    throw new RangeError(`${op}: an array of ${length} elements does not fit the JavaScript heap`);
  }
}
