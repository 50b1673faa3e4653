import { backend } from '../backend/backend.js';
import { MomentKind } from '../backend/moments.js';
import { checkCount } from '../checks/arguments.js';
import { checkFlag, checkOptions } from '../checks/options.js';
import { wrongValue } from '../checks/refusals.js';
import {
  checkNans,
  countPresent,
  type Input,
  inputOf,
  numericInputOf,
  STATISTIC_KEYS,
  type StatisticOptions,
} from '../columns/input.js';
import { type Series, StatisticTopic } from '../columns/series.js';
import { shortKeys } from '../order/short.js';
import type { ElementOf, KindName, NumericKindName } from '../storage/elements.js';
import type { Numeric } from '../storage/primitives.js';
import { unpackIfShort } from './short-input.js';
import { ifWeighted, type MomentName, type WeightOptions } from './weighted-moments.js';

export interface SumOptions extends StatisticOptions {
  /** Add floats with no error, and round once. Sums of integers are always exact. */
  exact?: boolean | undefined;
}

export interface MeanOptions extends StatisticOptions, WeightOptions {}

export interface VarianceOptions extends StatisticOptions, Pick<WeightOptions, 'counts'> {
  /** The sum of squares is divided by the count less this: 1 (the default) for a sample, 0 for a population. */
  ddof?: number | undefined;
}

const SUM_KEYS = ['nan', 'where', 'exact'] as const;
export const MEAN_KEYS = ['nan', 'where', 'counts', 'weights'] as const;
export const VARIANCE_KEYS = ['nan', 'where', 'ddof', 'counts'] as const;

export function readDdof(op: string, { ddof = 1 }: VarianceOptions): number {
  checkCount(op, 'ddof', ddof, Number.MAX_SAFE_INTEGER);
  return ddof;
}

/** Adds `shortKeys`, and with them the rounding error of each addition (Knuth's TwoSum). Returns NaN on overflow. */
function sumShort(length: number): number {
  let sum = 0;
  let error = 0;
  for (let i = 0; i < length; i++) {
    const next = sum + shortKeys[i];
    const added = next - sum;
    error += sum - (next - added) + (shortKeys[i] - added);
    sum = next;
  }
  return sum + error;
}

/** Returns `result`, which is NaN if any element is, unless `nan: 'raise'` refuses that element. */
function unlessRaised(op: string, input: Input<NumericKindName>, result: number): number {
  if (Number.isNaN(result)) checkNans(op, input);
  return result;
}

function sumOf(series: Numeric, options: SumOptions | undefined): number | bigint {
  const given = checkOptions('sum', options, SUM_KEYS);
  const exact = checkFlag('sum', 'exact', given.exact);
  const input = numericInputOf('sum', series, given);
  const { family, nativeType } = input.traits;
  const total =
    exact && family === 'float'
      ? backend.exactSum(nativeType, input.native)
      : backend.sum(nativeType, input.native);
  if (family === 'float') return unlessRaised('sum', input, total as number);
  if (family === 'bigint') return total;
  if (!Number.isSafeInteger(Number(total))) wrongValue('sum', 'the total', 'a safe integer', total);
  return Number(total);
}

function momentOf(op: MomentName, series: Numeric, options: MeanOptions, ddof = 0): number {
  const weighted = ifWeighted(op, series, options, ddof, ({ traits, native }, moment) =>
    backend.weightedMoment(traits.nativeType, native, ...moment),
  );
  if (weighted !== undefined) return weighted;
  const input = numericInputOf(op, series, options);
  return unlessRaised(op, input, backend.moment(input.traits.nativeType, input.native, MomentKind[op], ddof));
}

function spreadOf(op: 'variance' | 'standardDeviation', series: Numeric, options?: VarianceOptions): number {
  const given = checkOptions(op, options, VARIANCE_KEYS);
  return momentOf(op, series, given, readDdof(op, given));
}

/** Counts, sums and moments. No result depends on the CPU, the number of threads or the cuts between chunks. */
export abstract class Sums<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n), or O(1) if nothing can be left out. The number of elements that are not left out.
   *
   * @example
   * ```js
   * Float64Vector.of(2, NaN, 9).count({ nan: 'omit' }); // => 2
   * ```
   */
  count(options?: StatisticOptions): number {
    const input = inputOf('count', this, checkOptions('count', options, STATISTIC_KEYS));
    checkNans('count', input);
    return countPresent(input);
  }

  /**
   * O(n). The sum, which never overflows on the way. It is exact for integers; floats are added as if in twice
   * the precision of a double. Throws a RangeError if a sum of integers is a `number` but not a safe one.
   *
   * @example
   * ```js
   * Float64Vector.of(1e16, 1, -1e16).sum(); // => 1
   * Float64Vector.of(1e100, 1e50, 1, -1e50, -1e100).sum({ exact: true }); // => 1
   * ```
   */
  sum(this: Numeric, options?: SumOptions): ElementOf<K> {
    const short = unpackIfShort(this, options) ? sumShort((this as Numeric & Series<K>).length) : Number.NaN;
    return (Math.abs(short) < 2 ** 53 ? short : sumOf(this, options)) as ElementOf<K>;
  }

  /**
   * O(n). The mean, which never overflows on the way, or NaN if there are no values.
   *
   * @example
   * ```js
   * IntVector.of(1, 2, 6).mean(); // => 3
   * IntVector.of(1, 2, 6).mean({ weights: [2, 1, 1] }); // => 2.5
   * ```
   */
  mean(this: Numeric, options?: MeanOptions): number {
    return momentOf('mean', this, checkOptions('mean', options, MEAN_KEYS));
  }

  /**
   * O(n). The variance, which loses nothing to a large mean, or NaN unless there are more values than `ddof`.
   *
   * @example
   * ```js
   * Float64Vector.of(1e9 + 1, 1e9 + 2, 1e9 + 3).variance(); // => 1
   * IntVector.of(1, 3).variance({ ddof: 0 }); // => 1
   * ```
   */
  variance(this: Numeric, options?: VarianceOptions): number {
    return spreadOf('variance', this, options);
  }

  /**
   * O(n). The square root of the variance. It is finite whenever the true result is, even if the variance is not.
   *
   * @example
   * ```js
   * IntVector.of(1, 3, 5).standardDeviation(); // => 2
   * Float64Vector.of(-1e200, 1e200).standardDeviation({ ddof: 0 }); // => 1e200
   * ```
   */
  standardDeviation(this: Numeric, options?: VarianceOptions): number {
    return spreadOf('standardDeviation', this, options);
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Sums<K> {}
}
