/** The option `into`, which saves a statistic of parts the cost of a new vector. */

import type { Cells } from '../backend/cells.js';
import { wrongType, wrongValue } from '../checks/refusals.js';
import { STATISTIC_KEYS, type StatisticOptions } from '../columns/input.js';
import { isVector, writable } from '../storage/handles.js';
import { adviseFilling, allocate, overlap } from '../storage/memory.js';
import { MUTABLE, type MVector, TRAITS, type Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';

/** What the option `into` may be. */
export type Destination = MVector<'Float64'> | undefined;

export interface IntoOptions<Into extends Destination = Destination> {
  /** A vector of the result's length, which is filled and returned. It may not overlap an input. */
  into?: Into | undefined;
}

/** The result of a method that takes `into`: that vector if it is given, and otherwise a new one. */
export type Filled<Into extends Destination> = Into extends undefined
  ? Vector<'Float64'>
  : MVector<'Float64'>;

/** The options of most statistics of parts. */
export interface PartOptions<Into extends Destination = Destination>
  extends StatisticOptions,
    IntoOptions<Into> {}

export const PART_KEYS = [...STATISTIC_KEYS, 'into'] as const;

function overlapsAny(cells: Cells, inputs: unknown): boolean {
  if (Array.isArray(inputs)) return inputs.some((input) => overlapsAny(cells, input));
  return ArrayBuffer.isView(inputs) && overlap(cells, inputs as Cells);
}

/**
 * The cells for `length` results: those of `into`, or new ones. `inputs` holds, in lists of any depth, every typed
 * array that will be read while they are filled.
 */
export function cellsFor(op: string, into: Destination, length: number, inputs: unknown[]): Float64Array {
  if (into === undefined) return allocate(op, traitsOf('Float64'), length) as Float64Array;
  if (!isVector(into) || into[TRAITS].name !== 'Float64' || !into[MUTABLE]) {
    wrongType(op, 'into', 'a Float64MVector', into);
  }
  const cells = writable(op, into);
  if (into.length !== length) wrongValue(op, 'the length of into', `${length}`, into.length);
  if (overlapsAny(cells, inputs)) throw new RangeError(`${op}: into must not overlap an input`);
  adviseFilling(cells, 0, length);
  return cells as Float64Array;
}

/** What a method returns, once it has filled the `cells` that `cellsFor` gave for `into`. */
export function filled<Into extends Destination>(into: Into | undefined, cells: Float64Array): Filled<Into> {
  return (into ?? traitsOf('Float64').immutable(cells as Cells)) as Filled<Into>;
}
