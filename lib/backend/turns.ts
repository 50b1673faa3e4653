/** Shares the event loop with the rest of the program. All our long work has one allowance of time in each turn. */

import { defer } from '../platform/node.js';
import { Queue } from './queue.js';

/** This is well under the 10 ms that a turn may take: the last step runs over, and a timer can wait for two turns. */
const ALLOWANCE_MS = 1.5;

/** When this turn's allowance ends. It is undefined until some work begins the allowance. */
let deadline: number | undefined;
const waiting = new Queue<() => void>();

/** Whether a short step may run now. If not, it should wait with `whenTimeAllows`. */
export function hasTimeLeft(): boolean {
  if (deadline !== undefined) return performance.now() < deadline;
  deadline = performance.now() + ALLOWANCE_MS;
  defer(beginTurn);
  return true;
}

/** Calls `resume` in a later turn, after those who began to wait before it. Call it only if no time is left. */
export function whenTimeAllows(resume: () => void): void {
  waiting.push(resume);
}

/** Wakes only as many waiters as there is time for. Waking them all in each turn would take quadratic time. */
async function beginTurn(): Promise<void> {
  deadline = undefined;
  while (!waiting.isEmpty && hasTimeLeft()) {
    waiting.shift()?.();
    // The waiter takes its step here, before the clock is read again.
    await undefined;
  }
}
