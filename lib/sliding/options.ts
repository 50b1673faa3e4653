/** The options of `slidingWindow`. */

import { checkFunction } from '../checks/arguments.js';
import { checkChoice, checkOptions } from '../checks/options.js';
import { wrongNumber, wrongValue } from '../checks/refusals.js';
import { NAN_POLICIES, type NanPolicy } from '../columns/input.js';
import { type Duration, readSpan } from '../columns/time.js';
import { traitsOf } from '../storage/registry.js';

/** What a sliding window holds. At least one of `size` and `span` is required. */
export interface SlidingWindowOptions {
  /** It holds at most this many values, the newest. */
  size?: number | undefined;
  /** It holds the values pushed in `(now - span, now]`: milliseconds, or a duration such as `'5m'`. */
  span?: number | Duration | undefined;
  /** Gives the time in milliseconds, for `span`; `performance.now` by default. If it steps back, time stands still. */
  clock?: (() => number) | undefined;
  /** Whether a NaN is held (the default), is dropped at the push, or is a RangeError there. */
  nan?: 'propagate' | 'omit' | 'raise' | undefined;
}

export interface SlidingRules {
  readonly size: number;
  /** In milliseconds. It is infinite if time does not matter. */
  readonly span: number;
  readonly clock: () => number;
  readonly nan: NanPolicy;
}

const SLIDING_KEYS = ['size', 'span', 'clock', 'nan'] as const;

/** This looks `performance` up at each call, so a test's fake timers apply to windows made earlier. */
const sinceStart = (): number => performance.now();

export function readSlidingRules(op: string, options: SlidingWindowOptions): SlidingRules {
  const { size, span, clock = sinceStart, nan = 'propagate' } = checkOptions(op, options, SLIDING_KEYS);
  if (size === undefined && span === undefined) throw new TypeError(`${op}: needs a size, a span or both`);
  const { maxLength } = traitsOf('Float64');
  if (size !== undefined && !(Number.isInteger(size) && size >= 1 && size <= maxLength)) {
    wrongNumber(op, 'size', `an integer from 1 to ${maxLength}`, size);
  }
  const milliseconds = span === undefined ? Infinity : Number(readSpan(op, 'span', span, 'ms'));
  if (!(milliseconds > 0)) wrongValue(op, 'span', 'above 0', span);
  checkFunction(op, 'clock', clock);
  return {
    size: size ?? Infinity,
    span: milliseconds,
    clock,
    nan: checkChoice(op, 'nan', nan, NAN_POLICIES),
  };
}
