/** Turns the method names of arrays and of other libraries into errors that say what to write instead. */

/** For each name that is not a method here, what does its work. */
export type Habits = Readonly<Record<string, string>>;

/** The names that numpy, pandas, polars, d3 and lodash give to the statistics that every summary can hold. */
export const STATISTIC_HABITS: Habits = {
  min: 'minimum()',
  max: 'maximum()',
  average: 'mean()',
  avg: 'mean()',
  percentile: 'quantile(p), with p from 0 to 1',
  percentiles: 'quantiles(ps), with each p from 0 to 1',
};

/** Their names for the further statistics of vectors, columns and parts. */
export const SERIES_HABITS: Habits = {
  ...STATISTIC_HABITS,
  std: 'standardDeviation()',
  stdev: 'standardDeviation()',
  stddev: 'standardDeviation()',
  deviation: 'standardDeviation()',
  var: 'variance()',
  argmin: 'minIndex()',
  argmax: 'maxIndex()',
  idxmin: 'minIndex()',
  idxmax: 'maxIndex()',
  rank: 'ranks()',
  nunique: 'countDistinct()',
  describe: 'summary(names)',
};

/** Gives `prototype` a method that throws for each of `habits`. `things` names its instances in the message. */
export function refuseHabits<T extends object>(prototype: T, things: string, habits: Habits): T {
  for (const [name, instead] of Object.entries(habits)) {
    const value = (): never => {
      throw new TypeError(`${name}: ${things} have no such method; use ${instead}`);
    };
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
  return prototype;
}
