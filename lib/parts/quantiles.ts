import { backend } from '../backend/backend.js';
import type { Cells } from '../backend/cells.js';
import { BYTES_PER_VIEW, checkArrayFits } from '../checks/heap.js';
import { checkOptions } from '../checks/options.js';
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
import type { Numeric, Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import type { Subject } from './subject.js';

const WINDOW_KEYS = ['method', 'nan', 'where'] as const;

/** All the results for one p, then all those for the next. */
function findAll(op: string, subject: Subject, ps: readonly number[], options: QuantileOptions): Cells {
  const rules = readQuantileRules(op, options);
  const { method, weighting } = rules;
  const length = ps.length * subject.cut.count;
  if (weighting === Weighting.none) {
    const input = subject.numeric(op).input(op, options);
    return subject.compute(
      op,
      input,
      'Float64',
      length,
      backend.quantilesOfEach,
      method,
      ps.length,
      borrowQuantileBuffer(ps),
    );
  }

  // A NaN of no weight is absent, so here the core counts the NaNs.
  const input = numericInputOf(op, subject.series as Numeric, options);
  const weights = weightsOf(op, rules, input.length) as Values;
  const buffer = borrowQuantileBuffer(ps);
  const own = [method, ps.length, buffer, weighting, weights.traits.nativeType, weights.cells] as const;
  const all = subject.compute(op, input, 'Float64', length, backend.weightedQuantilesOfEach, ...own);
  checkSearch(op, buffer, input, rules, weights);
  return all;
}

/** For each of `ps`, its quantile of every part. */
export function quantilesOfEach(
  op: string,
  subject: Subject,
  ps: readonly number[],
  options: QuantileOptions | undefined,
): Vector<'Float64'>[] {
  const given = subject.cut.slides
    ? checkOptions(op, options as Omit<QuantileOptions, 'counts' | 'weights'> | undefined, WINDOW_KEYS)
    : checkOptions(op, options, QUANTILE_KEYS);
  checkArrayFits(op, ps.length, BYTES_PER_VIEW);
  const all = findAll(op, subject, ps, given);
  const { count } = subject.cut;
  return ps.map((_, i) => traitsOf('Float64').immutable(all.subarray(i * count, (i + 1) * count)));
}
