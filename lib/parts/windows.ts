import type { Series } from '../columns/series.js';
import type { KindName } from '../storage/elements.js';
import { CutSeries } from './cut-series.js';
import type { Destination, Filled } from './into.js';
import { Parts } from './parts.js';
import { type PartRankOptions, ranksWithinParts } from './ranks.js';
import type { WindowCut } from './window-cuts.js';

/** The parts that `rolling` and `rollingBy` make: a window for each element, in the order of the input. */
export class Windows extends Parts {
  readonly #cutSeries: CutSeries;
  readonly #holdsOwn: boolean;

  /** @hidden */
  constructor(series: Series<KindName>, cut: WindowCut) {
    const cutSeries = new CutSeries(series, cut);
    super(cutSeries);
    this.#cutSeries = cutSeries;
    this.#holdsOwn = cut.holdsOwn;
  }

  /**
   * O(n log w). The rank of each element within its own window, from 1. A NaN has no rank, and does not count towards
   * `minCount`. Throws a TypeError if `closed` leaves the element out of its window.
   *
   * @example
   * ```js
   * IntVector.of(3, 1, 4, 1, 5).rolling(3).ranks().toArray(); // => [NaN, NaN, 3, 1.5, 3]
   * ```
   */
  ranks<Into extends Destination = undefined>(options?: PartRankOptions<Into>): Filled<Into> {
    if (!this.#holdsOwn) {
      throw new TypeError(
        "ranks: each element must lie in its own window, so closed must be 'right' or 'both'",
      );
    }
    return ranksWithinParts('ranks', this.#cutSeries, options);
  }
}
