/** Three ways to put the element of rank `k` at `k`, as a user would write them on a mutable vector. */

/** The part of `MVector` that they use. */
export interface Keys {
  readonly length: number;
  unsafeRead(i: number): number;
  unsafeSwap(i: number, j: number): void;
  sliceN(start: number, length: number): Keys;
}

/** Hoare's partition around the element at `at`. Returns where that element ends. */
function partition(v: Keys, low: number, high: number, at: number): number {
  v.unsafeSwap(low, at);
  const pivot = v.unsafeRead(low);
  for (let i = low + 1, j = high; ; v.unsafeSwap(i++, j--)) {
    while (i <= j && v.unsafeRead(i) < pivot) i++;
    while (v.unsafeRead(j) > pivot) j--;
    if (i >= j) {
      v.unsafeSwap(low, j);
      return j;
    }
  }
}

function insertionSort(v: Keys, start: number, end: number): void {
  for (let i = start + 1; i < end; i++) {
    for (let j = i; j > start && v.unsafeRead(j) < v.unsafeRead(j - 1); j--) v.unsafeSwap(j, j - 1);
  }
}

export function medianOfMedians(v: Keys, k: number): void {
  const groups = Math.floor(v.length / 5);
  if (groups < 2) {
    insertionSort(v, 0, v.length);
    return;
  }
  for (let group = 0; group < groups; group++) {
    insertionSort(v, 5 * group, 5 * group + 5);
    v.unsafeSwap(group, 5 * group + 2);
  }
  medianOfMedians(v.sliceN(0, groups), groups >>> 1);
  const at = partition(v, 0, v.length - 1, groups >>> 1);
  if (k < at) medianOfMedians(v.sliceN(0, at), k);
  if (k > at) medianOfMedians(v.sliceN(at + 1, v.length - at - 1), k - at - 1);
}

export function quickselect(v: Keys, k: number): void {
  for (let low = 0, high = v.length - 1; low < high; ) {
    const at = partition(v, low, high, (low + high) >>> 1);
    if (at <= k) low = at + 1;
    if (at >= k) high = at - 1;
  }
}

function siftDown(v: Keys, start: number, size: number): void {
  for (let parent = start, child = 2 * start + 1; child < size; parent = child, child = 2 * child + 1) {
    if (child + 1 < size && v.unsafeRead(child) < v.unsafeRead(child + 1)) child++;
    if (v.unsafeRead(parent) >= v.unsafeRead(child)) return;
    v.unsafeSwap(parent, child);
  }
}

export function heapSelect(v: Keys, k: number): void {
  for (let i = k >>> 1; i >= 0; i--) siftDown(v, i, k + 1);
  for (let i = k + 1; i < v.length; i++) {
    if (v.unsafeRead(i) >= v.unsafeRead(0)) continue;
    v.unsafeSwap(0, i);
    siftDown(v, 0, k + 1);
  }
  v.unsafeSwap(0, k);
}
