/** Takes the place of node.ts in the bundle for browsers, and so exports the same names. */
import { decompress } from 'fzstd';

export function loadAddon(): never {
  throw new Error('unboxed-vector was built without WebAssembly. To add it, run: npm run prebuilds wasm');
}

export function setting(): undefined {
  return undefined;
}

export function defaultThreads(): number {
  return 1;
}

/** A browser does not say. */
export function heapHasRoomFor(): boolean {
  return true;
}

/** By a message, since a timer is delayed by 4 ms when nested, and by a second in a hidden tab. */
export function defer(f: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.addEventListener('message', () => {
    port1.close();
    f();
  });
  port1.start();
  port2.postMessage(undefined);
}

/** The listener is on a signal of our own, where no other can stop the event. */
export function onAbort(signal: AbortSignal, f: () => void): () => void {
  const follower = AbortSignal.any([signal]);
  follower.addEventListener('abort', f);
  return () => follower.removeEventListener('abort', f);
}

/** The WebAssembly that rollup.config.js has packed. */
export function wasmBytes(packed: string): Uint8Array {
  const characters = atob(packed);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return decompress(bytes);
}

/** A browser does not say. */
export function isProxy(): boolean {
  return false;
}

/** Nothing in a browser calls the method that this keys. */
export const INSPECT: symbol = Symbol('inspect');
