import { checkIndex, clampCount } from '../checks/arguments.js';
import { checkOptions } from '../checks/options.js';
import { type Comparator, passOver } from '../loops/pass.js';
import { gathered } from '../sequence/gathering.js';
import type { ElementOf, KindName } from '../storage/elements.js';
import { writable } from '../storage/handles.js';
import { CELLS, type MVector, type ReadPrimitives, type Vector } from '../storage/primitives.js';
import { MutableTopic, ReadableTopic } from '../storage/topic.js';
import { sortRows } from './comparator/merge-sort.js';
import { selectRow } from './comparator/quickselect.js';
import {
  allocateRows,
  fillRows,
  type OrderPass,
  permutationOf,
  type Rows,
  sliceRows,
  withScratchRows,
} from './comparator/rows.js';
import {
  type CarryOptions,
  carriedColumns,
  directed,
  IN_PLACE_KEYS,
  ORDER_KEYS,
  type OrderOptions,
  readCarry,
} from './options.js';

export function stableOrder<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  compare: Comparator<ElementOf<K>>,
): Vector<'Uint32'> {
  const pass = passOver(op, vector, compare);
  const rows = fillRows<K>(pass, allocateRows<K>(pass, pass.length));
  sortRows<K>(pass, rows, 0, pass.length);
  return permutationOf<K>(pass, rows);
}

/** Lets `arrange` reorder a copy of the elements, and only then changes the vector and those that it carries. */
function rearrange<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  compare: Comparator<ElementOf<K>>,
  options: (OrderOptions & CarryOptions) | undefined,
  arrange: (pass: OrderPass<K>, rows: Rows) => void,
): void {
  const given = checkOptions(op, options, IN_PLACE_KEYS);
  const carry = readCarry(op, given);
  const pass = passOver(op, vector, directed(op, compare, given));
  // A signalling NaN and a true byte other than 1 change on their way into the keys.
  const keysSuffice = carry.length === 0 && pass.to.name !== 'Float32' && pass.to.name !== 'Bool';
  withScratchRows<K>(pass, pass.length, ({ keys, origins }) => {
    const scratch = { keys, origins: keysSuffice ? undefined : origins };
    const rows = fillRows<K>(pass, sliceRows<K>(pass, scratch, 0, pass.length));
    arrange(pass, rows);
    if (keysSuffice) writable(op, vector).set(rows.keys);
    else permute(op, vector, carry, permutationOf<K>(pass, rows));
  });
}

/** Checks and allocates before its first write, so that an error leaves the rows whole. */
function permute(
  op: string,
  keys: ReadPrimitives<KindName>,
  carry: readonly MVector[],
  order: Vector<'Uint32'>,
): void {
  carriedColumns(op, keys, carry);
  const vectors = [keys, ...carry];
  const arranged = vectors.map((vector) => gathered(vector, order)[CELLS]);
  for (const [i, vector] of vectors.entries()) vector[CELLS].set(arranged[i]);
}

/** Sorted copies and positions, in an order of the caller's. Ties keep their order. */
export abstract class SortingBy<K extends KindName> extends ReadableTopic<K> {
  /**
   * O(n log n), a copy. The elements in the order of `compare`; stable.
   *
   * @example
   * ```js
   * IntVector.of(-3, 1, 2).toSortedBy((a, b) => Math.abs(a) - Math.abs(b)).toArray(); // => [1, 2, -3]
   * ```
   */
  toSortedBy(compare: Comparator<ElementOf<K>>, options?: OrderOptions): Vector<K> {
    const op = 'toSortedBy';
    return gathered(
      this,
      stableOrder(op, this, directed(op, compare, checkOptions(op, options, ORDER_KEYS))),
    );
  }

  /** O(n log n). The positions of the elements in the order of `compare`; stable. */
  argsortBy(compare: Comparator<ElementOf<K>>, options?: OrderOptions): Vector<'Uint32'> {
    const op = 'argsortBy';
    return stableOrder(op, this, directed(op, compare, checkOptions(op, options, ORDER_KEYS)));
  }
}

/**
 * Selecting and sorting in an order of the caller's, with O(n) scratch. If the comparator throws, the vector is
 * unchanged; if it is inconsistent, the elements are all there in some order. Every bit pattern survives.
 */
export abstract class InPlaceSortingBy<K extends KindName> extends MutableTopic<K> {
  /**
   * O(n log n) at worst, in place. Puts the elements in the order of `compare`; stable.
   *
   * @example
   * ```js
   * IntMVector.of(21, 12, 11).sortBy((a, b) => (a % 10) - (b % 10)).toArray(); // => [21, 11, 12]
   * ```
   */
  sortBy(compare: Comparator<ElementOf<K>>, options?: OrderOptions & CarryOptions): this {
    writable('sortBy', this);
    rearrange('sortBy', this, compare, options, (pass, rows) => sortRows(pass, rows, 0, pass.length));
    return this;
  }

  /** O(n), or O(n log n) at worst, in place. `select` by `compare`. Throws unless `k` is inside the vector. */
  selectBy(
    k: number,
    compare: Comparator<ElementOf<K>>,
    options?: OrderOptions & CarryOptions,
  ): ElementOf<K> {
    writable('selectBy', this);
    checkIndex('selectBy', 'k', k, this.length);
    rearrange('selectBy', this, compare, options, (pass, rows) => selectRow(pass, rows, k));
    return this.read(k);
  }

  /** O(n + k log k), or O(n log n) at worst, in place. `partialSort` by `compare`, not stable; `k` clamps. */
  partialSortBy(k: number, compare: Comparator<ElementOf<K>>, options?: OrderOptions & CarryOptions): this {
    writable('partialSortBy', this);
    const count = clampCount('partialSortBy', 'k', k, this.length);
    rearrange('partialSortBy', this, compare, options, (pass, rows) => {
      if (count > 0 && count < pass.length) selectRow(pass, rows, count);
      sortRows(pass, rows, 0, count);
    });
    return this;
  }
}

declare module '../storage/primitives.js' {
  interface ReadableVector<K> extends SortingBy<K> {}
  interface MVector<K> extends InPlaceSortingBy<K> {}
}
