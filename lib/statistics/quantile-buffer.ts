/**
 * A quantile buffer carries probabilities to the core and quantiles back. Its first fields say what the search met.
 * native/binding/quantile_buffer.h is the other end.
 */

import { wrongInt } from '../checks/refusals.js';
import { type NanPolicy, refuseNans } from '../columns/input.js';
import type { KindName } from '../storage/elements.js';

/** The fields of `Outcome` in native/quantiles/request.h. */
export const NUMBERS = 0;
export const NANS = 1;
const UNSAFE_INTEGER = 2;
export const INVALID_WEIGHT = 3;
const OUTCOME_FIELDS = 4;

const REUSED_QUANTILES = 128;
let reused: Float64Array | undefined;

export function newQuantileBuffer(count: number): Float64Array {
  return new Float64Array(OUTCOME_FIELDS + count);
}

/**
 * Returns a buffer that holds `ps`. The caller must finish with it before any user code runs, because short buffers
 * are reused: allocating one costs more than the call that it serves.
 */
export function borrowQuantileBuffer(ps: readonly number[]): Float64Array {
  reused ??= newQuantileBuffer(REUSED_QUANTILES);
  const buffer = ps.length > REUSED_QUANTILES ? newQuantileBuffer(ps.length) : reused;
  for (let i = 0; i < ps.length; i++) buffer[OUTCOME_FIELDS + i] = ps[i];
  return buffer;
}

/** Throws if the search met what `nan` forbids, or rests on an element that `kind` cannot give. */
export function checkOutcome(
  op: string,
  buffer: Float64Array,
  nan: NanPolicy,
  kind: KindName | undefined,
): void {
  if (buffer[NANS] > 0 && nan === 'raise') refuseNans(op, buffer[NANS]);
  if (buffer[UNSAFE_INTEGER] !== 0 && kind === 'Int') wrongInt(op, buffer[UNSAFE_INTEGER]);
}

export function answerAt(buffer: Float64Array, i: number): number {
  return buffer[OUTCOME_FIELDS + i];
}

/** Replaces each of `ps` by its quantile. */
export function answersFor(buffer: Float64Array, ps: number[]): number[] {
  for (let i = 0; i < ps.length; i++) ps[i] = buffer[OUTCOME_FIELDS + i];
  return ps;
}
