import { backend } from '../backend/backend.js';
import type { Cells } from '../backend/cells.js';
import { isList } from '../checks/arguments.js';
import { listWithin } from '../checks/limits.js';
import { checkOptions } from '../checks/options.js';
import { wrongNumber, wrongType } from '../checks/refusals.js';
import { checkNans, type Input, numericInputOf, type StatisticOptions } from '../columns/input.js';
import { StatisticTopic } from '../columns/series.js';
import { converted, Reading } from '../construction/conversion.js';
import type { KindName, NumericKindName } from '../storage/elements.js';
import { allocate } from '../storage/memory.js';
import type { Numeric, Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import { checkEdges, equalEdges, precisionOfEdges, type Range } from './edges.js';

export interface HistogramOptions extends StatisticOptions {
  /** The two finite ends of a number of equal bins. By default, the least and the greatest element. */
  range?: readonly [low: number, high: number] | readonly number[] | undefined;
}

export interface Histogram {
  /** One more than there are bins. */
  edges: Vector<'Float64'>;
  /** The elements from each edge up to the next. The last bin includes its end. */
  counts: Vector<'Uint32'>;
}

const OP = 'histogram';
const HISTOGRAM_KEYS = ['nan', 'where', 'range'] as const;
/** A bin takes about 30 bytes in all, so a mistaken number could otherwise exhaust memory. */
const MOST_BINS = 2 ** 26;

function readRange(range: HistogramOptions['range']): Range | undefined {
  if (range === undefined) return undefined;
  if (!Array.isArray(range) || range.length !== 2) wrongType(OP, 'range', 'an array [low, high]', range);
  const [low, high] = range;
  if (!Number.isFinite(low)) wrongNumber(OP, 'range[0]', 'a finite number', low);
  if (!(Number.isFinite(high) && high >= low))
    wrongNumber(OP, 'range[1]', `a finite number from ${low}`, high);
  return [low, high];
}

function readBinCount(bins: number): number {
  if (Number.isInteger(bins) && bins >= 1 && bins <= MOST_BINS) return bins;
  return wrongNumber(OP, 'bins', `an integer from 1 to ${MOST_BINS}, or a list of edges`, bins);
}

function readEdges(bins: Iterable<unknown> | ArrayLike<unknown>, range: Range | undefined): Float64Array {
  if (range !== undefined) throw new TypeError(`${OP}: range goes with a number of bins, not with edges`);
  const list = listWithin(OP, 'edges', bins, MOST_BINS + 1);
  const edges = converted(new Reading(`${OP}: bins`, traitsOf('Float64')), list) as unknown as Float64Array;
  checkEdges(OP, edges);
  return edges;
}

function rangeOf({ traits, native }: Input<NumericKindName>): Range {
  const ends = allocate(OP, traitsOf('Float64'), 2);
  backend.range(traits.nativeType, native, ends);
  const [low, high] = [ends[0] as number, ends[1] as number];
  if (low > high) return [0, 1];
  if (Number.isNaN(high)) throw new RangeError(`${OP}: an element is NaN, so give a range or nan: 'omit'`);
  if (!Number.isFinite(low) || !Number.isFinite(high)) {
    throw new RangeError(`${OP}: an element is infinite, so give a range`);
  }
  return [low, high];
}

/** Counting by value. */
export abstract class Histograms<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n) for equal bins, else O(n log bins). Counts the elements in `bins`, which is a number of equal bins or a
   * list of rising edges. What lies in no bin, NaN included, is not counted. Throws a RangeError if the range has to
   * come from elements that are not all finite. The edges for Float32 elements are rounded to Float32.
   *
   * @example
   * ```js
   * const { edges, counts } = IntVector.of(0, 5, 10).histogram(2);
   * edges.toArray(); // => [0, 5, 10]
   * counts.toArray(); // => [1, 2]
   * IntVector.of(3, 40, 700).histogram([0, 10, Infinity]).counts.toArray(); // => [1, 2]
   * ```
   */
  histogram(
    this: Numeric,
    bins: number | Iterable<number | bigint> | ArrayLike<number | bigint>,
    options?: HistogramOptions,
  ): Histogram {
    const given = checkOptions(OP, options, HISTOGRAM_KEYS);
    const range = readRange(given.range);
    const wanted = isList(bins) ? readEdges(bins as Iterable<unknown>, range) : readBinCount(bins as number);
    const input = numericInputOf(OP, this, given);
    checkNans(OP, input);
    const { name } = input.traits;
    const edges = (typeof wanted === 'number'
      ? equalEdges(OP, name, wanted, range ?? rangeOf(input), range !== undefined)
      : wanted.map(precisionOfEdges(name).round)) as unknown as Cells;
    const counts = allocate(OP, traitsOf('Uint32'), edges.length - 1);
    backend.histogram(input.traits.nativeType, input.native, edges, counts);
    return { edges: traitsOf('Float64').immutable(edges), counts: traitsOf('Uint32').immutable(counts) };
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Histograms<K> {}
}
