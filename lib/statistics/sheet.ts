/**
 * A sheet carries probabilities to the core and quantiles back, after a head that says what the search met.
 * native/binding/sheet.h is the other end.
 */

import { wrongInt } from '../checks/refusals.js';
import { type NanPolicy, refuseNans } from '../columns/input.js';
import type { KindName } from '../storage/elements.js';

/** The fields of `Outcome` in native/quantiles/request.h. */
export const NUMBERS = 0;
export const NANS = 1;
const UNSAFE_INTEGER = 2;
export const INVALID_WEIGHT = 3;
const HEAD = 4;

const REUSED_QUANTILES = 128;
let reused: Float64Array | undefined;

export function newSheet(count: number): Float64Array {
  return new Float64Array(HEAD + count);
}

/** A sheet to finish with before any user code runs. A short one is reused: a new buffer costs more than its call. */
export function borrowSheet(ps: readonly number[]): Float64Array {
  reused ??= newSheet(REUSED_QUANTILES);
  const sheet = ps.length > REUSED_QUANTILES ? newSheet(ps.length) : reused;
  for (let i = 0; i < ps.length; i++) sheet[HEAD + i] = ps[i];
  return sheet;
}

/** Throws if the search met what `nan` forbids, or rests on an element that `kind` cannot give. */
export function checkOutcome(
  op: string,
  sheet: Float64Array,
  nan: NanPolicy,
  kind: KindName | undefined,
): void {
  if (sheet[NANS] > 0 && nan === 'raise') refuseNans(op, sheet[NANS]);
  if (sheet[UNSAFE_INTEGER] !== 0 && kind === 'Int') wrongInt(op, sheet[UNSAFE_INTEGER]);
}

export function answerAt(sheet: Float64Array, i: number): number {
  return sheet[HEAD + i];
}

/** Replaces each of `ps` by its quantile. */
export function answersFor(sheet: Float64Array, ps: number[]): number[] {
  for (let i = 0; i < ps.length; i++) ps[i] = sheet[HEAD + i];
  return ps;
}
