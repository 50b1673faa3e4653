/** The input of a statistic: a vector or a column, with the options that leave elements out. */

import { backend } from '../backend/backend.js';
import type { Cells, NativeColumn } from '../backend/cells.js';
import { checkChoice } from '../checks/options.js';
import { refuseBooleans } from '../checks/refusals.js';
import type { ElementOf, KindName, NumericKindName } from '../storage/elements.js';
import { elementAt, isVector, readable } from '../storage/handles.js';
import { allocate } from '../storage/memory.js';
import {
  type Numeric,
  type ReadableVector,
  type ReadPrimitives,
  TRAITS,
  type Traits,
} from '../storage/primitives.js';
import { withCurrentNulls } from './arrow.js';
import { CHUNKS, type Chunk, checkAttached, valuesOf, withoutNulls } from './chunks.js';
import { readMask } from './companions.js';
import type { Series } from './series.js';
import type { Mask } from './source-types.js';

/** Which elements a statistic reads. Nulls are always left out. */
export interface StatisticOptions {
  /** Whether a NaN takes part (the default), is left out, or is a RangeError. */
  nan?: 'propagate' | 'omit' | 'raise' | undefined;
  /** A boolean for each element, in any form that `column` takes. False or null leaves the element out. */
  where?: Mask | undefined;
}

export const STATISTIC_KEYS = ['nan', 'where'] as const;

export type NanPolicy = NonNullable<StatisticOptions['nan']>;

export const NAN_POLICIES = ['propagate', 'omit', 'raise'] as const;

/** Elements to read, some of which may be left out. */
export interface Keys<K extends KindName> {
  readonly traits: Traits<K>;
  /** Counts the elements that are left out, too. */
  readonly length: number;
  /** What the back end takes after the type. */
  readonly native: NativeColumn;
  /** The elements, if they lie in one piece with no bitmap and no mask. They may hold NaN that `native` omits. */
  readonly cells: Cells | undefined;
}

/** Good until user code next runs. */
export interface Input<K extends KindName = KindName> extends Keys<K> {
  /** `'propagate'` for a kind that has no NaN. If it is `'omit'`, `native` leaves NaN out. */
  readonly nan: NanPolicy;
  /** The option `where` as a vector. Pass this on in its place, since an iterable can be read only once. */
  readonly where: ReadableVector<'Bool'> | undefined;
}

/** Any nonzero byte is true, so for ties to be ties `Bool` needs a copy. */
function normalized(op: string, chunk: Chunk): Chunk {
  const { traits, cells, length } = chunk;
  const copy = allocate(op, traits, length);
  for (let i = 0; i < length; i++) traits.store(copy, i, traits.load(cells, i));
  return { ...chunk, cells: copy };
}

/** The chunks of a column, or a vector as one chunk. There is at least one. Throws unless all are usable. */
export function usableChunks<K extends KindName>(op: string, series: Series<K>): readonly Chunk[] {
  const chunks = (series as { [CHUNKS]?: readonly Chunk[] } | undefined)?.[CHUNKS];
  if (chunks === undefined) {
    const cells = readable(op, series as ReadPrimitives<K>);
    return [withoutNulls({ traits: series[TRAITS], cells, length: series.length })];
  }
  const current = chunks.map((chunk) => withCurrentNulls(op, 'source', chunk));
  checkAttached(op, current);
  return current;
}

/** The length of a vector or column. Throws unless it is usable. */
export function usableLength<K extends KindName>(op: string, series: Series<K>): number {
  usableChunks(op, series);
  return series.length;
}

export function describe(chunks: readonly Chunk[], mask: Cells | null, omitsNans: boolean): NativeColumn {
  const list: NativeColumn = [mask, omitsNans];
  for (const { cells, validity, offset } of chunks) list.push(cells, validity, offset);
  return list;
}

function generalInput<K extends KindName>(
  op: string,
  series: Series<K>,
  policy: NanPolicy,
  givenMask: unknown,
): Input<K> {
  checkChoice(op, 'nan', policy, NAN_POLICIES);
  // Reading a mask can run user code, so it comes before the elements are fetched.
  const where =
    givenMask === undefined ? undefined : readMask(op, 'where', givenMask, usableLength(op, series));
  const given = usableChunks(op, series);
  const { length, [TRAITS]: traits } = series;
  const mask = where === undefined ? null : valuesOf(op, 'where', where).cells;
  const chunks = traits.family === 'boolean' ? given.map((chunk) => normalized(op, chunk)) : given;
  const nan = traits.family === 'float' ? policy : 'propagate';
  const isPlain = mask === null && chunks.length === 1 && chunks[0].validity === null;
  const cells = isPlain ? chunks[0].cells : undefined;
  const native = cells !== undefined && nan !== 'omit' ? cells : describe(chunks, mask, nan === 'omit');
  return { traits, length, nan, where, native, cells };
}

/** Reads `nan` and `where` from options that `checkOptions` has passed. Read the other options first. */
export function inputOf<K extends KindName>(
  op: string,
  series: Series<K>,
  { nan, where }: StatisticOptions,
): Input<K> {
  if (nan !== undefined || where !== undefined || !isVector(series) || series[TRAITS].family === 'boolean') {
    return generalInput(op, series as Series<K>, nan === undefined ? 'propagate' : nan, where);
  }
  const cells = readable(op, series);
  return {
    traits: series[TRAITS] as Traits<K>,
    length: series.length,
    nan: 'propagate',
    where: undefined,
    native: cells,
    cells,
  };
}

/** `inputOf`, which refuses `Bool`. */
export function numericInputOf(
  op: string,
  series: Numeric,
  options: StatisticOptions,
): Input<NumericKindName> {
  const input = inputOf(op, series as Series<NumericKindName>, options);
  if (input.traits.family === 'boolean') refuseBooleans(op, 'the elements');
  return input;
}

/** The number of elements that are not left out. */
export function countPresent<K extends KindName>({ traits, native, length }: Input<K>): number {
  return Array.isArray(native) ? backend.count(traits.nativeType, native) : length;
}

export function refuseNans(op: string, count: number): never {
  throw new RangeError(`${op}: with nan: 'raise' the vector must hold no NaN, but holds ${count}`);
}

/** Throws if `nan` is `'raise'` and a NaN is present. It then costs a pass: skip it if a result rules NaN out. */
export function checkNans<K extends KindName>(op: string, input: Input<K>): void {
  if (input.nan !== 'raise') return;
  const { traits, native } = input;
  const omitting = Array.isArray(native)
    ? [native[0], true, ...native.slice(2)]
    : [null, true, native, null, 0];
  const nans = countPresent(input) - backend.count(traits.nativeType, omitting);
  if (nans > 0) refuseNans(op, nans);
}

/** The element at `position`, which is in range and not null. */
export function elementOf<K extends KindName>(op: string, series: Series<K>, position: number): ElementOf<K> {
  const traits = series[TRAITS];
  if (isVector(series)) return elementAt(op, traits, readable(op, series), position);
  const chunks = usableChunks(op, series);
  let index = position;
  let i = 0;
  while (index >= chunks[i].length) index -= chunks[i++].length;
  return elementAt(op, traits, chunks[i].cells, index);
}
