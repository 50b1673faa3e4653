import { backend } from '../backend/backend.js';
import type { Cells } from '../backend/cells.js';
import { CutTag, type NativeGroups } from '../backend/parts.js';
import { clampCount } from '../checks/arguments.js';
import { checkOptions } from '../checks/options.js';
import { inputOf, STATISTIC_KEYS, type StatisticOptions, usableLength } from '../columns/input.js';
import type { Series } from '../columns/series.js';
import type { ColumnSource } from '../columns/source-types.js';
import type { Duration } from '../columns/time.js';
import { readThreshold } from '../statistics/cdf.js';
import { checkTrimmedFraction } from '../statistics/distribution.js';
import type { QuantileOptions } from '../statistics/options.js';
import {
  checkDistinctNames,
  readSummaryNames,
  SUMMARY_KEYS,
  type SummaryName,
  type SummaryOptions,
  summarize,
} from '../statistics/summary-names.js';
import {
  MEAN_KEYS,
  type MeanOptions,
  readDdof,
  VARIANCE_KEYS,
  type VarianceOptions,
} from '../statistics/sums.js';
import type { KindName } from '../storage/elements.js';
import type { Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import { arrangeGroups } from './arranged.js';
import { CutSeries } from './cut-series.js';
import { cutGroups, type SliceCut } from './cuts.js';
import { type Exact, exactResults, INTEGER_KEYS, type IntegerOptions } from './integers.js';
import {
  cellsFor,
  type Destination,
  type Filled,
  filled,
  type IntoOptions,
  PART_KEYS,
  type PartOptions,
} from './into.js';
import { allocateIds, type Grouping } from './keys/grouping.js';
import { publishIds } from './keys/keys.js';
import { momentOfEach } from './moments.js';
import { Parts } from './parts.js';
import { type PartRankOptions, ranksWithinParts } from './ranks.js';
import { readResults } from './results.js';
import {
  type GroupSummaryOptions,
  type KeyFields,
  type NamedColumn,
  readKeyNames,
  Summary,
} from './summary.js';
import {
  cutRolling,
  cutRollingBy,
  type RollingByOptions,
  type RollingOptions,
  type Times,
} from './window-cuts.js';
import { Windows } from './windows.js';

/** Some positions for each part. Those of part i are `indices` from `offsets[i]` up to `offsets[i + 1]`. */
export interface IndicesOfParts {
  /** Positions in the whole input. */
  indices: Vector<'Uint32'>;
  offsets: Vector<'Uint32'>;
}

const WEIGHTED_MEAN_KEYS = [...MEAN_KEYS, 'into'] as const;
const COUNTED_VARIANCE_KEYS = [...VARIANCE_KEYS, 'into'] as const;
const GROUP_SUMMARY_KEYS = [...SUMMARY_KEYS, 'keys'] as const;

/** Parts that do not overlap. Their quantiles and means take weights too. */
export class Slices extends Parts<QuantileOptions> {
  readonly #cutSeries: CutSeries;
  readonly #cut: SliceCut;

  /** @hidden */
  constructor(series: Series<KindName>, cut: SliceCut) {
    const cutSeries = new CutSeries(series, cut);
    super(cutSeries);
    this.#cutSeries = cutSeries;
    this.#cut = cut;
  }

  /**
   * O(1), a view. A window for each element, as from the vector's `rolling`, that holds only elements of its own part.
   * Results are in the order of the input.
   *
   * @example
   * ```js
   * const groups = IntVector.of(1, 100, 3, 200, 8).byKey(['a', 'b', 'a', 'b', 'a']);
   * groups.rolling(2).median().toArray(); // => [NaN, NaN, 2, 150, 5.5]
   * ```
   */
  rolling(size: number, options?: RollingOptions): Windows {
    const { series } = this.#cutSeries;
    return new Windows(
      series,
      cutRolling('rolling', usableLength('rolling', series), this.#cut, size, options),
    );
  }

  /**
   * O(n), a view. A window for each element, as from the vector's `rollingBy`, that holds only elements of its own
   * part. Throws a RangeError that names the position and the part if `times` falls within a part.
   *
   * @example
   * ```js
   * const groups = IntVector.of(1, 100, 3, 200, 8).byKey(['a', 'b', 'a', 'b', 'a']);
   * groups.rollingBy([5, 0, 6, 1, 9], 2).count().toArray(); // => [1, 1, 2, 2, 1]
   * ```
   */
  rollingBy(times: Times, span: number | bigint | Duration, options?: RollingByOptions): Windows {
    const op = 'rollingBy';
    const { series } = this.#cutSeries;
    return new Windows(series, cutRollingBy(op, usableLength(op, series), this.#cut, times, span, options));
  }

  /**
   * O(n log n). The most frequent value of each part, and the least of them on a tie. An integer that a double cannot
   * hold needs `bigint`, as for `sum`.
   *
   * @example
   * ```js
   * IntVector.of(5, 1, 5, 8, 7, 9).rows(3).mode().toArray(); // => [5, 7]
   * ```
   */
  mode<Into extends Destination = undefined, Big extends boolean = false>(
    options?: IntegerOptions<Into, Big>,
  ): Exact<Into, Big> {
    const given = checkOptions('mode', options, INTEGER_KEYS);
    return exactResults('mode', this.#cutSeries, given, backend.modeOfEach);
  }

  /** O(n log n). The number of distinct values in each part. */
  countDistinct(options?: StatisticOptions): Vector<'Uint32'> {
    const op = 'countDistinct';
    return this.#cutSeries.each(
      op,
      checkOptions(op, options, STATISTIC_KEYS),
      'Uint32',
      backend.countDistinctInEach,
    );
  }

  /** O(n). The mean of each part without the fraction `cut` of its values at each end, as for a vector. */
  trimmedMean<Into extends Destination = undefined>(cut: number, options?: PartOptions<Into>): Filled<Into> {
    const op = 'trimmedMean';
    checkTrimmedFraction(op, cut);
    const given = checkOptions(op, options, PART_KEYS);
    return this.#cutSeries.numeric(op).doubles(op, given, backend.trimmedMeanOfEach, cut);
  }

  /**
   * O(n log n). The rank of each element within its part, in the order of the input. It is NaN for one in no part.
   *
   * @example
   * ```js
   * IntVector.of(1, 100, 3, 200, 8).byKey(['a', 'b', 'a', 'b', 'a']).ranks().toArray(); // => [1, 1, 2, 2, 3]
   * ```
   */
  ranks<Into extends Destination = undefined>(options?: PartRankOptions<Into>): Filled<Into> {
    return ranksWithinParts('ranks', this.#cutSeries, options);
  }

  /**
   * O(n). For each element of the input, the one of `results` that belongs to its part; NaN if that is null, or if it
   * lies in no part. Throws a RangeError unless there is one result for each part, which a double holds exactly.
   *
   * @example
   * ```js
   * const groups = IntVector.of(1, 100, 3, 200, 8).byKey(['a', 'b', 'a', 'b', 'a']);
   * groups.broadcast(groups.median()).toArray(); // => [3, 150, 3, 150, 3]
   * ```
   */
  broadcast<Into extends Destination = undefined>(
    results: ColumnSource,
    options?: IntoOptions<Into>,
  ): Filled<Into> {
    const op = 'broadcast';
    const { into } = checkOptions(op, options, ['into']);
    const doubles = readResults(op, results, this.length);
    const slices = this.#cut.native();
    const out = cellsFor(op, into, usableLength(op, this.#cutSeries.series), [doubles, slices]);
    backend.broadcast(doubles, out, ...slices);
    return filled(into, out);
  }

  /**
   * O(n). The mean of each part. `weights` or `counts` have one element for each of the whole input.
   *
   * @example
   * ```js
   * IntVector.of(1, 4, 10, 20).rows(2).mean({ weights: [2, 1, 1, 1] }).toArray(); // => [2, 15]
   * ```
   */
  override mean<Into extends Destination = undefined>(
    options?: MeanOptions & IntoOptions<Into>,
  ): Filled<Into> {
    return momentOfEach('mean', this.#cutSeries, checkOptions('mean', options, WEIGHTED_MEAN_KEYS));
  }

  /** O(n). The variance of each part, or NaN unless it has more values than `ddof`. `counts` repeat the elements. */
  override variance<Into extends Destination = undefined>(
    options?: VarianceOptions & IntoOptions<Into>,
  ): Filled<Into> {
    const given = checkOptions('variance', options, COUNTED_VARIANCE_KEYS);
    return momentOfEach('variance', this.#cutSeries, given, readDdof('variance', given));
  }

  /** O(n). The square root of each part's variance. It is finite whenever the true result is. */
  override standardDeviation<Into extends Destination = undefined>(
    options?: VarianceOptions & IntoOptions<Into>,
  ): Filled<Into> {
    const op = 'standardDeviation';
    const given = checkOptions(op, options, COUNTED_VARIANCE_KEYS);
    return momentOfEach(op, this.#cutSeries, given, readDdof(op, given));
  }

  /**
   * O(n). The fraction of each part's values that are at most `x`. Throws a RangeError if `x` is NaN.
   *
   * @example
   * ```js
   * IntVector.of(90, 250, 120, 180).byKey(['a', 'a', 'b', 'b']).cdf(200).toArray(); // => [0.5, 1]
   * ```
   */
  cdf<Into extends Destination = undefined>(x: number | bigint, options?: PartOptions<Into>): Filled<Into> {
    const threshold = readThreshold('cdf', x);
    const given = checkOptions('cdf', options, PART_KEYS);
    return this.#cutSeries.numeric('cdf').doubles('cdf', given, backend.cdfOfEach, ...threshold);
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

  /**
   * O(n) for most names. A table with a row for each part and a column for each of `names`, equal to the result of the
   * single call. `p` and a percentage names a quantile. Throws at a name that is unknown or repeated.
   *
   * @example
   * ```js
   * const summary = IntVector.of(3, 1, 2, 9, 7, 8).rows(3).summary(['sum', 'p75']);
   * summary.toRows(); // => [{ sum: 6, p75: 2.5 }, { sum: 24, p75: 8.5 }]
   * ```
   */
  summary<const Name extends SummaryName>(names: readonly Name[], options?: SummaryOptions): Summary<Name> {
    const op = 'summary';
    const { nan, where, method, ddof } = checkOptions(op, options, SUMMARY_KEYS);
    const list = readSummaryNames(op, names);
    const input = inputOf(op, this.#cutSeries.series, { nan, where });
    const [tag, ...groups] = this.#cut.native();
    const arrange =
      tag === CutTag.groups && input.traits.family !== 'boolean'
        ? () => new Slices(...arrangeGroups(op, input, groups as NativeGroups))
        : undefined;
    const given = { nan, where: input.where, method, ddof };
    return new Summary(summarize<Vector>(op, this, list, given, arrange), this.length);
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

/** Keys the method by which a search over chunks reads the rows of some groups. */
export const CONTENTS: unique symbol = Symbol('contents');

/** The parts that `byKey` makes. They are found once, however many statistics follow. */
export class Groups<Key = unknown> extends Slices {
  readonly #series: Series<KindName>;
  readonly #grouping: Grouping<unknown>;
  #ids: Vector<'Uint32'> | undefined;
  #keys: Key[] | undefined;

  /** @hidden */
  constructor(series: Series<KindName>, grouping: Grouping<unknown>) {
    super(series, cutGroups(grouping));
    this.#series = series;
    this.#grouping = grouping;
  }

  /** @hidden */
  [CONTENTS](): { series: Series<KindName>; grouping: Grouping<unknown> } {
    return { series: this.#series, grouping: this.#grouping };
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

  /**
   * O(n) for most names. As for other slices, but each row starts with its keys, which the option `keys` names. Throws
   * a TypeError at a name that is used twice.
   *
   * @example
   * ```js
   * const groups = IntVector.of(30, 4, 10).byKey(['SFO', 'JFK', 'SFO']);
   * const summary = groups.summary(['count', 'p50'], { keys: ['origin'] });
   * summary.toRows(); // => [{ origin: 'JFK', count: 1, p50: 4 }, { origin: 'SFO', count: 2, p50: 20 }]
   * ```
   */
  override summary<const Name extends SummaryName, const KeyNames extends readonly string[] = never>(
    names: readonly Name[],
    options?: GroupSummaryOptions<KeyNames>,
  ): Summary<Name, KeyFields<Key, KeyNames>> {
    const op = 'summary';
    const { keys, ...others } = checkOptions(
      op,
      options as GroupSummaryOptions | undefined,
      GROUP_SUMMARY_KEYS,
    );
    const list = readSummaryNames(op, names);
    const keyColumns = this.#grouping.listKeyColumns?.() ?? [this.#grouping.listKeys()];
    const keyNames = readKeyNames(op, keys, keyColumns.length);
    checkDistinctNames(op, [...keyNames, ...list]);
    const columns = keyNames.map((name, i): NamedColumn => [name, keyColumns[i]]);
    return new Summary(
      [...columns, ...Object.entries<Vector>(super.summary(list, others).columns)],
      this.length,
    );
  }
}
