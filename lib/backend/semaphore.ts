import { Queue } from './queue.js';

/** Limits how many jobs do something at once. The others wait in order of arrival. */
export class Semaphore {
  #free: number;
  readonly #waiting = new Queue<() => boolean>();

  constructor(permits: number) {
    this.#free = permits;
  }

  /** Takes a permit if one is free. */
  tryAcquire(): boolean {
    if (this.#free === 0) return false;
    this.#free--;
    return true;
  }

  /** Offers a permit to `accept` when its turn comes. A waiter that has given up returns false. */
  enqueue(accept: () => boolean): void {
    this.#waiting.push(accept);
  }

  release(): void {
    for (let accept = this.#waiting.shift(); accept; accept = this.#waiting.shift()) if (accept()) return;
    this.#free++;
  }
}
