import { checkOptions } from '../checks/options.js';
import { inputOf } from '../columns/input.js';
import { StatisticTopic } from '../columns/series.js';
import type { ElementOf, KindName } from '../storage/elements.js';
import {
  readSummaryNames,
  SUMMARY_KEYS,
  type Summarizable,
  type SummaryName,
  type SummaryOptions,
  summarize,
} from './summary-names.js';

/** The statistics `Name` of a vector or column of kind `K`. Sums and elements of 64-bit kinds are bigints. */
export type SummaryOf<K extends KindName, Name extends SummaryName> = {
  [N in Name]: N extends 'sum' | 'minimum' | 'maximum' | 'mode' ? ElementOf<K> : number;
};

/** Several statistics at once. */
export abstract class Summaries<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n) for most names. An object with the statistics `names`, each equal to that of the single call. `p` and a
   * percentage names a quantile, and all of those share one search. Throws at a name that is unknown or repeated.
   *
   * @example
   * ```js
   * IntVector.of(10, 20, 30, 40, 50).summary(['count', 'median', 'p90']); // => { count: 5, median: 30, p90: 46 }
   * ```
   */
  summary<const Name extends SummaryName>(
    names: readonly Name[],
    options?: SummaryOptions,
  ): SummaryOf<K, Name> {
    const op = 'summary';
    const { nan, where, method, ddof } = checkOptions(op, options, SUMMARY_KEYS);
    const list = readSummaryNames(op, names);
    const given = { nan, where: inputOf(op, this, { nan, where }).where, method, ddof };
    const target = this as unknown as Summarizable<unknown>;
    return Object.fromEntries(summarize(op, target, list, given)) as SummaryOf<K, Name>;
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Summaries<K> {}
}
