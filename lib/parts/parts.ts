import { backend } from '../backend/backend.js';
import { checkFlag, checkOptions } from '../checks/options.js';
import { STATISTIC_KEYS, type StatisticOptions } from '../columns/input.js';
import { INSPECT } from '../platform/node.js';
import { checkProbabilities, checkProbability, type QuantileOptions } from '../statistics/options.js';
import { readDdof, type SumOptions, type VarianceOptions } from '../statistics/sums.js';
import type { Vector } from '../storage/primitives.js';
import type { CutSeries } from './cut-series.js';
import { type Exact, exactResults, INTEGER_KEYS, type IntegerOptions } from './integers.js';
import { type Destination, type Filled, type IntoOptions, PART_KEYS, type PartOptions } from './into.js';
import { momentOfEach } from './moments.js';
import { quantileOfEach, quantilesOfEach, type UnweightedOptions } from './quantiles.js';

const EXACT_SUM_KEYS = [...INTEGER_KEYS, 'exact'] as const;
const SPREAD_KEYS = [...PART_KEYS, 'ddof'] as const;

/** The options of a variance of windows, which take no counts. */
type SpreadOptions<Into extends Destination> = PartOptions<Into> & Pick<VarianceOptions, 'ddof'>;

/**
 * The groups, rows, segments or windows of a vector or column. Each statistic gives, for every part, what the
 * vector's method of that name would give for that part alone. It reads the elements as they are at the call.
 * Costs are for slices; for windows of w elements, order statistics take O(n log w).
 */
export class Parts<Options = UnweightedOptions> {
  readonly #cutSeries: CutSeries;

  /** @hidden */
  constructor(cutSeries: CutSeries) {
    this.#cutSeries = cutSeries;
  }

  /** O(1). The number of parts. */
  get length(): number {
    return this.#cutSeries.cut.count;
  }

  /** O(n). The elements of each part that are not left out, whatever `minCount` is. */
  count(options?: StatisticOptions): Vector<'Uint32'> {
    return this.#cutSeries.each(
      'count',
      checkOptions('count', options, STATISTIC_KEYS),
      'Uint32',
      backend.countEach,
    );
  }

  /**
   * O(n). The sum of each part, which is 0 for no values. A sum of integers is exact: if a double cannot hold it, it
   * needs `bigint`, and is otherwise a RangeError.
   *
   * @example
   * ```js
   * const pairs = IntVector.of(2 ** 53 - 1, 2, 3, 4).rows(2);
   * pairs.sum({ bigint: true }).toVector().toArray(); // => [9007199254740993n, 7n]
   * ```
   */
  sum<Into extends Destination = undefined, Big extends boolean = false>(
    options?: SumOptions & IntegerOptions<Into, Big>,
  ): Exact<Into, Big> {
    const given = checkOptions('sum', options, EXACT_SUM_KEYS);
    const exact = checkFlag('sum', 'exact', given.exact);
    return exactResults('sum', this.#cutSeries.numeric('sum'), given, backend.sumEach, exact);
  }

  /**
   * O(n). The mean of each part. A huge value leaves no trace once it has left a window.
   *
   * @example
   * ```js
   * Float64Vector.of(1e300, 1, 2, 3).rolling(2).mean().toArray(); // => [NaN, 5e299, 1.5, 2.5]
   * ```
   */
  mean<Into extends Destination = undefined>(options?: PartOptions<Into>): Filled<Into> {
    return momentOfEach('mean', this.#cutSeries, checkOptions('mean', options, PART_KEYS));
  }

  /** O(n). The variance of each part, or NaN unless it has more values than `ddof`. */
  variance<Into extends Destination = undefined>(options?: SpreadOptions<Into>): Filled<Into> {
    const given = checkOptions('variance', options, SPREAD_KEYS);
    return momentOfEach('variance', this.#cutSeries, given, readDdof('variance', given));
  }

  /** O(n). The square root of each part's variance. It is finite whenever the true result is. */
  standardDeviation<Into extends Destination = undefined>(options?: SpreadOptions<Into>): Filled<Into> {
    const given = checkOptions('standardDeviation', options, SPREAD_KEYS);
    return momentOfEach('standardDeviation', this.#cutSeries, given, readDdof('standardDeviation', given));
  }

  /** O(n). The least value of each part. An integer that a double cannot hold needs `bigint`, as for `sum`. */
  minimum<Into extends Destination = undefined, Big extends boolean = false>(
    options?: IntegerOptions<Into, Big>,
  ): Exact<Into, Big> {
    const given = checkOptions('minimum', options, INTEGER_KEYS);
    return exactResults('minimum', this.#cutSeries, given, backend.extremeOfEach, false);
  }

  /** O(n). The greatest value of each part. An integer that a double cannot hold needs `bigint`, as for `sum`. */
  maximum<Into extends Destination = undefined, Big extends boolean = false>(
    options?: IntegerOptions<Into, Big>,
  ): Exact<Into, Big> {
    const given = checkOptions('maximum', options, INTEGER_KEYS);
    return exactResults('maximum', this.#cutSeries, given, backend.extremeOfEach, true);
  }

  /** O(n). The position in the whole input of each part's first least value, or -1 if it has none. */
  minIndex(options?: StatisticOptions): Vector<'Int'> {
    const given = checkOptions('minIndex', options, STATISTIC_KEYS);
    return this.#cutSeries.each('minIndex', given, 'Int', backend.extremeIndexOfEach, false);
  }

  /**
   * O(n). The position in the whole input of each part's first greatest value, or -1 if it has none.
   *
   * @example
   * ```js
   * IntVector.of(3, 8, 9, 2).segments([0, 2, 2, 4]).maxIndex().toArray(); // => [1, -1, 2]
   * ```
   */
  maxIndex(options?: StatisticOptions): Vector<'Int'> {
    const given = checkOptions('maxIndex', options, STATISTIC_KEYS);
    return this.#cutSeries.each('maxIndex', given, 'Int', backend.extremeIndexOfEach, true);
  }

  /** O(n). `quantile(0.5, options)`. */
  median<Into extends Destination = undefined>(options?: Options & IntoOptions<Into>): Filled<Into> {
    return quantileOfEach('median', this.#cutSeries, 0.5, options);
  }

  /** O(n). The quantile `p` of each part. Throws unless `p` is from 0 to 1. */
  quantile<Into extends Destination = undefined>(
    p: number,
    options?: Options & IntoOptions<Into>,
  ): Filled<Into> {
    return quantileOfEach('quantile', this.#cutSeries, checkProbability('quantile', p), options);
  }

  /**
   * O(n) for a handful. `quantile` of each of `ps`, in that order. The vectors are views of one buffer.
   *
   * @example
   * ```js
   * const [low, high] = IntVector.of(1, 2, 3, 10, 20, 30).rows(3).quantiles([0.25, 0.75]);
   * low.toArray(); // => [1.5, 15]
   * high.toArray(); // => [2.5, 25]
   * ```
   */
  quantiles(ps: Iterable<number> | ArrayLike<number>, options?: Options): Vector<'Float64'>[] {
    const op = 'quantiles';
    return quantilesOfEach(op, this.#cutSeries, checkProbabilities(op, ps), options as QuantileOptions);
  }

  /** O(n). The median of the absolute deviations of each part from its own median. */
  mad<Into extends Destination = undefined>(options?: PartOptions<Into>): Filled<Into> {
    const given = checkOptions('mad', options, PART_KEYS);
    return this.#cutSeries.numeric('mad').doubles('mad', given, backend.madOfEach);
  }

  /** @hidden */
  [INSPECT](): unknown {
    return #cutSeries in this ? `${this.constructor.name}(${this.length})` : this;
  }
}

// Without this getter, parts would pass for an array-like object. It is defined here to stay out of their type.
Object.defineProperty(Parts.prototype, Symbol.iterator, {
  get(): never {
    throw new TypeError('parts are not iterable; call a statistic, such as median, for a result of each');
  },
  configurable: true,
});
