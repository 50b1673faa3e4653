/** Flags the values that lie far from the recent values of their own series, in a table that interleaves many. */
import { Float64Vector, type KeyColumn, type ReadableVector, type Times } from 'unboxed-vector';
import { SIGMAS_PER_MAD } from '../spikes/despike.js';

/** Fewer recent values than this say too little about their spread. */
const LEAST_HISTORY = 10;

export interface Scores {
  /** For each row, the median of the week before it in its own series. */
  medians: Float64Vector;
  /** How far each value lies from that median, in robust standard deviations; NaN if there is no spread to judge by. */
  scores: Float64Vector;
}

export function scoreAgainstLastWeek(
  values: ReadableVector<'Float64'>,
  keys: KeyColumn,
  times: Times,
): Scores {
  const lastWeek = values.byKey(keys).rollingBy(times, '7d', { closed: 'left', minCount: LEAST_HISTORY });
  const medians = lastWeek.median();
  const mads = lastWeek.mad();
  const scores = values.mapTo(Float64Vector, (x, i) =>
    mads.read(i) > 0 ? (x - medians.read(i)) / (SIGMAS_PER_MAD * mads.read(i)) : Number.NaN,
  );
  return { medians, scores };
}
