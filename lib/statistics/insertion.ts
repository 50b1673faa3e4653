import { backend } from '../backend/backend.js';
import { isList } from '../checks/arguments.js';
import { listWithin } from '../checks/limits.js';
import { checkChoice, checkOptions } from '../checks/options.js';
import { refuseBooleans, wrongType } from '../checks/refusals.js';
import { valuesOf } from '../columns/chunks.js';
import { checkNans, numericInputOf, type StatisticOptions } from '../columns/input.js';
import { StatisticTopic } from '../columns/series.js';
import { converted, Reading } from '../construction/conversion.js';
import type { KindName } from '../storage/elements.js';
import { isVector } from '../storage/handles.js';
import { allocate } from '../storage/memory.js';
import type { Numeric, Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';

export interface InsertionOptions extends StatisticOptions {
  /** Whether a value goes before the elements that equal it (the default), or after them. */
  side?: 'left' | 'right' | undefined;
}

const OP = 'searchSorted';
const INSERTION_KEYS = ['nan', 'where', 'side'] as const;
const SIDES = ['left', 'right'] as const;

/** A plain array holds no more than this without holes. */
const MOST_LISTED = 2 ** 27;

/** A kind that can hold `values` exactly, if any can. It reads no further than the first that no kind holds. */
function kindFor(values: ArrayLike<unknown>): KindName {
  let kind: KindName = 'Float64';
  for (let i = 0; i < values.length; i++) {
    const x = values[i];
    if (typeof x === 'number') continue;
    if (typeof x !== 'bigint') break;
    if (x >= 2 ** 63) return 'Uint64';
    if (x >= 2 ** 53 || x < -(2 ** 53)) kind = 'Int64';
  }
  return kind;
}

/** `values` as a vector or typed array. */
function unboxed(values: Iterable<unknown> | ArrayLike<unknown>): unknown {
  if (isVector(values) || ArrayBuffer.isView(values)) return values;
  if (!isList(values)) wrongType(OP, 'values', 'a vector or list (for one value, use binarySearch)', values);
  const list = listWithin(OP, 'values', values, MOST_LISTED);
  const traits = traitsOf(kindFor(list));
  return traits.immutable(converted(new Reading(`${OP}: values`, traits), list));
}

/** Searching sorted elements for many values at once. */
export abstract class Insertion<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(m log n) for m values, and O(n) more if elements can be left out. Where each of `values` would go among these
   * elements, which must ascend with NaN last. The values may be of any numeric kind, and are compared exactly.
   *
   * @example
   * ```js
   * const sorted = IntVector.of(10, 20, 20, 30);
   * sorted.searchSorted([20, 25.5, 99]).toArray(); // => [1, 3, 4]
   * sorted.searchSorted([20], { side: 'right' }).toArray(); // => [3]
   * ```
   */
  searchSorted(
    this: Numeric,
    values: Iterable<number | bigint> | ArrayLike<number | bigint>,
    options?: InsertionOptions,
  ): Vector<'Uint32'> {
    const given = checkOptions(OP, options, INSERTION_KEYS);
    const { side = 'left' } = given;
    const afterTies = checkChoice(OP, 'side', side, SIDES) === 'right';
    const sought = unboxed(values);
    const sorted = numericInputOf(OP, this, given);
    checkNans(OP, sorted);
    const { traits, cells, length } = valuesOf(OP, 'values', sought);
    if (traits.family === 'boolean') refuseBooleans(OP, 'values');
    const out = allocate(OP, traitsOf('Uint32'), length);
    backend.searchSorted(sorted.traits.nativeType, sorted.native, traits.nativeType, cells, afterTies, out);
    return traitsOf('Uint32').immutable(out);
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Insertion<K> {}
}
