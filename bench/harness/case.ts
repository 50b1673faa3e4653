/** What a suite describes. */
import type { Absent } from './outcome.js';
import type { Target } from './targets.js';

/** One way to do a case's job. */
export interface Contender<R = unknown> {
  readonly name: string;
  /** Shown beside its figures. */
  readonly note?: string;
  /** For a contender that measures it: the memory that its last result kept alive. */
  readonly liveBytes?: number;
  /** Makes the input, untimed. In one turn, every contender gets the same seed. */
  prepare?(seed: number): void;
  /** The timed work. */
  run(): R | Promise<R>;
  /** Whether the work was done right, untimed. */
  check(result: R): boolean;
  /** For a peer in another process: the nanoseconds by its own clock. */
  ownTime?(result: R): number;
}

export type Entry = Contender | Absent;

/** A job on which contenders are compared, in a process of its own. */
export interface Case {
  /** A path such as `select/Int32/random/1e6`. */
  readonly name: string;
  /** Elements in one call. */
  readonly n: number;
  /** Calls in one `run`, 1 by default. Time and allocation are reported per call. */
  readonly calls?: number;
  /** Variables for the process. `UNBOXED_THREADS` is 1 unless set here. */
  readonly env?: Readonly<Record<string, string>>;
  readonly targets?: readonly Target[];
  /** Whether to measure each contender's peak memory too, in one more process each. */
  readonly peak?: boolean;
  /** Called in the case's process only. Ratios in the table are to the first. */
  contenders(): Entry[] | Promise<Entry[]>;
}

/** 10 to 1e7. */
export const SIZES = [1, 2, 3, 4, 5, 6, 7].map((power) => 10 ** power);

/** A size as case names spell it: `1e6`. */
export function sizeName(n: number): string {
  return n.toExponential().replace('+', '');
}
