/** Hampel's filter: a value far from the median of its neighbours is replaced by that median. */
import { Float64Vector, type ReadableVector } from 'unboxed-vector';

/** For normal data, the standard deviation is this many times the `mad`. Spikes inflate only the first. */
export const SIGMAS_PER_MAD = 1.4826;

export function despike(series: ReadableVector<'Float64'>, size = 21, sigmas = 3): Float64Vector {
  const windows = series.rolling(size, { center: true, minCount: 1 });
  const medians = windows.median({ nan: 'omit' });
  const mads = windows.mad({ nan: 'omit' });
  return series.mapTo(Float64Vector, (x, i) => {
    const isSpike = Math.abs(x - medians.read(i)) > sigmas * SIGMAS_PER_MAD * mads.read(i);
    return isSpike ? medians.read(i) : x;
  });
}
