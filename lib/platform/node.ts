/**
 * All that the library knows of Node; web.ts has the same exports for browsers. Built-in modules are fetched when
 * first needed: an `import` of one would evaluate all its lazy exports, and slow our own import.
 */
import { cpuQuota } from './cpu-quota.js';
import { inPackage, readOrEmpty } from './files.js';

export { loadAddon } from './addon.js';

/** The value of an environment variable, unless it is unset or empty. */
export function setting(name: `UNBOXED_${string}`): string | undefined {
  return process.env[name] || undefined;
}

/** Every core that we may use on the main thread, and one in a worker, whose pool already has the others. */
export function defaultThreads(): number {
  if (!process.getBuiltinModule('node:worker_threads').isMainThread) return 1;
  const cores = process.getBuiltinModule('node:os').availableParallelism();
  return Math.max(1, Math.floor(Math.min(cores, cpuQuota(readOrEmpty))));
}

export { heapHasRoomFor } from './heap.js';

/**
 * Calls `f` in a later turn of the event loop, once timers and I/O have had theirs. Test runners fake `setImmediate`
 * or remove it, but leave the scheduler alone.
 */
export function defer(f: () => void): void {
  process.getBuiltinModule('node:timers/promises').scheduler.yield().then(f);
}

/** Calls `f` when `signal` aborts, whatever its other listeners do. Returns a function that stops listening. */
export function onAbort(signal: AbortSignal, f: () => void): () => void {
  process.getBuiltinModule('node:events').addAbortListener(signal, f);
  return () => signal.removeEventListener('abort', f);
}

/** The WebAssembly that rollup.config.js has packed, or else has left as a file. */
export function wasmBytes(packed: string | undefined): Uint8Array {
  if (packed === undefined)
    return process.getBuiltinModule('node:fs').readFileSync(inPackage('dist/core.wasm'));
  return process.getBuiltinModule('node:zlib').inflateSync(Buffer.from(packed, 'base64'));
}

export function isProxy(value: unknown): boolean {
  return process.getBuiltinModule('node:util').types.isProxy(value);
}

/** Keys the method that `util.inspect` and `console.log` call. */
export const INSPECT: symbol = Symbol.for('nodejs.util.inspect.custom');

/** The arguments of that method, spelled out so that users need no types of Node's. */
export type InspectArguments = [
  depth: number,
  options: { maxArrayLength?: number | null; stylize(text: string, style: string): string },
  show: (value: unknown, options: object) => string,
];
