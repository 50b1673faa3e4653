/** The ways to cut a series into sliding windows. */

import { backend } from '../backend/backend.js';
import { CutTag, type NativeCut, type NativeWindows } from '../backend/parts.js';
import { checkCount } from '../checks/arguments.js';
import { checkChoice, checkFlag, checkOptions } from '../checks/options.js';
import { wrongValue } from '../checks/refusals.js';
import { type Values, valuesOf } from '../columns/chunks.js';
import { readTimes } from '../columns/companions.js';
import type { ColumnSource } from '../columns/source-types.js';
import { type Duration, readSpan } from '../columns/time.js';
import { isVector } from '../storage/handles.js';
import { MUTABLE } from '../storage/primitives.js';
import { type Cut, checkPositive, type SliceCut } from './cuts.js';

export interface RollingOptions {
  /** Put `floor(size / 2)` elements of each window before its own, and the rest after. */
  center?: boolean | undefined;
  /** A window with fewer values has no result. From 0 to `size`, which is the default; 1 if that is infinite. */
  minCount?: number | undefined;
}

export interface RollingByOptions {
  /** Which ends of the span belong to a window: `'right'` (the default) is `(t - span, t]`. */
  closed?: 'right' | 'left' | 'both' | 'neither' | undefined;
  /** A window with fewer values has no result; 1 by default. */
  minCount?: number | undefined;
}

/** Numbers or `Date`s with no nulls, in any form that `column` takes. */
export type Times = ColumnSource;

const CLOSED = ['right', 'left', 'both', 'neither'] as const;
const FARTHEST = 2n ** 64n - 1n;

/** A cut with a window for each element. */
export interface WindowCut extends Cut {
  /** Whether each window holds its own element. */
  readonly holdsOwn: boolean;
}

function keptWithin(slices: SliceCut | undefined, windows: NativeWindows): NativeCut {
  return slices === undefined ? windows : [CutTag.within, ...slices.native(), ...windows];
}

export function cutRolling(
  op: string,
  length: number,
  within: SliceCut | undefined,
  size: number,
  options?: RollingOptions,
): WindowCut {
  const grows = size === Number.POSITIVE_INFINITY;
  if (!grows) checkPositive(op, 'size', size);
  const { center, minCount = grows ? 1 : size } = checkOptions(op, options, ['center', 'minCount']);
  const isCentred = checkFlag(op, 'center', center);
  if (isCentred && grows) wrongValue(op, 'the size of a centred window', 'finite', size);
  checkCount(op, 'minCount', minCount, Math.min(size, Number.MAX_SAFE_INTEGER));
  const after = isCentred ? Math.floor((size - 1) / 2) : 0;
  const windows: NativeWindows = [CutTag.rolling, Math.min(size - 1 - after, length), after, minCount];
  return { count: length, slides: true, within, holdsOwn: true, native: () => keptWithin(within, windows) };
}

function checkRising(op: string, { traits, cells, length }: Values, within: SliceCut | undefined): void {
  const { nativeType } = traits;
  const fall = within
    ? backend.findFallWithin(nativeType, cells, ...within.native())
    : backend.findFall(nativeType, cells);
  if (fall === length) return;
  const time = traits.load(cells, fall);
  const fault = Number.isNaN(time)
    ? 'is NaN'
    : `falls from ${traits.load(cells, within?.positionBefore(fall) ?? fall - 1)} to ${time}`;
  const rule = within ? `ascend within ${within.nameOfPartAt(fall)}` : 'ascend';
  throw new RangeError(`${op}: times must ${rule}, but at position ${fall} it ${fault}`);
}

/** Returns how far back a whole time may lie. */
function reachOf(span: number | bigint, closedLeft: boolean): BigUint64Array {
  if (span > FARTHEST) return BigUint64Array.of(FARTHEST);
  const whole = typeof span === 'bigint' ? span : BigInt(closedLeft ? Math.floor(span) : Math.ceil(span));
  return BigUint64Array.of(closedLeft ? whole : whole - 1n);
}

export function cutRollingBy(
  op: string,
  length: number,
  within: SliceCut | undefined,
  times: Times,
  givenSpan: number | bigint | Duration,
  options?: RollingByOptions,
): WindowCut {
  const { closed = 'right', minCount = 1 } = checkOptions(op, options, ['closed', 'minCount']);
  checkChoice(op, 'closed', closed, CLOSED);
  checkCount(op, 'minCount', minCount, Number.MAX_SAFE_INTEGER);
  const { times: source, unit } = readTimes(op, 'times', times, length);
  const span = readSpan(op, 'span', givenSpan, unit);
  if (!(closed === 'both' ? span >= 0 : span > 0)) wrongValue(op, 'span', 'positive', givenSpan);
  const closedLeft = closed === 'left' || closed === 'both';
  const closedRight = closed === 'right' || closed === 'both';
  const reach = reachOf(span, closedLeft);

  checkRising(op, valuesOf(op, 'times', source), within);
  const mayChange = !isVector(source) || source[MUTABLE];

  return {
    count: length,
    slides: true,
    within,
    holdsOwn: closedRight,
    native(statistic) {
      const now = valuesOf(statistic, 'times', source);
      if (mayChange) checkRising(statistic, now, within);
      const { nativeType } = now.traits;
      return keptWithin(within, [
        CutTag.rollingBy,
        nativeType,
        now.cells,
        Number(span),
        reach,
        closedLeft,
        closedRight,
        minCount,
      ]);
    },
  };
}
