import { backend } from '../backend/backend.js';
import type { RankRules } from '../backend/ranks.js';
import { checkChoice, checkFlag, checkOptions } from '../checks/options.js';
import { checkNans, inputOf, type StatisticOptions } from '../columns/input.js';
import { StatisticTopic } from '../columns/series.js';
import type { OrderOptions } from '../order/options.js';
import type { KindName } from '../storage/elements.js';
import { allocate } from '../storage/memory.js';
import type { Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';

export interface RankOptions extends StatisticOptions, OrderOptions {
  /**
   * What equal elements get: the mean of their ranks (the default), the least, the greatest, one more than the
   * value before (`'dense'`), or each its own in order of position (`'ordinal'`).
   */
  ties?: 'average' | 'min' | 'max' | 'dense' | 'ordinal' | undefined;
  /** Divide each rank by the number of values ranked, or for `'dense'` by the number of distinct ones. */
  fraction?: boolean | undefined;
}

export const RANK_KEYS = ['nan', 'where', 'ties', 'descending', 'fraction'] as const;

/** In the order of `Ties` in native/statistics/ranks.h. */
const TIES = ['average', 'min', 'max', 'dense', 'ordinal'] as const;

export function readRankRules(
  op: string,
  { descending, ties = 'average', fraction }: RankOptions,
): RankRules {
  const rule = TIES.indexOf(checkChoice(op, 'ties', ties, TIES));
  return [checkFlag(op, 'descending', descending), rule, checkFlag(op, 'fraction', fraction)];
}

/** Where each element stands among the others. */
export abstract class Ranks<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n log n). The rank of each element, from 1. NaN and what is left out rank as NaN, and displace nothing.
   * -0 ties with +0.
   *
   * @example
   * ```js
   * const v = Float64Vector.of(7, NaN, 3, 7);
   * v.ranks().toArray(); // => [2.5, NaN, 1, 2.5]
   * v.ranks({ ties: 'min', descending: true }).toArray(); // => [1, NaN, 3, 1]
   * v.ranks({ ties: 'dense', fraction: true }).toArray(); // => [1, NaN, 0.5, 1]
   * ```
   */
  ranks(options?: RankOptions): Vector<'Float64'> {
    const op = 'ranks';
    const given = checkOptions(op, options, RANK_KEYS);
    const rules = readRankRules(op, given);
    const input = inputOf(op, this, given);
    checkNans(op, input);
    const doubles = traitsOf('Float64');
    const out = allocate(op, doubles, input.length);
    backend.rankElements(input.traits.nativeType, input.native, ...rules, out);
    return doubles.immutable(out);
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Ranks<K> {}
}
