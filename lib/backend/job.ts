/** Work in the core that outlasts a call, driven in short steps. native/binding/jobs.h is the other end. */

import { backend } from './backend.js';
import type { JobHandle } from './searches.js';
import { Semaphore } from './semaphore.js';
import { subscribe } from './signals.js';
import { type Piece, SLICE_LENGTH, sliceOf } from './slices.js';
import { hasTimeLeft, whenTimeAllows } from './turns.js';

/** The inputs of a job. The values are those of `Job::Slot`. */
export const Slot = { values: 0, mask: 1, weights: 2 } as const;

/** A result is read in slices of this size. It goes to fresh pages, each of which can take tens of microseconds. */
const RESULT_SLICE_BYTES = 256 << 10;

/** A result this large takes long enough to free that the thread pool should do it. */
const SLOW_TO_FREE_BYTES = 16 << 20;

/** How long a job that has been stopped still waits for the user's code to clean up. */
const CLEANUP_GRACE_MS = 100;

/** Node reports every finished task in one turn of the event loop, so only this many are in its pool at once. */
const poolPlaces = new Semaphore(64);

/** Frees the memory of a job that waits for something that can no longer happen, such as a dropped promise. */
const abandonedJobs = new FinalizationRegistry<JobHandle>((handle) => backend.closeJob(handle));

/** Once a job is stopped, all that waits on it rejects with the reason, and so does every later step. */
export class Job {
  readonly handle: JobHandle;
  readonly #onStop = new Set<(reason: unknown) => void>();
  #stopped: { reason: unknown } | undefined;
  #resultBytes = 0;

  private constructor(expectedBytes: number) {
    this.handle = backend.openJob(expectedBytes);
  }

  /**
   * Opens a job that will take about `expectedBytes` of memory, settles as `use` does, and closes the job. The job
   * is stopped if `use` fails or `signal` aborts.
   */
  static async use<T>(
    expectedBytes: number,
    signal: AbortSignal | undefined,
    use: (job: Job) => Promise<T>,
  ): Promise<T> {
    signal?.throwIfAborted();
    const job = new Job(expectedBytes);
    let unsubscribe: (() => void) | undefined;
    try {
      unsubscribe = signal && subscribe(signal, () => job.stop(signal.reason));
      const result = await use(job);
      job.#close();
      return result;
    } catch (error) {
      throw job.stop(error);
    } finally {
      unsubscribe?.();
    }
  }

  /** This is `use` for a job that waits on the user's promises. Those may never settle, and the job is then collected. */
  static abandonable<T>(
    expectedBytes: number,
    signal: AbortSignal | undefined,
    use: (job: Job) => Promise<T>,
  ): Promise<T> {
    return Job.use(expectedBytes, signal, (job) => {
      abandonedJobs.register(job, job.handle);
      return use(job);
    });
  }

  /** Settles as `outcome` does, unless the job is stopped first. */
  wait<T>(outcome: T | PromiseLike<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#stopped) reject(this.#stopped.reason);
      this.#onStop.add(reject);
      const forget = (): boolean => this.#onStop.delete(reject);
      Promise.resolve(outcome).then(resolve, reject).then(forget);
    });
  }

  /** Resolves when `cleanup` settles, or soon after the job is stopped if `cleanup` has stalled. */
  async waitForCleanup(cleanup: Promise<unknown>): Promise<void> {
    const settled = cleanup.catch(() => undefined);
    await this.wait(settled).catch(
      () =>
        new Promise((resolve) => {
          const timer = setTimeout(resolve, CLEANUP_GRACE_MS);
          settled.then(() => resolve(clearTimeout(timer)));
        }),
    );
  }

  /** Does `work`, which is short, as soon as the event loop can spare the time. */
  async step<T>(work: () => T): Promise<T> {
    this.#throwIfStopped();
    if (!hasTimeLeft()) await this.#suspend(whenTimeAllows);
    this.#throwIfStopped();
    return work();
  }

  /** Does `work` while it holds a permit of `semaphore`. If one is free, the work begins before this returns. */
  async withPermit<T>(semaphore: Semaphore, work: () => Promise<T>): Promise<T> {
    this.#throwIfStopped();
    if (!semaphore.tryAcquire()) await this.#suspend((resume) => semaphore.enqueue(resume));
    try {
      this.#throwIfStopped();
      return await work();
    } finally {
      semaphore.release();
    }
  }

  /** Copies `pieces`, which are of one type, to an input. */
  copy(op: string, slot: number, pieces: readonly Piece[]): void {
    this.#reserve(slot, pieces);
    for (const append of this.#appends(op, slot, pieces)) append();
  }

  /** Does `copy` in steps, before each of which it calls `check`. */
  async copyInSteps(op: string, slot: number, pieces: readonly Piece[], check?: () => void): Promise<void> {
    const length = await this.step(() => this.#reserve(slot, pieces));
    if (length > SLICE_LENGTH) await this.run((handle) => backend.prepareTouchJob(handle, slot));
    for (const append of this.#appends(op, slot, pieces, check)) await this.step(append);
  }

  /** Calls `prepare` to choose a task, and runs that off the event loop. Resolves to its `Status`. */
  run(prepare: (handle: JobHandle) => void): Promise<number> {
    return this.withPermit(poolPlaces, () => {
      prepare(this.handle);
      return new Promise((resolve, reject) => {
        this.#onStop.add(reject);
        backend.startJob(this.handle, (error, status) => {
          this.#onStop.delete(reject);
          this.#resultBytes = status;
          if (error === undefined) resolve(status);
          else reject(error);
        });
      });
    });
  }

  /** Fills `out` from the last result, beginning at byte `position` of that. */
  async read<T extends ArrayBufferView>(out: T, position = 0): Promise<T> {
    const { buffer, byteOffset, byteLength } = out;
    for (let start = 0; start < byteLength; start += RESULT_SLICE_BYTES) {
      const slice = new Uint8Array(
        buffer,
        byteOffset + start,
        Math.min(RESULT_SLICE_BYTES, byteLength - start),
      );
      await this.step(() => backend.readJob(this.handle, position + start, slice));
    }
    return out;
  }

  /** Closes the job early. Returns the first reason that it was given. */
  stop(reason: unknown): unknown {
    this.#stopped ??= { reason };
    backend.closeJob(this.handle);
    for (const reject of this.#onStop) reject(this.#stopped.reason);
    this.#onStop.clear();
    return this.#stopped.reason;
  }

  #throwIfStopped(): void {
    if (this.#stopped) throw this.#stopped.reason;
  }

  /** Waits until the function that `enqueue` is given is called. That returns false if the job was stopped first. */
  #suspend(enqueue: (resume: () => boolean) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#onStop.add(reject);
      enqueue(() => {
        resolve();
        return this.#onStop.delete(reject);
      });
    });
  }

  /** Makes room for `pieces` in an input, and returns the number of their elements. */
  #reserve(slot: number, pieces: readonly Piece[]): number {
    const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
    backend.reserveForJob(this.handle, slot, pieces[0].traits.nativeType, length);
    return length;
  }

  *#appends(op: string, slot: number, pieces: readonly Piece[], check?: () => void): Generator<() => void> {
    for (const piece of pieces) {
      for (let start = 0; start < piece.length; start += SLICE_LENGTH) {
        yield () => {
          check?.();
          backend.appendToJob(this.handle, slot, piece.traits.nativeType, sliceOf(op, piece, start));
        };
      }
    }
  }

  #close(): void {
    this.#throwIfStopped();
    const close = (): void => backend.closeJob(this.handle);
    if (this.#resultBytes < SLOW_TO_FREE_BYTES) close();
    else backend.startJob(this.handle, close);
  }
}
