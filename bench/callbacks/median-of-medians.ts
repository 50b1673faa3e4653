import type { MVector } from 'unboxed-vector';

/**
 * Puts the element of rank `k` at `k`, as a user would write it for `specialize`: its helpers are inside it. It
 * only compares and swaps, so it serves any kind.
 */
export function medianOfMedians(vector: MVector, k: number): undefined {
  function sortShort(v: MVector, start: number, end: number): void {
    for (let i = start + 1; i < end; i++) {
      for (let j = i; j > start && v.unsafeRead(j - 1) > v.unsafeRead(j); j--) v.unsafeSwap(j - 1, j);
    }
  }

  /** Moves the elements from `start` that are less than the one at `at`, or else no greater, to `start`. */
  function gather(v: MVector, start: number, end: number, at: number, withTies: boolean): number {
    const pivot = v.unsafeRead(at);
    let next = start;
    for (let i = start; i < end; i++) {
      if (withTies ? v.unsafeRead(i) <= pivot : v.unsafeRead(i) < pivot) v.unsafeSwap(next++, i);
    }
    return next;
  }

  function select(v: MVector, start: number, end: number, rank: number): void {
    const groups = Math.floor((end - start) / 5);
    for (let group = 0; group < groups; group++) {
      sortShort(v, start + 5 * group, start + 5 * group + 5);
      v.unsafeSwap(start + group, start + 5 * group + 2);
    }
    if (groups < 2) {
      sortShort(v, start, end);
      return;
    }
    select(v, start, start + groups, start + (groups >>> 1));
    v.unsafeSwap(start + (groups >>> 1), end - 1);
    const less = gather(v, start, end, end - 1, false);
    if (rank < less) {
      select(v, start, less, rank);
      return;
    }
    const ties = gather(v, less, end, end - 1, true);
    if (rank >= ties) select(v, ties, end, rank);
  }

  select(vector, 0, vector.length, k);
}
