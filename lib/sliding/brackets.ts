/**
 * A multiset that keeps in order only the values inside some brackets, and counts those in the gaps around them. Most
 * changes then cost a few comparisons, however many values there are. One bracket around everything keeps them all.
 */

import { RankTree } from './rank-tree.js';

/** The low and high end of each bracket in turn, both included. The brackets ascend, and do not touch. */
export type Brackets = readonly number[];

export const EVERYTHING: Brackets = [-Infinity, Infinity];

export class BracketedValues {
  /** The NaNs, which lie in no zone. */
  nans = 0;
  #brackets = EVERYTHING;
  /** The number of values in each zone. Even zones are gaps, and odd ones are brackets. */
  #counts = [0, 0, 0];
  /** The values of all brackets, with each -0 as +0. */
  readonly #tree = new RankTree();
  #negativeZeros = 0;

  /** Drops every value. */
  reset(brackets: Brackets): void {
    this.#brackets = brackets;
    this.#counts = [0, ...brackets.map(() => 0)];
    this.#tree.clear();
    this.nans = this.#negativeZeros = 0;
  }

  /** Adds `x` if `step` is 1, and removes it if `step` is -1. Returns whether it lies in a bracket. */
  change(x: number, step: number): boolean {
    if (Number.isNaN(x)) {
      this.nans += step;
      return false;
    }
    const zone = this.#zoneOf(x);
    this.#counts[zone] += step;
    if ((zone & 1) === 0) return false;
    if (Object.is(x, -0)) this.#negativeZeros += step;
    if (step > 0) this.#tree.insert(x + 0);
    else this.#tree.remove(x);
    return true;
  }

  /** The value that has `rank` values before it, or NaN if that lies in a gap. */
  at(rank: number): number {
    const counts = this.#counts;
    let rankInTree = rank;
    let left = rank;
    for (let gap = 0; left >= counts[gap]; gap += 2) {
      rankInTree -= counts[gap];
      left -= counts[gap] + counts[gap + 1];
      if (left < 0) {
        const x = this.#tree.at(rankInTree);
        return x === 0 && this.#isNegativeZero(rankInTree) ? -0 : x;
      }
    }
    return Number.NaN;
  }

  /** The number of values that are at most `x`, or NaN if `x` lies in a gap that has values. */
  countUpTo(x: number): number {
    const zone = this.#zoneOf(x);
    if ((zone & 1) === 0 && this.#counts[zone] > 0) return Number.NaN;
    let count = this.#tree.countUpTo(x);
    for (let gap = 0; gap < zone; gap += 2) count += this.#counts[gap];
    return count;
  }

  #zoneOf(x: number): number {
    const brackets = this.#brackets;
    let zone = 0;
    for (let i = 0; i < brackets.length; i += 2) zone += +(x >= brackets[i]) + +(x > brackets[i + 1]);
    return zone;
  }

  /** Whether the zero at this rank of the tree stands for a -0, which come first. */
  #isNegativeZero(rankInTree: number): boolean {
    const count = this.#negativeZeros;
    return count > 0 && rankInTree < this.#tree.countUpTo(-Number.MIN_VALUE) + count;
  }
}
