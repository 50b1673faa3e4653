import { backend } from '../backend/backend.js';
import type { Cells } from '../backend/cells.js';
import { clampCount } from '../checks/arguments.js';
import { checkOptions } from '../checks/options.js';
import { STATISTIC_KEYS, type StatisticOptions } from '../columns/input.js';
import type { Series } from '../columns/series.js';
import type { QuantileOptions } from '../statistics/options.js';
import type { KindName } from '../storage/elements.js';
import type { Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import { CutSeries } from './cut-series.js';
import { cutGroups } from './cuts.js';
import { allocateIds, type Grouping } from './keys/grouping.js';
import { publishIds } from './keys/keys.js';
import { Parts } from './parts.js';

/** Some positions for each part. Those of part i are `indices` from `offsets[i]` up to `offsets[i + 1]`. */
export interface IndicesOfParts {
  /** Positions in the whole input. */
  indices: Vector<'Uint32'>;
  offsets: Vector<'Uint32'>;
}

/** Parts that do not overlap. Their quantiles take weights too. */
export class Slices extends Parts<QuantileOptions> {
  readonly #cutSeries: CutSeries;

  /** @hidden */
  constructor(cutSeries: CutSeries) {
    super(cutSeries);
    this.#cutSeries = cutSeries;
  }

  /**
   * O(n log k). The positions of the `k` greatest values of each part, greatest first; among ties, the earliest.
   *
   * @example
   * ```js
   * const { indices, offsets } = IntVector.of(4, 9, 7, 1).byKey(['a', 'a', 'a', 'b']).topKIndices(2);
   * indices.toArray(); // => [1, 2, 3]
   * offsets.toArray(); // => [0, 2, 3]
   * ```
   */
  topKIndices(k: number, options?: StatisticOptions): IndicesOfParts {
    return this.#firstIndices('topKIndices', k, true, options);
  }

  /** O(n log k). The positions of the `k` least values of each part, least first; among ties, the earliest. */
  bottomKIndices(k: number, options?: StatisticOptions): IndicesOfParts {
    return this.#firstIndices('bottomKIndices', k, false, options);
  }

  #firstIndices(op: string, k: number, descending: boolean, options?: StatisticOptions): IndicesOfParts {
    const cutSeries = this.#cutSeries;
    const input = cutSeries.input(op, checkOptions(op, options, STATISTIC_KEYS));
    const most = clampCount(op, 'k', k, input.length);
    const { length } = this;
    const room = allocateIds(op, Math.min(most * length, input.length));
    const call = backend.firstIndicesOfEach;
    const offsets = cutSeries.compute(op, input, 'Uint32', length + 1, call, most, descending, room);
    const found = offsets[length] as number;
    const { immutable } = traitsOf('Uint32');
    return {
      indices: immutable((found < room.length ? room.slice(0, found) : room) as Cells),
      offsets: immutable(offsets),
    };
  }
}

/** The parts that `byKey` makes. They are found once, however many statistics follow. */
export class Groups<Key = unknown> extends Slices {
  readonly #grouping: Grouping<unknown>;
  #ids: Vector<'Uint32'> | undefined;
  #keys: Key[] | undefined;

  /** @hidden */
  constructor(series: Series<KindName>, grouping: Grouping<unknown>) {
    super(new CutSeries(series, cutGroups(grouping)));
    this.#grouping = grouping;
  }

  /** O(groups) at first, then O(1). The key of each group; for several key columns, an array of its keys. */
  get keys(): Key[] {
    this.#keys ??= this.#grouping.listKeys() as Key[];
    return this.#keys;
  }

  /** O(n) at first, then O(1). The group of each row. `other.byKey(groups.ids)` makes the same groups in O(1). */
  get ids(): Vector<'Uint32'> {
    this.#ids ??= publishIds('ids', this.#grouping);
    return this.#ids;
  }
}
