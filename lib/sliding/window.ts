/** The latest numbers of a running program, and their exact statistics. */

import type { Cells } from '../backend/cells.js';
import { refuseHabits, STATISTIC_HABITS } from '../checks/habits.js';
import { checkNoOptions, checkOptions } from '../checks/options.js';
import { wrongNumber, wrongType } from '../checks/refusals.js';
import { withoutNulls } from '../columns/chunks.js';
import { type Column, columnOf } from '../columns/column.js';
import { inputOf, type NanPolicy, STATISTIC_KEYS, type StatisticOptions } from '../columns/input.js';
import { refuseSecondElement } from '../construction/builder.js';
import type { Elements } from '../construction/collector.js';
import { converted, Reading } from '../construction/conversion.js';
import { INSPECT } from '../platform/node.js';
import {
  checkProbabilities,
  checkProbability,
  DEFAULT_RULES,
  QUANTILE_KEYS,
  type QuantileOptions,
  readQuantileRules,
} from '../statistics/options.js';
import { findQuantiles } from '../statistics/quantile-search.js';
import {
  readSummaryNames,
  SUMMARY_KEYS,
  type Summarizable,
  type SummaryName,
  type SummaryOptions,
  summarize,
} from '../statistics/summary-names.js';
import type { MeanOptions, SumOptions } from '../statistics/sums.js';
import type { Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import { readSlidingRules, type SlidingRules, type SlidingWindowOptions } from './options.js';
import { Queue } from './queue.js';
import { RankIndex } from './rank-index.js';

/** Between questions, pushes drop old values this many times in each span, so that memory follows them. */
const SWEEPS_PER_SPAN = 8;

/** The index of the method in `options`, or -1 if they leave values out or weigh them, which only a scan can do. */
function methodForIndex(op: string, options: QuantileOptions): number {
  const { method, nan, where, counts, weights } = checkOptions(op, options, QUANTILE_KEYS);
  const takesAll = nan === undefined && where === undefined && counts === undefined && weights === undefined;
  return takesAll ? readQuantileRules(op, { method }).method : -1;
}

function refuseNan(op: string): never {
  throw new RangeError(`${op}: with nan: 'raise' the window takes no NaN`);
}

/**
 * The latest numbers of a running program. `slidingWindow` makes one. Each statistic equals that of `toVector()`, and
 * takes the same options. An order statistic costs O(log n) for each value that has come or gone since the last one,
 * or O(n) if that is less; with an option other than `method`, it costs O(n).
 */
export class SlidingWindow {
  readonly #size: number;
  readonly #span: number;
  /** Undefined if time does not matter. */
  readonly #clock: (() => number) | undefined;
  readonly #nan: NanPolicy;
  #queue: Queue;
  #index: RankIndex;
  /** The latest time that the clock has given. */
  #now = -Number.MAX_VALUE;
  /** The time from which a push drops old values. */
  #nextSweep = Infinity;

  /** @hidden */
  constructor({ size, span, clock, nan }: SlidingRules) {
    this.#size = size;
    this.#span = span;
    this.#clock = span < Infinity ? clock : undefined;
    this.#nan = nan;
    this.#queue = new Queue(span < Infinity);
    this.#index = new RankIndex(this.#queue);
  }

  /** Amortised O(1). The number of values held now. */
  get length(): number {
    this.#refresh('length');
    return this.#queue.length;
  }

  /** Amortised O(1). Adds `x` as the newest value. Throws, adding nothing, unless it is a number and the clock works. */
  push(x: number): void {
    if (arguments.length > 1) refuseSecondElement();
    if (typeof x !== 'number') wrongType('push', 'the value', 'a number', x);
    if (Number.isNaN(x) && this.#nan === 'raise') refuseNan('push');
    this.#readClock('push');
    this.#add(x);
  }

  /** Amortised O(m). Adds the m numbers of `values`, all at one time. Throws as `push` does, adding none. */
  append(values: Elements<'Float64'>): void {
    const op = 'append';
    const added = converted(new Reading(op, traitsOf('Float64')), values) as unknown as Float64Array;
    if (this.#nan === 'raise' && added.includes(Number.NaN)) refuseNan(op);
    this.#readClock(op);
    for (let i = 0; i < added.length; i++) this.#add(added[i]);
  }

  /** O(1). Drops every value, and gives up their memory. */
  clear(): void {
    this.#adopt(new Queue(this.#clock !== undefined));
  }

  /** O(n), a copy. The values held now, oldest first. */
  toVector(options?: never): Vector<'Float64'> {
    checkNoOptions('toVector', options);
    this.#refresh('toVector');
    return this.#values().toVector();
  }

  /** `quantile(0.5, options)`. */
  median(options?: QuantileOptions): number {
    this.#refresh('median');
    return this.#quantile('median', 0.5, options);
  }

  /** The quantile `p`, or NaN if there are no values. Throws a RangeError unless `p` is from 0 to 1. */
  quantile(p: number, options?: QuantileOptions): number {
    checkProbability('quantile', p);
    this.#refresh('quantile');
    return this.#quantile('quantile', p, options);
  }

  /** `quantile` of each of `ps`, in that order, all at one time. */
  quantiles(ps: Iterable<number> | ArrayLike<number>, options?: QuantileOptions): number[] {
    const list = checkProbabilities('quantiles', ps);
    this.#refresh('quantiles');
    return this.#quantiles('quantiles', list, options);
  }

  /** The fraction of the values that are at most `x`, or NaN if there are none. */
  cdf(x: number | bigint, options?: StatisticOptions): number {
    this.#refresh('cdf');
    const isPlain = typeof x === 'number' && !Number.isNaN(x) && options === undefined;
    const found = isPlain && this.#index.prepare() ? this.#index.cdf(x) : undefined;
    if (found !== undefined) return found;
    const fraction = this.#values().cdf(x, options);
    if (isPlain) this.#index.noteScan(Number.isNaN(fraction) ? [] : [fraction]);
    return fraction;
  }

  /** The least value, or NaN if there are none. */
  minimum(options?: StatisticOptions): number {
    if (options !== undefined) checkOptions('minimum', options, STATISTIC_KEYS);
    this.#refresh('minimum');
    return this.#quantile('minimum', 0, options);
  }

  /** The greatest value, or NaN if there are none. */
  maximum(options?: StatisticOptions): number {
    if (options !== undefined) checkOptions('maximum', options, STATISTIC_KEYS);
    this.#refresh('maximum');
    return this.#quantile('maximum', 1, options);
  }

  /** O(n). The sum. It is added afresh, so a value that has gone leaves no rounding error behind. */
  sum(options?: SumOptions): number {
    this.#refresh('sum');
    return this.#values().sum(options);
  }

  /** O(n). The mean, or NaN if there are no values. */
  mean(options?: MeanOptions): number {
    this.#refresh('mean');
    return this.#values().mean(options);
  }

  /**
   * An object with the statistics `names`, all at one time. The count, the extremes and the quantiles cost what their
   * own calls do, and other names O(n).
   *
   * @example
   * ```js
   * const recent = slidingWindow({ size: 3 });
   * recent.append([900, 10, 30, 20]);
   * recent.summary(['count', 'p50', 'maximum']); // => { count: 3, p50: 20, maximum: 30 }
   * ```
   */
  summary<const Name extends SummaryName>(
    names: readonly Name[],
    options?: SummaryOptions,
  ): Record<Name, number> {
    const op = 'summary';
    const { nan, where, method, ddof } = checkOptions(op, options, SUMMARY_KEYS);
    const list = readSummaryNames(op, names);
    this.#refresh(op);
    const takesAll = nan === undefined && where === undefined;
    const mask = takesAll ? undefined : inputOf(op, this.#values(), { nan, where }).where;
    const scanning = (name: string) => (given?: never) => this.#values()[name as 'mean'](given);
    const target = {
      ...Object.fromEntries(list.map((name) => [name, scanning(name)])),
      count: takesAll ? () => this.#queue.length : scanning('count'),
      minimum: (given?: never) => this.#quantile(op, 0, given),
      maximum: (given?: never) => this.#quantile(op, 1, given),
      quantiles: (ps: number[], given?: never) => this.#quantiles(op, ps, given),
    } as Summarizable<number>;
    const results = summarize(op, target, list, { nan, where: mask, method, ddof });
    return Object.fromEntries(results) as Record<Name, number>;
  }

  /** @hidden */
  [INSPECT](): unknown {
    return #queue in this ? `SlidingWindow { size: ${this.#size}, span: ${this.#span} }` : this;
  }

  #readClock(op: string): void {
    const clock = this.#clock;
    if (clock === undefined) return;
    const time = clock();
    if (!Number.isFinite(time)) wrongNumber(op, 'the time from the clock', 'a finite number', time);
    if (time > this.#now) this.#now = time;
  }

  #add(x: number): void {
    if (Number.isNaN(x) && this.#nan === 'omit') return;
    if (this.#queue.isFull || this.#now >= this.#nextSweep || this.#index.isStepDue) this.#tidy();
    this.#queue.push(x, this.#now);
  }

  /** The rare work of a push, kept apart so that V8 inlines the rest. */
  #tidy(): void {
    this.#dropOld();
    if (this.#index.isStepDue) this.#index.step();
    if (this.#queue.isFull) this.#queue.extend();
  }

  /** Each question begins here. Until then the queue may still hold values that have left the window. */
  #refresh(op: string): void {
    this.#readClock(op);
    this.#dropOld();
  }

  #dropOld(): void {
    this.#queue.keepNewest(this.#size);
    if (this.#clock !== undefined) this.#expire();
    this.#index.trim();
  }

  #expire(): void {
    const queue = this.#queue;
    queue.keepAfter(this.#now - this.#span);
    this.#nextSweep = this.#now + this.#span / SWEEPS_PER_SPAN;
    if (queue.isSparse) this.#adopt(queue.compacted());
  }

  #adopt(queue: Queue): void {
    this.#index = new RankIndex(queue);
    this.#queue = queue;
  }

  /** A view of the values, which is good until the next push. */
  #values(): Column<'Float64'> {
    const traits = traitsOf('Float64');
    const chunks = this.#queue
      .views()
      .map((view) => withoutNulls({ traits, cells: view as unknown as Cells, length: view.length }));
    return columnOf('slidingWindow', chunks) as Column<'Float64'>;
  }

  #quantile(op: string, p: number, options: QuantileOptions | undefined): number {
    const method = options === undefined ? DEFAULT_RULES.method : methodForIndex(op, options);
    const found = method >= 0 && this.#index.prepare() ? this.#index.quantile(p, method) : undefined;
    return found ?? this.#scan(op, [p], method, options)[0];
  }

  #quantiles(op: string, ps: number[], options: QuantileOptions | undefined): number[] {
    const method = options === undefined ? DEFAULT_RULES.method : methodForIndex(op, options);
    if (method >= 0 && this.#index.prepare()) {
      const found = ps.map((p) => this.#index.quantile(p, method));
      if (!found.includes(undefined)) return found as number[];
    }
    return this.#scan(op, ps, method, options);
  }

  /** Replaces each of `ps` by its quantile. */
  #scan(op: string, ps: number[], method: number, options: QuantileOptions | undefined): number[] {
    if (method >= 0) this.#index.noteScan(ps);
    return findQuantiles(op, this.#values(), ps, options);
  }
}

Object.setPrototypeOf(
  SlidingWindow.prototype,
  refuseHabits({}, 'sliding windows', {
    ...STATISTIC_HABITS,
    add: 'push(x)',
    record: 'push(x)',
    observe: 'push(x)',
    reset: 'clear()',
  }),
);

/**
 * O(1). An empty window, which will hold the newest `size` numbers, or those of the last `span`, or those that meet
 * both. It starts no timer. Throws a TypeError if neither is given.
 *
 * @example
 * ```js
 * const latencies = slidingWindow({ span: '5m' });
 * for (const milliseconds of [12, 15, 11, 240]) latencies.push(milliseconds);
 * latencies.median(); // => 13.5
 * ```
 */
export function slidingWindow(options: SlidingWindowOptions): SlidingWindow {
  return new SlidingWindow(readSlidingRules('slidingWindow', options));
}
