import { checkComparator } from '../checks/arguments.js';
import { checkNoOptions, checkOptions } from '../checks/options.js';
import type { StatisticOptions } from '../columns/input.js';
import type { Comparator } from '../loops/pass.js';
import { gathered } from '../sequence/gathering.js';
import { groupStarts } from '../sequence/spans.js';
import type { ElementOf, KindName } from '../storage/elements.js';
import { readable } from '../storage/handles.js';
import type { ReadableVector, ReadPrimitives, Vector } from '../storage/primitives.js';
import { ReadableTopic } from '../storage/topic.js';
import { directed, ORDER_KEYS, type OrderOptions } from './options.js';
import { COPY_KEYS, sorted } from './sorting.js';
import { stableOrder } from './sorting-by.js';

function withoutRepeats<K extends KindName>(op: string, vector: ReadPrimitives<K>): Vector<K> {
  return gathered(vector, groupStarts(op, vector, Object.is));
}

/** The position of the first of each set of ties, given the stable `order` and so in that order. */
function firstOfTies<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  order: Vector<'Uint32'>,
  compare?: Comparator<ElementOf<K>>,
): Vector<'Uint32'> {
  const ties = compare === undefined ? Object.is : (a: ElementOf<K>, b: ElementOf<K>) => !(compare(a, b) < 0);
  const starts = groupStarts(op, gathered(vector, order), ties);
  readable(op, vector);
  return order.backpermute(starts);
}

/** Removing duplicates. Without a comparator they are equal by `Object.is`, which is a tie in the library's order. */
export abstract class Duplicates<K extends KindName> extends ReadableTopic<K> {
  /** O(n), a copy. The first of each run of equal neighbours. */
  uniq(options?: never): Vector<K> {
    checkNoOptions('uniq', options);
    return withoutRepeats('uniq', this);
  }

  /** O(n log n), a copy. The first occurrence of each value, in their present order. */
  nub(options?: never): Vector<K> {
    checkNoOptions('nub', options);
    readable('nub', this);
    const order = (this as unknown as ReadableVector<K>).argsort();
    return gathered(this, firstOfTies('nub', this, order).toSorted());
  }

  /** O(n log n), a copy. The first of each set of ties by `compare`, in their present order. */
  nubBy(compare: Comparator<ElementOf<K>>, options?: never): Vector<K> {
    checkNoOptions('nubBy', options);
    checkComparator('nubBy', compare);
    return gathered(
      this,
      firstOfTies('nubBy', this, stableOrder('nubBy', this, compare), compare).toSorted(),
    );
  }

  /**
   * O(n log n), a copy. Each value of `toSorted(options)` once.
   *
   * @example
   * ```js
   * IntVector.of(3, 1, 3, 2).sortUniq().toArray(); // => [1, 2, 3]
   * ```
   */
  sortUniq(options?: OrderOptions & StatisticOptions): Vector<K> {
    return withoutRepeats<K>(
      'sortUniq',
      sorted('sortUniq', this, checkOptions('sortUniq', options, COPY_KEYS)),
    );
  }

  /** O(n log n), a copy. The first of each set of ties by `compare`, in that order. */
  sortUniqBy(compare: Comparator<ElementOf<K>>, options?: OrderOptions): Vector<K> {
    const op = 'sortUniqBy';
    const order = directed(op, compare, checkOptions(op, options, ORDER_KEYS));
    return gathered(this, firstOfTies(op, this, stableOrder(op, this, order), order));
  }
}

declare module '../storage/primitives.js' {
  interface ReadableVector<K> extends Duplicates<K> {}
}
