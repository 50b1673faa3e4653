/** Runs an operation off the event loop, on a copy of its inputs. */

import { wrongType } from '../checks/refusals.js';
import { Job } from './job.js';
import type { JobHandle } from './searches.js';
import { Semaphore } from './semaphore.js';
import { type Piece, SLICE_LENGTH } from './slices.js';

export interface AbortOptions {
  /** Stops the work, and rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** Reads `signal` from options that `checkOptions` has passed. */
export function readSignal(op: string, { signal }: AbortOptions): AbortSignal | undefined {
  if (signal !== undefined && !(signal instanceof AbortSignal))
    wrongType(op, 'signal', 'an AbortSignal', signal);
  return signal;
}

export interface JobInput {
  readonly slot: number;
  readonly pieces: readonly Piece[];
  /** Only immutable elements have this check, and their copy can wait. It throws if they have been thawed or moved. */
  readonly checkUnchanged?: (() => void) | undefined;
}

/** Node's pool has four threads. More copies of long inputs than it can work on would only take memory. */
const longCopies = new Semaphore(4);

/** The most memory that a task takes for each element: a copy, its scratch and the result. */
const BYTES_PER_ELEMENT = 32;

function canWait({ pieces, checkUnchanged }: JobInput): boolean {
  return checkUnchanged !== undefined && (pieces.length > 1 || pieces[0].length > SLICE_LENGTH);
}

/**
 * Copies the inputs, calls `prepare` to choose a task, runs that, and settles as `finish` does. Mutable and
 * short inputs are copied before this returns, and the others between turns of the event loop.
 */
export function inBackground<T>(
  op: string,
  signal: AbortSignal | undefined,
  inputs: readonly JobInput[],
  prepare: (handle: JobHandle) => void,
  finish: (job: Job) => Promise<T>,
): Promise<T> {
  const length = inputs[0].pieces.reduce((sum, piece) => sum + piece.length, 0);
  return Job.use(length * BYTES_PER_ELEMENT, signal, async (job) => {
    const later = inputs.filter(canWait);
    for (const input of inputs) if (!canWait(input)) job.copy(op, input.slot, input.pieces);
    const complete = async (): Promise<T> => {
      for (const { slot, pieces, checkUnchanged } of later)
        await job.copyInSteps(op, slot, pieces, checkUnchanged);
      await job.run(prepare);
      return finish(job);
    };
    if (later.length === 0) return complete();
    // Even the room for a long copy is made only after the call has returned.
    await undefined;
    return job.withPermit(longCopies, complete);
  });
}
