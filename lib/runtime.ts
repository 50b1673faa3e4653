/** The instruction set and the thread count of this JavaScript thread. */
import { addon } from './addon.js';
import { wrongNumber, wrongValue } from './checks.js';

/** What the native core runs on. */
export interface RuntimeInfo {
  /** The instruction set: today `avx512`, `avx2`, `neon` or `scalar`. */
  simd: string;
  /** The most threads that one call uses. */
  threads: number;
}

function chooseInstructionSet(forced: string | undefined): string {
  const available = addon.instructionSets();
  const name = forced || available[0];
  if (!available.includes(name)) {
    wrongValue('unboxed-vector', 'UNBOXED_SIMD', `one that this CPU runs (${available.join(', ')})`, name);
  }
  addon.useInstructionSet(name);
  return name;
}

function defaultThreads(forced: string | undefined): number {
  if (forced) {
    if (!/^\s*0*[1-9]\d{0,14}\s*$/.test(forced)) {
      wrongValue('unboxed-vector', 'UNBOXED_THREADS', 'a positive integer', forced);
    }
    return Number(forced);
  }
  // An `import` of a built-in module would evaluate all its lazy exports, and slow our own import.
  const { isMainThread } = process.getBuiltinModule('node:worker_threads');
  return isMainThread ? process.getBuiltinModule('node:os').availableParallelism() : 1;
}

const simd = chooseInstructionSet(process.env.UNBOXED_SIMD);
let threads: number;
setThreads(defaultThreads(process.env.UNBOXED_THREADS));

/** The instruction set in use, and the thread cap of this JavaScript thread. */
export function runtimeInfo(): RuntimeInfo {
  return { simd, threads };
}

/**
 * Caps the threads of each later call from this JavaScript thread. Only inputs large enough to gain use
 * more than one. Throws unless `count` is a positive integer.
 */
export function setThreads(count: number): void {
  if (!Number.isSafeInteger(count) || count < 1)
    wrongNumber('setThreads', 'count', 'a positive integer', count);
  addon.setThreads(count);
  threads = count;
}
