/** Counts of memory, for processes started with `--expose-gc`. */
import assert from 'node:assert/strict';
import { GCProfiler, getHeapStatistics } from 'node:v8';

const usedHeap = () => getHeapStatistics().used_heap_size;

export function liveHeap() {
  globalThis.gc();
  return usedHeap();
}

/** Bytes that `action` allocated on the JavaScript heap, those already collected included. */
export function heapAllocatedBy(action) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = usedHeap();
  action();
  const grown = usedHeap() - before;
  const freedBy = ({ beforeGC, afterGC }) =>
    beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  return profiler.stop().statistics.reduce((bytes, collection) => bytes + freedBy(collection), grown);
}

/** Bytes of the JavaScript heap that the result of `make` keeps alive. */
export function heapRetainedBy(make) {
  const before = liveHeap();
  const result = make();
  const bytes = liveHeap() - before;
  // This use keeps the result alive through the collection.
  assert.notEqual(result, undefined);
  return bytes;
}
