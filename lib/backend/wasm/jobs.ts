/**
 * Places jobs in instances of the core. An instance has at most 2 GiB, and a call that fails leaks into it. So a large
 * job gets an instance of its own, and only jobs that together stay far below that limit share one.
 */

import { Instance } from './instance.js';

/** The most memory that the jobs of one instance may expect. It is low enough that an estimate can be far out. */
const MOST_SHARED_BYTES = 256 << 20;

/** The jobs that share an instance. The instance is made at their first call, since a job may wait long for that. */
class JobGroup {
  #instance: Instance | undefined;
  #jobs = 0;
  #expectedBytes = 0;

  get instance(): Instance {
    this.#instance ??= new Instance();
    return this.#instance;
  }

  hasRoomFor(bytes: number): boolean {
    if (this.#jobs === 0) return true;
    return this.#expectedBytes + bytes <= MOST_SHARED_BYTES && !this.#instance?.hasLeaked;
  }

  join(bytes: number): void {
    this.#jobs++;
    this.#expectedBytes += bytes;
  }

  leave(bytes: number): void {
    this.#expectedBytes -= bytes;
    if (--this.#jobs === 0 && this.#instance?.isSpent()) this.#instance = undefined;
  }
}

/** The group that new jobs join while it has room. Any other is collected once its jobs have closed. */
let newestGroup = new JobGroup();

/** The handle of a job on WebAssembly. The core's own handle is a number that means nothing in another instance. */
export class WasmJob {
  readonly #expectedBytes: number;
  #group: JobGroup | undefined;
  #number: unknown;

  constructor(expectedBytes: number) {
    if (!newestGroup.hasRoomFor(expectedBytes)) newestGroup = new JobGroup();
    this.#expectedBytes = expectedBytes;
    this.#group = newestGroup;
    this.#group.join(expectedBytes);
  }

  /** Calls a function of the core whose first argument is this job. */
  call(name: string, args: unknown[]): unknown {
    if (this.#group === undefined) throw new RangeError('the job is closed or busy');
    const { instance } = this.#group;
    this.#number ??= instance.call('openJob', [this.#expectedBytes]);
    return instance.call(name, [this.#number, ...args]);
  }

  close(): void {
    if (this.#number !== undefined) this.#group?.instance.call('closeJob', [this.#number]);
    this.#group?.leave(this.#expectedBytes);
    this.#group = undefined;
  }
}
