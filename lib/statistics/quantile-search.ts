/** Hands a search for quantiles to the core, and turns what it met into errors. */

import { backend } from '../backend/backend.js';
import { type AbortOptions, inBackground, type JobInput, readSignal } from '../backend/background.js';
import { Slot } from '../backend/job.js';
import { checkOptions } from '../checks/options.js';
import { wrongValue } from '../checks/refusals.js';
import { type Values, withoutNulls } from '../columns/chunks.js';
import { type Input, numericInputOf, usableChunks } from '../columns/input.js';
import type { Series } from '../columns/series.js';
import { fillCells } from '../storage/bulk.js';
import type { KindName, NumericKindName } from '../storage/elements.js';
import { isVector } from '../storage/handles.js';
import { jobInputOf } from '../storage/job-input.js';
import { allocate } from '../storage/memory.js';
import type { Numeric, Vector } from '../storage/primitives.js';
import {
  DEFAULT_RULES,
  QUANTILE_KEYS,
  type QuantileOptions,
  type QuantileRules,
  readQuantileRules,
  Weighting,
  weightsOf,
  wrongWeight,
} from './options.js';
import {
  answerAt,
  answersFor,
  borrowQuantileBuffer,
  checkOutcome,
  INVALID_WEIGHT,
  NANS,
  NUMBERS,
  newQuantileBuffer,
} from './quantile-buffer.js';

const ASYNC_KEYS = ['method', 'nan', 'where', 'counts', 'weights', 'signal'] as const;

/** Throws if the head of `buffer` reports a fault. */
export function checkSearch(
  op: string,
  buffer: Float64Array,
  { nan, traits }: Input<NumericKindName>,
  rules: QuantileRules,
  weights: Values | undefined,
): void {
  if (weights !== undefined && buffer[INVALID_WEIGHT] >= 0)
    wrongWeight(op, rules, weights, buffer[INVALID_WEIGHT]);
  if (rules.weighting === Weighting.counts && buffer[NUMBERS] > Number.MAX_SAFE_INTEGER) {
    wrongValue(op, 'the sum of counts', 'a safe integer', buffer[NUMBERS]);
  }
  checkOutcome(op, buffer, nan, traits.name);
}

/** Returns a borrowed quantile buffer of the quantiles. */
function search(
  op: string,
  input: Input<NumericKindName>,
  rules: QuantileRules,
  ps: readonly number[],
): Float64Array {
  const weights = weightsOf(op, rules);
  const buffer = borrowQuantileBuffer(ps);
  backend.quantiles(
    input.traits.nativeType,
    input.native,
    rules.method,
    ps.length,
    buffer,
    rules.weighting,
    weights?.traits.nativeType,
    weights?.cells,
  );
  checkSearch(op, buffer, input, rules, weights);
  return buffer;
}

/** Replaces each of `ps` by its quantile. */
export function findQuantiles(
  op: string,
  series: Numeric,
  ps: number[],
  options: QuantileOptions | undefined,
): number[] {
  const given = checkOptions(op, options, QUANTILE_KEYS);
  const rules = readQuantileRules(op, given, series);
  return answersFor(search(op, numericInputOf(op, series, given), rules, ps), ps);
}

/** The commonest calls need no quantile buffer, which would be a fifth of the time of a short one. */
export function findQuantile(
  op: string,
  series: Numeric,
  p: number,
  options: QuantileOptions | undefined,
): number {
  const given = checkOptions(op, options, QUANTILE_KEYS);
  const rules = readQuantileRules(op, given, series);
  const input = numericInputOf(op, series, given);
  const { traits, cells, native, nan } = input;
  if (rules === DEFAULT_RULES && nan !== 'raise') {
    const answer = backend.quantile(
      traits.nativeType,
      cells ?? native,
      p,
      nan === 'omit',
      traits.name === 'Int',
    );
    if (answer !== undefined) return answer;
  }
  return answerAt(search(op, input, rules, [p]), 0);
}

export function findQuantileElements(
  op: string,
  series: Numeric,
  ps: readonly number[],
  options: QuantileOptions | undefined,
): Vector<NumericKindName> {
  const given = checkOptions(op, options, QUANTILE_KEYS);
  const rules = readQuantileRules(op, given, series, true);
  const input = numericInputOf(op, series, given);
  const weights = weightsOf(op, rules);
  const { traits, native, nan } = input;
  const out = allocate(op, traits, ps.length);
  const buffer = borrowQuantileBuffer(ps);
  backend.quantileElements(
    traits.nativeType,
    native,
    out,
    rules.method,
    ps.length,
    buffer,
    rules.weighting,
    weights?.traits.nativeType,
    weights?.cells,
  );
  checkSearch(op, buffer, input, rules, weights);
  if (ps.length > 0 && (buffer[NUMBERS] === 0 || (buffer[NANS] > 0 && nan === 'propagate'))) {
    if (traits.family !== 'float') throw new RangeError(`${op}: there is no element to pick`);
    fillCells(traits, out, Number.NaN);
  }
  return traits.immutable(out);
}

/** Resolves to a quantile buffer of the quantiles. */
export function findQuantilesAsync(
  op: string,
  series: Numeric,
  ps: readonly number[],
  options: (QuantileOptions & AbortOptions) | undefined,
): Promise<Float64Array> {
  const given = checkOptions(op, options, ASYNC_KEYS);
  const signal = readSignal(op, given);
  const rules = readQuantileRules(op, given, series);
  const input = numericInputOf(op, series, given);
  const { nan, where } = input;
  const weights = weightsOf(op, rules);

  const inputs: JobInput[] = [
    isVector(series)
      ? jobInputOf(op, Slot.values, series)
      : { slot: Slot.values, pieces: usableChunks(op, series as Series<KindName>) },
  ];
  if (where !== undefined) inputs.push(jobInputOf(op, Slot.mask, where));
  if (isVector(rules.weights)) inputs.push(jobInputOf(op, Slot.weights, rules.weights));
  else if (weights !== undefined) inputs.push({ slot: Slot.weights, pieces: [withoutNulls(weights)] });

  const { method, weighting } = rules;
  return inBackground(
    op,
    signal,
    inputs,
    (job) =>
      backend.prepareQuantilesJob(
        job,
        nan === 'omit',
        method,
        ps.length,
        borrowQuantileBuffer(ps),
        weighting,
      ),
    async (job) => {
      const buffer = await job.read(newQuantileBuffer(ps.length));
      checkSearch(op, buffer, input, rules, weights);
      return buffer;
    },
  );
}
