/** The steps that a weighted mean or variance takes, for a whole series and for its parts alike. */

import { MomentKind, type WeightedMoment } from '../backend/moments.js';
import type { Values } from '../columns/chunks.js';
import { type Input, numericInputOf, type StatisticOptions } from '../columns/input.js';
import type { Numeric } from '../storage/primitives.js';
import { type QuantileOptions, readQuantileRules, weightsOf } from './options.js';
import { borrowQuantileBuffer } from './quantile-buffer.js';
import { checkSearch } from './quantile-search.js';

export type MomentName = Exclude<keyof typeof MomentKind, 'sum'>;

/** Weights and counts follow the rules of quantiles. */
export type WeightOptions = Pick<QuantileOptions, 'counts' | 'weights'>;

/**
 * Returns what `call` gives for the arguments of a weighted moment, or undefined if `options` has no weights or
 * counts. Throws if a weight is not valid.
 */
export function ifWeighted<T>(
  op: MomentName,
  series: Numeric,
  options: StatisticOptions & WeightOptions,
  ddof: number,
  call: (input: Input, moment: WeightedMoment) => T,
): T | undefined {
  const { counts, weights } = options;
  if (counts === undefined && weights === undefined) return undefined;
  const rules = readQuantileRules(op, { counts, weights }, series);
  const input = numericInputOf(op, series, options);
  const values = weightsOf(op, rules) as Values;
  const buffer = borrowQuantileBuffer([]);
  const result = call(input, [
    MomentKind[op],
    ddof,
    buffer,
    rules.weighting,
    values.traits.nativeType,
    values.cells,
  ]);
  // A NaN of no weight is absent, so it is the core that counts the NaNs.
  checkSearch(op, buffer, input, rules, values);
  return result;
}
