/**
 * The order of a queue's values around the quantiles that are asked for. It is kept only while that is cheaper than
 * scanning the queue for each question.
 *
 * The index lags behind the queue, and a question first brings it up to date. If that would take about as long as a
 * scan, or the answer lies outside the brackets, the question scans instead. While questions come often enough, each
 * scan is followed by a step of catching up. So a large index is built, or mended after a burst, without a pause.
 */

import { interpolated, liesBetween, locate } from '../statistics/position.js';
import { BracketedValues, EVERYTHING } from './brackets.js';
import { Focus } from './focus.js';
import type { Cursor, Queue } from './queue.js';

/** Steps begin once this many scans have come close together, so that a few at once do not start an index. */
const SCANS_BEFORE_STEPS = 8;
/** A value in a gap takes about this many times less work than one in a bracket. */
const GAP_DISCOUNT = 16;
/** The focus is chosen afresh after this many changes for each value, plus a number that pays for a short queue's. */
const REVIEW_AFTER = { perValue: 64, least: 2 ** 15 };
/** An index whose changes take no more work than this has little to gain from a review. */
const LIGHT_WORK = 1 / 4;

/**
 * How many values one call may insert into the tree or remove from it, for a queue of `length`. They take somewhat less
 * time than a scan. The second term holds once the tree outgrows the caches.
 */
function changesPerStep(length: number): number {
  return Math.min(64 + (length >>> 7), 512 + (length >>> 12));
}

/** The work of one change, on average, if the brackets hold the fraction `kept` of the values. */
function workWhenKeeping(kept: number): number {
  return kept + (1 - kept) / GAP_DISCOUNT;
}

export class RankIndex {
  /** Whether `step` should be called soon. A push can do so, which keeps the step's time apart from a scan's. */
  isStepDue = false;
  declare private readonly queue: Queue;
  readonly #values = new BracketedValues();
  #focus = new Focus();
  /** The index holds the queue's values from `first` up to `end`. */
  declare private readonly first: Cursor;
  declare private readonly end: Cursor;
  /** The work that one change is expected to take with the present brackets, where one to the tree takes 1. */
  #workPerChange = 1;
  /** Whether the last question was up to date, but its answer lay outside the brackets. */
  #hasMissed = false;
  /** The changes that recent scans could have paid for, less those that an index would have had to make. */
  #savings = 0;
  /** These three are readings of `Queue.changes`. */
  #scannedAt = 0;
  #bracketedAt = 0;
  #reviewAt = REVIEW_AFTER.least;

  constructor(queue: Queue) {
    this.queue = queue;
    this.first = queue.first.copy();
    this.end = queue.first.copy();
  }

  /** Follows values leaving the queue: starts afresh if most of the index has left, and releases what is not needed. */
  trim(): void {
    const queue = this.queue;
    const { position } = queue.first;
    if (position - this.first.position > this.end.position - position) this.#empty();
    queue.releaseBefore(this.first);
  }

  /** Brings the index up to date for a question, if that is quick. Otherwise it returns false, and the caller scans. */
  prepare(): boolean {
    const queue = this.queue;
    if (this.isStepDue || queue.changes >= this.#reviewAt) this.#attend();
    const lag = queue.changes - this.first.position - this.end.position;
    const most = changesPerStep(queue.length);
    return lag * this.#workPerChange <= most && this.#catchUp(most);
  }

  /** The quantile `p`, or undefined if the caller must scan. `method` indexes `QUANTILE_METHODS`. */
  quantile(p: number, method: number): number | undefined {
    const values = this.#values;
    const { length } = this.queue;
    if (length === 0 || values.nans > 0) return Number.NaN;
    const rank = locate(method, length, p);
    const low = values.at(rank);
    const high = liesBetween() ? values.at(rank + 1) : low;
    if (low <= high) return liesBetween() ? interpolated(low, high) : low;
    this.#hasMissed = true;
    return undefined;
  }

  /** The fraction of the values that are at most `x`, or undefined if the caller must scan. */
  cdf(x: number): number | undefined {
    if (this.#values.nans > 0) return Number.NaN;
    const count = this.#values.countUpTo(x);
    if (count >= 0) return count / this.queue.length;
    this.#hasMissed = true;
    return undefined;
  }

  /** Learns from a question that had to scan, whose answers lie at the quantiles `ps`. */
  noteScan(ps: readonly number[]): void {
    const { changes, length } = this.queue;
    let isRefocused = false;
    for (const p of ps) isRefocused = this.#focus.watch(p) || isRefocused;
    if (this.#hasMissed && !isRefocused) this.#focus.noteMiss(changes - this.#bracketedAt < length);
    if (this.#hasMissed || isRefocused) this.#empty();

    const most = changesPerStep(length);
    const needed = SCANS_BEFORE_STEPS * most;
    // An index that was up to date has shown that questions come often enough.
    const avoided = (changes - this.#scannedAt) * workWhenKeeping(this.#focus.kept);
    const saved = this.#hasMissed ? needed : Math.max(this.#savings - avoided, 0);
    this.#savings = Math.min(saved + most, 2 * needed);
    this.isStepDue = this.#savings > needed;
    this.#scannedAt = changes;
    this.#hasMissed = false;
  }

  step(): void {
    this.isStepDue = false;
    let most = changesPerStep(this.queue.length);
    if (this.first.position === this.end.position) {
      this.#values.reset(this.#focus.bracketsFor(this.queue));
      this.#workPerChange = workWhenKeeping(this.#focus.kept);
      this.#bracketedAt = this.queue.changes;
      // Sampling has taken most of this step's time.
      most = changesPerStep(0);
    }
    this.#catchUp(most);
  }

  /** The rare work of a question. A review forgets old questions, and gives narrow brackets another chance. */
  #attend(): void {
    const { changes, length } = this.queue;
    if (this.isStepDue) this.step();
    if (changes < this.#reviewAt) return;
    this.#reviewAt = changes + REVIEW_AFTER.perValue * length + REVIEW_AFTER.least;
    if (this.#workPerChange <= LIGHT_WORK) return;
    this.#focus = new Focus();
    this.#empty();
  }

  #empty(): void {
    if (this.end.position > this.first.position) this.#values.reset(EVERYTHING);
    this.#workPerChange = 1;
    this.first.moveTo(this.queue.first);
    this.end.moveTo(this.queue.first);
  }

  /**
   * Removes what has left the queue and adds what has come, until the work equals `most` changes to the tree. Returns
   * whether the index is then up to date.
   */
  #catchUp(most: number): boolean {
    const { first, end } = this.queue;
    const values = this.#values;
    let work = most * GAP_DISCOUNT;
    while (this.first.position < first.position && work > 0) {
      work -= values.change(this.first.take(), -1) ? GAP_DISCOUNT : 1;
    }
    while (this.end.position < end.position && work > 0) {
      work -= values.change(this.end.take(), 1) ? GAP_DISCOUNT : 1;
    }
    return this.first.position === first.position && this.end.position === end.position;
  }
}
