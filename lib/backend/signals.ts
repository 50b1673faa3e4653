/** Listens to abort signals. Node warns of a signal with over ten listeners, so all our calls share one. */

import { onAbort } from '../platform/node.js';

interface Subscribers {
  readonly callbacks: Set<() => void>;
  readonly stopListening: () => void;
}

const subscribersOf = new WeakMap<AbortSignal, Subscribers>();

function listenTo(signal: AbortSignal): Subscribers {
  const callbacks = new Set<() => void>();
  const stopListening = onAbort(signal, () => {
    for (const callback of callbacks) callback();
  });
  const subscribers = { callbacks, stopListening };
  subscribersOf.set(signal, subscribers);
  return subscribers;
}

/** Calls `callback` when `signal` aborts. Returns a function that cancels this, and must be called once. */
export function subscribe(signal: AbortSignal, callback: () => void): () => void {
  const { callbacks, stopListening } = subscribersOf.get(signal) ?? listenTo(signal);
  callbacks.add(callback);
  return () => {
    callbacks.delete(callback);
    if (callbacks.size > 0) return;
    subscribersOf.delete(signal);
    stopListening();
  };
}
