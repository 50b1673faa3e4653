/** Room on V8's heap, which ends the process when it runs out. */

const MB = 2 ** 20;

/** V8 gives up before the old generation is quite full. */
const USABLE_FRACTION = 0.9;

/**
 * The most that the young generation takes of the heap's limit. No long array stays there, and V8 does not report its
 * size. By default it is at most 48 MB, or 192 MB from Node 23, and far less than an eighth of a container's memory.
 */
function youngGenerationBytes(heapLimit: number): number {
  const byDefault = (Number.parseInt(process.versions.node, 10) < 23 ? 48 : 192) * MB;
  return Math.max(heapLimit / 8, Math.min(byDefault, (process.constrainedMemory() || Infinity) / 8));
}

/** Whether `bytes` more will fit the old generation. Garbage counts as used, so near the limit this errs towards no. */
export function heapHasRoomFor(bytes: number): boolean {
  const { heap_size_limit: limit, used_heap_size: used } = process
    .getBuiltinModule('node:v8')
    .getHeapStatistics();
  return used + bytes <= USABLE_FRACTION * (limit - youngGenerationBytes(limit));
}
