import { backend } from '../backend/backend.js';
import type { Cells, NativeColumn, NativeType } from '../backend/cells.js';
import { isList } from '../checks/arguments.js';
import { listWithin } from '../checks/limits.js';
import { checkOptions } from '../checks/options.js';
import { wrongValue } from '../checks/refusals.js';
import { type Column, columnOf, type DateColumn } from '../columns/column.js';
import { numericInputOf, usableChunks } from '../columns/input.js';
import { type Series, StatisticTopic } from '../columns/series.js';
import { type Duration, readInstant, readSpan, type TimeUnit } from '../columns/time.js';
import { converted, Reading } from '../construction/conversion.js';
import type { KindName } from '../storage/elements.js';
import { allocate } from '../storage/memory.js';
import type { Numeric, Traits } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import { checkEdges, precisionOfEdges } from './edges.js';

export interface BucketOptions {
  /** The start of one bucket of a given width; 0 by default. A duration counts from 0, as in `'5h'`. */
  origin?: number | bigint | Date | Duration | undefined;
}

type Scalar = number | bigint;
type Width = Scalar | Duration;
type Edges = (Iterable<Width | Date> | ArrayLike<Width | Date>) & object;

/** The column that `bucket` makes of `Source`, which is of kind `K`, with a width or edges `By`. */
export type BucketsOf<Source, K extends KindName, By> = Source extends DateColumn
  ? DateColumn
  : Column<
      K extends 'Float32' | 'Float64'
        ? 'Float64'
        : K extends 'Int64' | 'Uint64'
          ? K | (By extends Width ? never : 'Float64')
          : 'Int' | 'Float64'
    >;

/** How the core finds the starts, and their kind. `fill` returns the number of nulls. */
interface Rounding {
  readonly kind: KindName;
  fill(type: NativeType, column: NativeColumn, starts: Cells, validity: Cells): number;
}

const OP = 'bucket';
const BUCKET_KEYS = ['origin'] as const;
/** Edges are held on the JavaScript heap, perhaps as bigints. */
const MOST_EDGES = 2 ** 22;

const isWhole = (x: Scalar): boolean => typeof x === 'bigint' || Number.isInteger(x);

/** The kind in which the starts of integers are exact. Narrow kinds could overflow, so they become `Int`. */
const integerKindFor = ({ family, name }: Traits<KindName>): KindName => (family === 'bigint' ? name : 'Int');

const leastOf = (kind: KindName): bigint => (kind === 'Uint64' ? 0n : -(2n ** 63n));

function checkWhole(what: string, x: Scalar, unit: TimeUnit | undefined): void {
  if (isWhole(x)) return;
  const allowed = unit ? `a whole number of ${unit}, the unit of the times` : 'whole for 64-bit integers';
  wrongValue(OP, what, allowed, x);
}

function roundingOfIntegers(kind: KindName, width: bigint, origin: bigint): Rounding {
  if (width >= 2n ** 64n) wrongValue(OP, 'width', 'less than 2^64', width);
  const phase = (((origin - leastOf(kind)) % width) + width) % width;
  return {
    kind,
    fill(type, column, starts, validity) {
      const nulls = backend.roundDownIntegers(
        type,
        column,
        BigUint64Array.of(phase, width),
        starts,
        validity,
      );
      if (nulls >= 0) return nulls;
      throw new RangeError(
        `${OP}: a bucket would start below ${leastOf(kind)}, the least ${kind}; change the origin`,
      );
    },
  };
}

function roundingByWidth(
  traits: Traits<KindName>,
  unit: TimeUnit | undefined,
  givenWidth: unknown,
  givenOrigin: unknown = 0,
): Rounding {
  const width = readSpan(OP, 'width', givenWidth, unit);
  const origin = readInstant(OP, 'origin', givenOrigin, unit);
  if (!(width > 0 && Number.isFinite(Number(width))))
    wrongValue(OP, 'width', 'positive and finite', givenWidth);
  if (!Number.isFinite(Number(origin))) wrongValue(OP, 'origin', 'finite', origin);
  if (unit !== undefined || traits.family === 'bigint') {
    checkWhole('width', width, unit);
    checkWhole('origin', origin, unit);
  }
  if (traits.family !== 'float' && isWhole(width) && isWhole(origin)) {
    return roundingOfIntegers(integerKindFor(traits), BigInt(width), BigInt(origin));
  }
  return {
    kind: 'Float64',
    fill: (type, column, ...out) =>
      backend.roundDownDoubles(type, column, Number(origin), Number(width), ...out),
  };
}

/** Throws a RangeError unless `kind` holds each of `edges` exactly. */
function cellsOfEdges(kind: KindName, edges: readonly Scalar[]): Cells {
  const exact = kind === 'Float64' ? edges : edges.map((edge) => (isWhole(edge) ? BigInt(edge) : edge));
  return converted(new Reading(`${OP}: edges`, traitsOf(kind)), exact);
}

/** The edges to compare elements with: doubles if those hold them exactly, and otherwise 64-bit integers. */
function comparedEdges(traits: Traits<KindName>, edges: readonly Scalar[]): [KindName, Cells] {
  const isDouble = (edge: Scalar): boolean =>
    typeof edge === 'number' || !(Number(edge) < edge || Number(edge) > edge);
  if (traits.family === 'float' || edges.every(isDouble)) {
    const doubles = cellsOfEdges('Float64', edges) as unknown as Float64Array;
    return ['Float64', doubles.map(precisionOfEdges(traits.name).round) as unknown as Cells];
  }
  const kind = traits.name === 'Uint64' ? 'Uint64' : 'Int64';
  const least = leastOf(kind);
  const finite = edges.map((edge) =>
    edge === Infinity ? least + 2n ** 64n - 1n : edge === -Infinity ? least : edge,
  );
  return [kind, cellsOfEdges(kind, finite)];
}

function roundingByEdges(traits: Traits<KindName>, unit: TimeUnit | undefined, given: Edges): Rounding {
  const list = listWithin(OP, 'edges', given, MOST_EDGES);
  const edges = Array.from(list, (edge, i) => readInstant(OP, `the edge at position ${i}`, edge, unit));
  checkEdges(OP, edges);
  const starts = edges.slice(0, -1);
  if (unit !== undefined) for (const start of starts) checkWhole('each edge but the last', start, unit);
  const integers = traitsOf(integerKindFor(traits));
  const fits = (start: Scalar): boolean =>
    isWhole(start) && integers.accepts(integers.name === 'Int' ? Number(start) : BigInt(start));
  const kind =
    traits.family !== 'float' && (unit !== undefined || starts.every(fits)) ? integers.name : 'Float64';
  const startOfBin = cellsOfEdges(kind, starts);
  const [edgeKind, edgeCells] = comparedEdges(traits, edges);
  const { nativeType } = traitsOf(edgeKind);
  return {
    kind,
    fill: (type, column, ...out) =>
      backend.roundDownToEdges(type, column, nativeType, edgeCells, startOfBin, ...out),
  };
}

/** Rounding down, to make keys of times and of other continuous values. */
export abstract class Buckets<K extends KindName> extends StatisticTopic<K> {
  /**
   * O(n) for a width, O(n log edges) for edges; a copy. The start of each element's bucket: for a width,
   * `origin + floor((x - origin) / width) * width`, which is exact for integers; for rising edges, the last one up to
   * `x`, with the last bucket closed. A null, a NaN and an element outside the edges give null. Times keep their unit.
   *
   * @example
   * ```js
   * IntVector.of(-1, 0, 9, 10).bucket(10).toVector().toArray(); // => [-10, 0, 0, 10]
   * IntVector.of(0, 5, 10, 11).bucket([0, 5, 10]).toVector({ nulls: 'omit' }).toArray(); // => [0, 5, 5]
   * column([new Date('2024-03-01T17:30Z')]).bucket('1d').minimum(); // => Date.UTC(2024, 2, 1)
   * ```
   */
  bucket<Self extends Numeric, By extends Width | Edges>(
    this: Self,
    widthOrEdges: By,
    options?: BucketOptions,
  ): BucketsOf<Self, K, By> {
    const { origin } = checkOptions(OP, options, BUCKET_KEYS);
    const { traits: source, unit } = usableChunks(OP, this as Numeric as Series<KindName>)[0];
    const hasEdges = isList(widthOrEdges);
    if (hasEdges && origin !== undefined)
      throw new TypeError(`${OP}: origin goes with a width, not with edges`);
    const { kind, fill } = hasEdges
      ? roundingByEdges(source, unit, widthOrEdges as Edges)
      : roundingByWidth(source, unit, widthOrEdges, origin);

    const { native, length } = numericInputOf(OP, this, {});
    const traits = traitsOf(kind);
    const cells = allocate(OP, traits, length);
    const bitmap = allocate(OP, traitsOf('Uint8'), Math.ceil(length / 8));
    const validity = fill(source.nativeType, native, cells, bitmap) > 0 ? bitmap : null;
    return columnOf(OP, [{ traits, cells, length, validity, offset: 0, unit }]) as BucketsOf<Self, K, By>;
  }
}

declare module '../columns/series.js' {
  interface Statistics<K> extends Buckets<K> {}
}
