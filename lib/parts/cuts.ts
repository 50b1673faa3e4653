/** The ways to cut a series into slices, checked and put in the core's terms. */

import { backend } from '../backend/backend.js';
import { NativeType } from '../backend/cells.js';
import { CutTag, type NativeCut, type NativeSlices } from '../backend/parts.js';
import { checkCount } from '../checks/arguments.js';
import { show, wrongNumber, wrongType, wrongValue } from '../checks/refusals.js';
import { valuesOf } from '../columns/chunks.js';
import type { NumericKindName, StorageOf } from '../storage/elements.js';
import { isVector } from '../storage/handles.js';
import type { Numeric } from '../storage/primitives.js';
import { allocateIds, type Grouping, nativeGroups } from './keys/grouping.js';

/** Whole numbers in a vector, typed array or array. */
export type Offsets = Numeric | StorageOf<NumericKindName> | readonly number[];

export interface Cut {
  /** The number of parts. */
  readonly count: number;
  /** Whether the parts are windows. */
  readonly slides?: boolean;
  /** Whether elements at either end may be in no part. */
  readonly isPartial?: boolean;
  /** The slices that the windows stay within, if any. */
  readonly within?: SliceCut | undefined;
  /** Returns the core's arguments, which hold until user code next runs. Throws if what the cut views is unusable. */
  native(op: string): NativeCut;
}

/** A cut whose parts do not overlap. */
export interface SliceCut extends Cut {
  native(): NativeSlices;
  /** Names the part that holds `position`, for a message. */
  nameOfPartAt(position: number): string;
  /** Returns the position before `position` in its part, of which there must be one. */
  positionBefore(position: number): number;
}

export function checkPositive(op: string, what: string, count: number): void {
  if (!(Number.isSafeInteger(count) && count > 0)) wrongNumber(op, what, 'a positive integer', count);
}

export function cutRows(op: string, length: number, width: number): SliceCut {
  checkPositive(op, 'width', width);
  if (length % width !== 0) wrongValue(op, 'width', `a divisor of the length, ${length}`, width);
  return {
    count: length / width,
    native: () => [CutTag.rows, length === 0 ? 1 : width],
    nameOfPartAt: (position) => `row ${Math.floor(position / width)}`,
    positionBefore: (position) => position - 1,
  };
}

function copyOffsets(op: string, length: number, offsets: Offsets): Uint32Array {
  const values = Array.isArray(offsets) ? undefined : valuesOf(op, 'offsets', offsets);
  const copy = allocateIds(op, (values ?? (offsets as number[])).length);
  for (let i = 0; i < copy.length; i++) {
    const given = values === undefined ? (offsets as number[])[i] : values.traits.load(values.cells, i);
    const offset = (typeof given === 'bigint' ? Number(given) : given) as number;
    if (!(Number.isInteger(offset) && offset >= 0 && offset <= length)) {
      checkCount(op, `offsets[${i}]`, offset, length);
    }
    copy[i] = offset;
  }
  return copy;
}

export function cutSegments(op: string, length: number, offsets: Offsets): SliceCut {
  if (!(Array.isArray(offsets) || isVector(offsets) || ArrayBuffer.isView(offsets))) {
    wrongType(op, 'offsets', 'a vector, typed array or array of integers', offsets);
  }
  const copy = copyOffsets(op, length, offsets);
  if (copy.length === 0) wrongValue(op, 'the length of offsets', 'at least 1', 0);
  const fall = backend.findFall(NativeType.Uint32, copy);
  if (fall < copy.length) {
    wrongValue(op, `offsets[${fall}]`, `at least the one before it, ${copy[fall - 1]}`, copy[fall]);
  }
  return {
    count: copy.length - 1,
    isPartial: true,
    native: () => [CutTag.segments, copy],
    nameOfPartAt: (position) => `segment ${copy.findLastIndex((offset) => offset <= position)}`,
    positionBefore: (position) => position - 1,
  };
}

/** Shows the key of a group, or the keys of several key columns. */
function showKey(key: unknown): string {
  if (Array.isArray(key)) return `[${key.map(showKey).join(', ')}]`;
  return key instanceof Date ? key.toISOString() : show(key);
}

export function cutGroups(grouping: Grouping<unknown>): SliceCut {
  const { count, ids } = grouping;
  return {
    count,
    native: () => [CutTag.groups, ...nativeGroups(grouping)],
    nameOfPartAt: (position) => `the group of key ${showKey(grouping.listKeys()[ids[position]])}`,
    positionBefore: (position) => ids.lastIndexOf(ids[position], position - 1),
  };
}
