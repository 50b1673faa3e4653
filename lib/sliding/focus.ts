/**
 * Which quantiles a window has been asked for, and the brackets that will very likely hold them for a while. As in
 * Floyd and Rivest's selection, a sample gives the brackets. They decide only the speed, never an answer.
 */

import type { Cells } from '../backend/cells.js';
import { traitsOf } from '../storage/registry.js';
import { type Brackets, EVERYTHING } from './brackets.js';
import type { Queue } from './queue.js';

/** A larger sample gives narrower brackets. With this one, the median's holds 3% of the values. */
const LONGEST_SAMPLE = 8192;
/** A queue up to this long fits one leaf of the tree, so brackets would save nothing. */
const LONGEST_KEPT_WHOLE = 64;
/** Each bracket costs two comparisons for every value, and more than these would hold most values anyway. */
const MOST_BRACKETS = 8;
/** How far a bracket reaches on each side at first, in standard errors of the sample's quantile. */
const FIRST_REACH = 3;
/** Four widenings by this factor make the median's bracket hold every value. */
const WIDENING = 3;

/** Every window takes its samples in this one array. */
let sampleRoom: Float64Array | undefined;

/** How far the bracket of `p` reaches on each side, as a fraction of the values. */
function marginOf(p: number, reach: number, sampled: number): number {
  return reach * (Math.sqrt((p * (1 - p)) / sampled) + 1 / sampled);
}

export class Focus {
  /** The fraction of the values that the last brackets held, or before those a guess. */
  kept = 1 / 16;
  readonly #ps: number[] = [];
  #reach = FIRST_REACH;
  #wasSoon = false;

  /** Returns whether this changes the brackets. */
  watch(p: number): boolean {
    const near = marginOf(p, this.#reach, LONGEST_SAMPLE) / 2;
    if (near >= 1 || this.#ps.some((watched) => Math.abs(watched - p) <= near)) return false;
    if (this.#ps.push(p) > MOST_BRACKETS) this.#reach = Infinity;
    return true;
  }

  /** A quantile has left its bracket. If that happens soon twice in a row, it is drift rather than chance. */
  noteMiss(isSoon: boolean): void {
    if (isSoon && this.#wasSoon) this.#reach *= WIDENING;
    this.#wasSoon = isSoon;
  }

  bracketsFor(queue: Queue): Brackets {
    this.kept = 1;
    if (queue.length <= LONGEST_KEPT_WHOLE || this.#ps.length === 0) return EVERYTHING;
    sampleRoom ??= new Float64Array(LONGEST_SAMPLE);
    const sample = queue.sample(sampleRoom);
    const sorted = traitsOf('Float64')
      .mutable(sample as unknown as Cells)
      .sort();
    const sampled = sorted.binarySearchR(Infinity);
    if (sampled === 0) return EVERYTHING;

    const ranges = this.#ps.map((p) => {
      const margin = marginOf(p, this.#reach, sampled);
      const [low, high] = [Math.floor((p - margin) * sampled), Math.ceil((p + margin) * sampled)];
      return [low < 0 ? -Infinity : sample[low], high >= sampled ? Infinity : sample[high]];
    });
    const brackets: number[] = [];
    for (const [low, high] of ranges.sort(([a], [b]) => +(a > b) - +(a < b))) {
      const last = brackets.length - 1;
      if (last > 0 && low <= brackets[last]) brackets[last] = Math.max(brackets[last], high);
      else brackets.push(low, high);
    }
    const countIn = (end: number, i: number): number =>
      i % 2 ? sorted.binarySearchR(end) : -sorted.binarySearch(end);
    this.kept = brackets.reduce((count, end, i) => count + countIn(end, i), 0) / sampled;
    return brackets;
  }
}
