import { backend } from '../backend/backend.js';
import type { Cells } from '../backend/cells.js';
import { BYTES_PER_VIEW, checkArrayFits } from '../checks/heap.js';
import { checkOptions } from '../checks/options.js';
import { wrongInt } from '../checks/refusals.js';
import type { Values } from '../columns/chunks.js';
import { numericInputOf } from '../columns/input.js';
import {
  QUANTILE_KEYS,
  type QuantileOptions,
  readQuantileRules,
  Weighting,
  weightsOf,
} from '../statistics/options.js';
import { borrowQuantileBuffer } from '../statistics/quantile-buffer.js';
import { checkSearch } from '../statistics/quantile-search.js';
import { type Numeric, TRAITS, type Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import type { CutSeries } from './cut-series.js';
import { type Destination, type Filled, filled, type IntoOptions } from './into.js';

const WINDOW_KEYS = ['method', 'nan', 'where'] as const;
const WINDOW_KEYS_WITH_INTO = [...WINDOW_KEYS, 'into'] as const;
const SLICE_KEYS_WITH_INTO = [...QUANTILE_KEYS, 'into'] as const;

/** The options of the quantiles of windows, which take no weights. */
export type UnweightedOptions = Omit<QuantileOptions, 'counts' | 'weights'>;

/** Finds all the results for one p, then all those for the next. */
function findAll(
  op: string,
  cutSeries: CutSeries,
  ps: readonly number[],
  options: QuantileOptions,
  into?: Destination,
): Float64Array {
  const rules = readQuantileRules(op, options, cutSeries.series as Numeric);
  const { method, weighting } = rules;
  const length = ps.length * cutSeries.cut.count;
  if (weighting === Weighting.none) {
    const input = cutSeries.numeric(op).input(op, options);
    return cutSeries.computeInto(
      op,
      input,
      into,
      length,
      backend.quantilesOfEach,
      method,
      ps.length,
      borrowQuantileBuffer(ps),
    );
  }

  // A NaN of no weight is absent, so here the core counts the NaNs.
  const input = numericInputOf(op, cutSeries.series as Numeric, options);
  const weights = weightsOf(op, rules) as Values;
  const buffer = borrowQuantileBuffer(ps);
  const own = [method, ps.length, buffer, weighting, weights.traits.nativeType, weights.cells] as const;
  const all = cutSeries.computeInto(op, input, into, length, backend.weightedQuantilesOfEach, ...own);
  checkSearch(op, buffer, input, rules, weights);
  return all;
}

/** Returns `results`, unless one is a quantile of `Int`s that are not safe, as those of wrapped memory may be. */
function unlessUnsafe(op: string, { series }: CutSeries, results: Float64Array): Float64Array {
  if (series[TRAITS].name !== 'Int') return results;
  for (let i = 0; i < results.length; i++) {
    if (Math.abs(results[i]) > Number.MAX_SAFE_INTEGER) wrongInt(op, results[i]);
  }
  return results;
}

/** The quantile `p` of every part. */
export function quantileOfEach<Into extends Destination>(
  op: string,
  cutSeries: CutSeries,
  p: number,
  options: (QuantileOptions & IntoOptions<Into>) | undefined,
): Filled<Into> {
  const given = cutSeries.cut.slides
    ? checkOptions(op, options as (UnweightedOptions & IntoOptions<Into>) | undefined, WINDOW_KEYS_WITH_INTO)
    : checkOptions(op, options, SLICE_KEYS_WITH_INTO);
  const { into } = given;
  return filled(into, unlessUnsafe(op, cutSeries, findAll(op, cutSeries, [p], given, into)));
}

/** For each of `ps`, its quantile of every part. */
export function quantilesOfEach(
  op: string,
  cutSeries: CutSeries,
  ps: readonly number[],
  options: QuantileOptions | undefined,
): Vector<'Float64'>[] {
  const given = cutSeries.cut.slides
    ? checkOptions(op, options as UnweightedOptions | undefined, WINDOW_KEYS)
    : checkOptions(op, options, QUANTILE_KEYS);
  checkArrayFits(op, ps.length, BYTES_PER_VIEW);
  const all = unlessUnsafe(op, cutSeries, findAll(op, cutSeries, ps, given));
  const { count } = cutSeries.cut;
  return ps.map((_, i) => traitsOf('Float64').immutable(all.subarray(i * count, (i + 1) * count) as Cells));
}
