import type { Cancel, Done } from '../addon.js';

/** Starts native work now, and settles with its outcome or, as soon as `signal` aborts, with the reason. */
export function inBackground(
  signal: AbortSignal | undefined,
  start: (done: Done) => Cancel,
): Promise<number> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => {
      cancel();
      reject(signal?.reason);
    };
    const cancel = start((error, nans) => {
      signal?.removeEventListener('abort', abort);
      if (error === undefined) resolve(nans);
      else reject(error);
    });
    signal?.addEventListener('abort', abort, { once: true });
  });
}
