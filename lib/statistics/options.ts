/** The arguments and options of quantiles. */

import { isList } from '../checks/arguments.js';
import { listWithin } from '../checks/limits.js';
import { checkChoice } from '../checks/options.js';
import { wrongNumber, wrongType, wrongValue } from '../checks/refusals.js';
import { type Values, valuesOf } from '../columns/chunks.js';
import { type Contiguous, readWeights } from '../columns/companions.js';
import { type StatisticOptions, usableLength } from '../columns/input.js';
import type { Series } from '../columns/series.js';
import type { ColumnSource } from '../columns/source-types.js';
import type { KindName } from '../storage/elements.js';
import type { Numeric } from '../storage/primitives.js';
import { PICKING_METHODS, QUANTILE_METHODS, type QuantileMethod, WEIGHTED_METHODS } from './methods.js';

export interface QuantileOptions extends StatisticOptions {
  /** One of numpy's methods; `'linear'` by default, or `'averaged_inverted_cdf'` with `weights`. */
  method?: QuantileMethod | undefined;
  /** Whole numbers, one for each element. The result is that of repeating each element so often; a null is 0. */
  counts?: ColumnSource | undefined;
  /** Finite numbers from 0, one for each element, whose scale does not matter. A null is 0. */
  weights?: ColumnSource | undefined;
}

export interface QuantileElementOptions extends QuantileOptions {
  /** A method that picks an element; `'inverted_cdf'` by default. */
  method?: 'inverted_cdf' | 'closest_observation' | 'lower' | 'higher' | 'nearest' | undefined;
}

export const QUANTILE_KEYS = ['method', 'nan', 'where', 'counts', 'weights'] as const;

/** The values are those of `Weighting` in native/quantiles/weights.h. */
export const Weighting = { none: 0, counts: 1, weights: 2 } as const;

/** What the options say besides `nan` and `where`. */
export interface QuantileRules {
  /** An index into `QUANTILE_METHODS`. */
  readonly method: number;
  readonly weighting: number;
  /** The counts or weights, for `weightsOf`. */
  readonly weights: Contiguous | undefined;
}

export const DEFAULT_RULES: QuantileRules = {
  method: QUANTILE_METHODS.indexOf('linear'),
  weighting: Weighting.none,
  weights: undefined,
};

/** Reads options that `checkOptions` has passed, for a statistic of `series`. If `picks`, the method must pick an element. */
export function readQuantileRules(
  op: string,
  options: QuantileOptions,
  series?: Numeric,
  picks = false,
): QuantileRules {
  const { method: given, counts, weights } = options;
  if (given === undefined && counts === undefined && weights === undefined && !picks) return DEFAULT_RULES;
  const isWeighted = weights !== undefined;
  if (isWeighted && counts !== undefined) throw new TypeError(`${op}: takes counts or weights, not both`);
  const usual = picks ? 'inverted_cdf' : isWeighted ? 'averaged_inverted_cdf' : 'linear';
  const method = given === undefined ? usual : given;
  checkChoice(op, 'method', method, picks ? PICKING_METHODS : QUANTILE_METHODS);
  if (isWeighted) checkChoice(op, 'the method for weights', method, WEIGHTED_METHODS);
  const [what, source] = isWeighted ? ['weights', weights] : ['counts', counts];
  return {
    method: QUANTILE_METHODS.indexOf(method),
    weighting: isWeighted ? Weighting.weights : counts === undefined ? Weighting.none : Weighting.counts,
    weights:
      source === undefined
        ? undefined
        : readWeights(op, what, source, usableLength(op, series as Series<KindName>)),
  };
}

export function nameOfWeights({ weighting }: QuantileRules): string {
  return weighting === Weighting.counts ? 'counts' : 'weights';
}

/** The memory of the counts or weights, if there are any. Good until user code next runs. */
export function weightsOf(op: string, rules: QuantileRules): Values | undefined {
  return rules.weights && valuesOf(op, nameOfWeights(rules), rules.weights);
}

/** Refuses the count or weight at `position`, which the core found not to be valid. */
export function wrongWeight(op: string, rules: QuantileRules, weights: Values, position: number): never {
  const allowed = rules.weighting === Weighting.counts ? 'a safe integer from 0' : 'a finite number from 0';
  const what = `the element of ${nameOfWeights(rules)} at position ${position}`;
  return wrongValue(op, what, allowed, weights.traits.load(weights.cells, position));
}

export function checkProbability(op: string, p: number): number {
  if (typeof p !== 'number' || !(p >= 0 && p <= 1)) wrongNumber(op, 'p', 'a number from 0 to 1', p);
  return p;
}

/** Probabilities and their quantiles lie on the JavaScript heap. */
const MOST_PROBABILITIES = 2 ** 22;

/** A checked copy, which no user code can change. */
export function checkProbabilities(op: string, ps: Iterable<number> | ArrayLike<number>): number[] {
  if (!Array.isArray(ps) && !isList(ps)) wrongType(op, 'ps', 'a list of numbers from 0 to 1', ps);
  const list = listWithin(op, 'probabilities', ps, MOST_PROBABILITIES);
  // This loop is several times as fast as `Array.from`.
  const copy = new Array<number>(list.length);
  for (let i = 0; i < copy.length; i++) copy[i] = checkProbability(op, list[i]);
  return copy;
}
