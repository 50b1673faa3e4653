import { checkComparator } from '../checks/arguments.js';
import { checkNoOptions } from '../checks/options.js';
import type { Comparator } from '../loops/pass.js';
import { type ElementOf, type KindName, compare as libraryOrder } from '../storage/elements.js';
import { writable } from '../storage/handles.js';
import { type ReadPrimitives, TRAITS } from '../storage/primitives.js';
import { MutableTopic } from '../storage/topic.js';

/** Narayana's algorithm. It makes every comparison before its first write. */
function stepPermutation<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  compare: Comparator<ElementOf<K>>,
  forwards: boolean,
): boolean {
  writable(op, vector);
  checkComparator(op, compare);
  const { get, swap } = vector[TRAITS];
  const precedes = (i: number, j: number): boolean => {
    const order = compare(get(op, vector, i), get(op, vector, j));
    return forwards ? order < 0 : order > 0;
  };
  const last = vector.length - 1;
  let pivot = last - 1;
  while (pivot >= 0 && !precedes(pivot, pivot + 1)) pivot--;
  let successor = last;
  while (pivot >= 0 && successor > pivot + 1 && !precedes(pivot, successor)) successor--;

  const cells = writable(op, vector);
  if (pivot < 0) return false;
  swap(cells, pivot, successor);
  for (let i = pivot + 1, j = last; i < j; i++, j--) swap(cells, i, j);
  return true;
}

/** Stepping through permutations. */
export abstract class Permutations<K extends KindName> extends MutableTopic<K> {
  /** O(n), in place. Steps to the next permutation in dictionary order. At the last, returns false and stays. */
  nextPermutation(options?: never): boolean {
    checkNoOptions('nextPermutation', options);
    return stepPermutation('nextPermutation', this, libraryOrder, true);
  }

  /** O(n), in place. `nextPermutation` in the order of `compare`. */
  nextPermutationBy(compare: Comparator<ElementOf<K>>, options?: never): boolean {
    checkNoOptions('nextPermutationBy', options);
    return stepPermutation('nextPermutationBy', this, compare, true);
  }

  /** O(n), in place. Steps to the previous permutation in dictionary order. At the first, returns false and stays. */
  prevPermutation(options?: never): boolean {
    checkNoOptions('prevPermutation', options);
    return stepPermutation('prevPermutation', this, libraryOrder, false);
  }

  /** O(n), in place. `prevPermutation` in the order of `compare`. */
  prevPermutationBy(compare: Comparator<ElementOf<K>>, options?: never): boolean {
    checkNoOptions('prevPermutationBy', options);
    return stepPermutation('prevPermutationBy', this, compare, false);
  }
}

declare module '../storage/primitives.js' {
  interface MVector<K> extends Permutations<K> {}
}
