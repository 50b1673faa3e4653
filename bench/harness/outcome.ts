/** What measuring a contender yields. */

/** A contender that cannot take part, and why. */
export interface Absent {
  readonly name: string;
  readonly absent: string;
}

export interface Measurement {
  readonly name: string;
  readonly note?: string | undefined;
  /** The median of the turns, per call. */
  readonly nanoseconds: number;
  /** Half the interquartile range of the turns, as a share of the median. */
  readonly noise: number;
  readonly turns: number;
  /** JavaScript heap, ArrayBuffers and native scratch, per call. Unknown for a peer in another process. */
  readonly bytes?: number | undefined;
  /** As the contender reports it. */
  readonly liveBytes?: number | undefined;
  /** How far one run raised the resident memory of a new process. */
  readonly peakBytes?: number;
}

export type Outcome = Measurement | Absent;

export function isPresent<T extends object>(entry: T | Absent): entry is T {
  return !('absent' in entry);
}
