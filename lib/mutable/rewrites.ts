import { checkFunction } from '../checks.js';
import { writable } from '../core/handles.js';
import { type ReadPrimitives, TRAITS, VectorTopic, type WritePrimitives } from '../core/primitives.js';
import { type ElementOf, type InputOf, type KindName, compare as libraryOrder } from '../elements.js';
import { type Comparator, type Pass, passOver } from '../loops/pass.js';

function mapInPlaceLoop<K extends KindName>({
  op,
  source,
  length,
  get,
  f,
  to: { admit },
}: Pass<ElementOf<K>, (x: ElementOf<K>, i: number) => unknown, K>): void {
  const vector = source as unknown as WritePrimitives<K>;
  for (let i = 0; i < length; i++) vector.write(i, admit(op, f(get(op, source, i), i), i));
}

/** Narayana's algorithm. It makes every comparison before its first write. */
function stepPermutation<K extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  compare: Comparator<ElementOf<K>>,
  forwards: boolean,
): boolean {
  writable(op, vector);
  checkFunction(op, 'the callback', compare);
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

/** Maps and permutations in place. */
export abstract class Rewrites<K extends KindName> extends VectorTopic<K> {
  /**
   * O(n), in place. Replaces each element by `f` of it. Throws at a result that the kind cannot hold, with the
   * elements before it already replaced.
   */
  mapInPlace(f: (x: ElementOf<K>, i: number) => InputOf<K>): this {
    writable('mapInPlace', this);
    passOver('mapInPlace', this, f).run(mapInPlaceLoop<K>);
    return this;
  }

  /** O(n), in place. Steps to the next permutation in dictionary order. At the last, returns false and stays. */
  nextPermutation(): boolean {
    return stepPermutation('nextPermutation', this, libraryOrder, true);
  }

  /** O(n), in place. `nextPermutation` in the order of `compare`. */
  nextPermutationBy(compare: Comparator<ElementOf<K>>): boolean {
    return stepPermutation('nextPermutationBy', this, compare, true);
  }

  /** O(n), in place. Steps to the previous permutation in dictionary order. At the first, returns false and stays. */
  prevPermutation(): boolean {
    return stepPermutation('prevPermutation', this, libraryOrder, false);
  }

  /** O(n), in place. `prevPermutation` in the order of `compare`. */
  prevPermutationBy(compare: Comparator<ElementOf<K>>): boolean {
    return stepPermutation('prevPermutationBy', this, compare, false);
  }
}
