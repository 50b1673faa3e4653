/** The instruction set and the thread count of this JavaScript thread. */

import { wrongNumber, wrongValue } from '../checks/refusals.js';
import { defaultThreads, setting } from '../platform/node.js';
import { backend } from './backend.js';

/** What the native core runs on. */
export interface RuntimeInfo {
  /** The instruction set: today `avx512`, `avx2`, `neon`, `scalar` or `wasm`. */
  simd: string;
  /** The most threads that one call uses. */
  threads: number;
}

function chooseInstructionSet(forced: string | undefined): string {
  const available = backend.instructionSets();
  const name = forced || available[0];
  if (!available.includes(name)) {
    wrongValue('unboxed-vector', 'UNBOXED_SIMD', `one that this CPU runs (${available.join(', ')})`, name);
  }
  backend.useInstructionSet(name);
  return name;
}

function parseThreads(text: string): number {
  if (!/^\s*0*[1-9]\d{0,14}\s*$/.test(text)) {
    wrongValue('unboxed-vector', 'UNBOXED_THREADS', 'a positive integer', text);
  }
  return Number(text);
}

const simd = chooseInstructionSet(setting('UNBOXED_SIMD'));
let threads = simd === 'wasm' ? 1 : undefined;
const threadsSetting = setting('UNBOXED_THREADS');
if (threadsSetting !== undefined && threads === undefined) setThreads(parseThreads(threadsSetting));

/**
 * Returns the thread cap, and first sets the default if there is none yet. Until then the core uses one thread. This
 * is not done at import, because loading `worker_threads` can take as long as loading this whole library.
 */
export function settleThreads(): number {
  if (threads === undefined) setThreads(defaultThreads());
  return threads as number;
}

// Our own tests and benchmarks reach the back end through this property.
Object.defineProperty(runtimeInfo, Symbol.for('unboxed-vector backend'), { value: backend });

/** The instruction set in use, and the thread cap of this JavaScript thread. */
export function runtimeInfo(): RuntimeInfo {
  return { simd, threads: settleThreads() };
}

/**
 * Caps the threads of each later call from this JavaScript thread. Only inputs large enough to gain use
 * more than one. Throws unless `count` is a positive integer, and on WebAssembly unless it is 1.
 */
export function setThreads(count: number): void {
  if (!Number.isSafeInteger(count) || count < 1)
    wrongNumber('setThreads', 'count', 'a positive integer', count);
  if (simd === 'wasm' && count > 1)
    wrongValue('setThreads', 'count', '1 on WebAssembly, which has no threads', count);
  backend.setThreads(count);
  threads = count;
}
