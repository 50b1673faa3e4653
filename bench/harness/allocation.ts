/** Counts the bytes that a piece of work allocates, whether or not they are freed before it ends. */
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { runtimeInfo } from 'unboxed-vector';

/** The native core, as the library loaded it. The count of scratch is not public. */
const core: { scratchBytes(): number } = Reflect.get(runtimeInfo, Symbol.for('unboxed-vector backend'));

/** Needs `--expose-gc`. */
export function collectGarbage(): void {
  (globalThis.gc as () => void)();
}

/** The heap and ArrayBuffers that survive a collection. */
export function bytesAlive(): number {
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function bytesHeld(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory + core.scratchBytes();
}

async function grossBytes(work: () => unknown): Promise<number> {
  const collections = new GCProfiler();
  collections.start();
  const before = bytesHeld();
  await work();
  let bytes = bytesHeld() - before;
  for (const { beforeGC, afterGC } of collections.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
    bytes += beforeGC.heapStatistics.externalMemory - afterGC.heapStatistics.externalMemory;
  }
  return bytes;
}

/** Heap, ArrayBuffers and native scratch, less what the counting itself allocates. */
export async function bytesAllocatedBy(work: () => unknown): Promise<number> {
  const idle = (): void => {};
  const overhead = Math.min(await grossBytes(idle), await grossBytes(idle));
  return Math.max(0, (await grossBytes(work)) - overhead);
}
