import { addon } from '../addon.js';
import { checkIndex, clampCount } from '../checks.js';
import { writable } from '../core/handles.js';
import { type ReadPrimitives, TRAITS, VectorTopic } from '../core/primitives.js';
import type { ElementOf, KindName } from '../elements.js';
import { elementAt } from '../order/keys.js';
import {
  type CarryOptions,
  carriedColumns,
  type OrderOptions,
  readCarry,
  readDescending,
} from '../order/options.js';
import { sortShort } from '../order/short.js';

function sortFirst<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  k: number,
  options: (OrderOptions & CarryOptions) | undefined,
): void {
  const descending = readDescending(op, options);
  const carry = readCarry(op, options);
  const cells = writable(op, vector);
  const traits = vector[TRAITS];
  const count = clampCount(op, 'k', k, vector.length);
  if (carry.length > 0) {
    addon.sort(traits.nativeType, cells, count, descending, ...carriedColumns(op, vector, carry));
  } else if (count > 0 && !sortShort(traits, cells, descending, cells)) {
    addon.sort(traits.nativeType, cells, count, descending);
  }
}

/** Selecting and sorting in place. The order puts -0 before +0 and NaN last; every bit pattern survives. */
export abstract class InPlaceOrder<K extends KindName> extends VectorTopic<K> {
  /**
   * O(n) at worst, in place. Puts the element of rank `k` (from 0) at `k`, with nothing later in the order
   * before it and nothing earlier after it, and returns it. Throws unless `k` is inside the vector.
   */
  select(k: number, options?: CarryOptions): ElementOf<K> {
    const carry = readCarry('select', options);
    const cells = writable('select', this);
    const traits = this[TRAITS];
    checkIndex('select', 'k', k, this.length);
    if (carry.length > 0) addon.select(traits.nativeType, cells, k, ...carriedColumns('select', this, carry));
    else if (!sortShort(traits, cells, false, cells)) addon.select(traits.nativeType, cells, k);
    return elementAt('select', traits, cells, k);
  }

  /** O(n + k log k) at worst, in place. Puts the first `k` elements of the order first, in order; `k` clamps. */
  partialSort(k: number, options?: OrderOptions & CarryOptions): this {
    sortFirst('partialSort', this, k, options);
    return this;
  }

  /** O(n log n) at worst, in place. Puts the elements in order. Rows with equal keys may end in any order. */
  sort(options?: OrderOptions & CarryOptions): this {
    sortFirst('sort', this, Number.POSITIVE_INFINITY, options);
    return this;
  }
}
