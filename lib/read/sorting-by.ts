import { sortRows } from '../comparator/merge-sort.js';
import { allocateRows, fillRows, gathered, permutationOf } from '../comparator/rows.js';
import { type ReadPrimitives, VectorTopic } from '../core/primitives.js';
import type { ElementOf, KindName } from '../elements.js';
import type { Vector } from '../fronts.js';
import { type Comparator, passOver } from '../loops/pass.js';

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

/** Sorted copies and positions, in an order of the caller's. Ties keep their order. */
export abstract class SortingBy<K extends KindName> extends VectorTopic<K> {
  /** O(n log n), a copy. The elements in the order of `compare`; stable. */
  toSortedBy(compare: Comparator<ElementOf<K>>): Vector<K> {
    return gathered(this, stableOrder('toSortedBy', this, compare));
  }

  /** O(n log n). The positions of the elements in the order of `compare`; stable. */
  argsortBy(compare: Comparator<ElementOf<K>>): Vector<'Uint32'> {
    return stableOrder('argsortBy', this, compare);
  }
}
