import { backend } from '../backend/backend.js';
import { type AbortOptions, inBackground, readSignal } from '../backend/background.js';
import { Slot } from '../backend/job.js';
import type { JobHandle } from '../backend/searches.js';
import { clampCount } from '../checks/arguments.js';
import { checkNans, inputOf, type Keys, type StatisticOptions } from '../columns/input.js';
import type { KindName } from '../storage/elements.js';
import { readable, writable } from '../storage/handles.js';
import { jobInputOf } from '../storage/job-input.js';
import { zeros } from '../storage/memory.js';
import { type ReadPrimitives, TRAITS, type Traits, type Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import { MutableTopic, ReadableTopic } from '../storage/topic.js';
import { allKeys, firstIndices, firstValues } from './first.js';
import {
  type CarryOptions,
  carriedColumns,
  checkOrderOptions,
  IN_PLACE_KEYS,
  type OrderOptions,
  readCarry,
  readDescending,
} from './options.js';
import { sortShort } from './short.js';

const ALL = Number.POSITIVE_INFINITY;

export const COPY_KEYS = ['descending', 'nan', 'where'] as const;
const ASYNC_KEYS = ['descending', 'signal'] as const;

function keysToSort<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  options: StatisticOptions,
): Keys<K> {
  const input = inputOf(op, vector, options);
  checkNans(op, input);
  return input;
}

export function sorted<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  options: OrderOptions & StatisticOptions,
): Vector<K> {
  const descending = readDescending(op, options);
  const takesAll = options.nan === undefined && options.where === undefined;
  const keys = takesAll ? allKeys(vector, readable(op, vector)) : keysToSort(op, vector, options);
  return firstValues(op, keys, ALL, descending);
}

function sortFirst<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  k: number,
  options: (OrderOptions & CarryOptions) | undefined,
): void {
  const given = checkOrderOptions(op, options, IN_PLACE_KEYS);
  const descending = readDescending(op, given);
  const carry = readCarry(op, given);
  const cells = writable(op, vector);
  const traits = vector[TRAITS];
  const count = clampCount(op, 'k', k, vector.length);
  if (carry.length > 0) {
    backend.sort(traits.nativeType, cells, count, descending, ...carriedColumns(op, vector, carry));
  } else if (count > 0 && !sortShort(traits, cells, descending, cells)) {
    backend.sort(traits.nativeType, cells, count, descending);
  }
}

function orderAsync<K extends KindName, Out extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  options: (OrderOptions & AbortOptions) | undefined,
  result: Traits<Out>,
  prepare: (job: JobHandle, descending: boolean) => void,
): Promise<Vector<Out>> {
  const given = checkOrderOptions(op, options, ASYNC_KEYS);
  const descending = readDescending(op, given);
  const signal = readSignal(op, given);
  return inBackground(
    op,
    signal,
    [jobInputOf(op, Slot.values, vector)],
    (job) => prepare(job, descending),
    // Without huge pages, for each of which the event loop would wait.
    async (job) => result.immutable(await job.read(zeros(op, result, vector.length))),
  );
}

/** Sorted copies and positions. The order puts -0 before +0, and NaN last in both directions. */
export abstract class Sorting<K extends KindName> extends ReadableTopic<K> {
  /**
   * O(n log n), a copy. The elements in order, without those that are left out.
   *
   * @example
   * ```js
   * const v = Float64Vector.of(2, NaN, 9);
   * v.toSorted({ descending: true }).toArray(); // => [9, 2, NaN]
   * v.toSorted({ nan: 'omit' }).toArray(); // => [2, 9]
   * ```
   */
  toSorted(options?: OrderOptions & StatisticOptions): Vector<K> {
    return sorted('toSorted', this, checkOrderOptions('toSorted', options, COPY_KEYS));
  }

  /**
   * O(n log n). The positions of `toSorted(options)` in this vector. Ties keep their order, in both directions.
   *
   * @example
   * ```js
   * IntVector.of(5, 7, 5, 7).argsort({ descending: true }).toArray(); // => [1, 3, 0, 2]
   * ```
   */
  argsort(options?: OrderOptions & StatisticOptions): Vector<'Uint32'> {
    const op = 'argsort';
    const given = checkOrderOptions(op, options, COPY_KEYS);
    const descending = readDescending(op, given);
    return firstIndices(op, keysToSort(op, this, given), ALL, descending);
  }

  /**
   * O(n log n), a copy. `toSorted` of all the elements, off the event loop. A mutable vector is copied at the call;
   * an immutable one between turns of the loop. Every error is a rejection.
   *
   * @example
   * ```js
   * const sorted = await IntVector.of(3, 1, 2).toSortedAsync({ signal: AbortSignal.timeout(60_000) });
   * sorted.toArray(); // => [1, 2, 3]
   * ```
   */
  async toSortedAsync(options?: OrderOptions & AbortOptions): Promise<Vector<K>> {
    return orderAsync('toSortedAsync', this, options, this?.[TRAITS], backend.prepareSortJob);
  }

  /** O(n log n). `argsort` off the event loop, as for `toSortedAsync`. */
  async argsortAsync(options?: OrderOptions & AbortOptions): Promise<Vector<'Uint32'>> {
    return orderAsync('argsortAsync', this, options, traitsOf('Uint32'), (job, descending) =>
      backend.prepareArgsortJob(job, descending, this[TRAITS].family === 'boolean'),
    );
  }
}

/** Sorting in place. The order puts -0 before +0 and NaN last; every bit pattern survives. */
export abstract class InPlaceSorting<K extends KindName> extends MutableTopic<K> {
  /**
   * O(n + k log k) at worst, in place. Puts the first `k` elements of the order first, in order; `k` clamps.
   *
   * @example
   * ```js
   * IntMVector.of(9, 8, 7, 1, 6).partialSort(2).take(2).toArray(); // => [1, 6]
   * ```
   */
  partialSort(k: number, options?: OrderOptions & CarryOptions): this {
    sortFirst('partialSort', this, k, options);
    return this;
  }

  /**
   * O(n log n) at worst, in place. Puts the elements in order. Rows with equal keys may end in any order.
   *
   * @example
   * ```js
   * const ids = Uint32MVector.of(10, 11, 12);
   * Float64MVector.of(3, 1, 2).sort({ carry: [ids] }).toArray(); // => [1, 2, 3]
   * ids.toArray(); // => [11, 12, 10]
   * ```
   */
  sort(options?: OrderOptions & CarryOptions): this {
    sortFirst('sort', this, Number.POSITIVE_INFINITY, options);
    return this;
  }
}

declare module '../storage/primitives.js' {
  interface ReadableVector<K> extends Sorting<K> {}
  interface MVector<K> extends InPlaceSorting<K> {}
}
