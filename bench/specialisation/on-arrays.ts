/** The baseline: on-vectors.ts, step for step, on a typed array. Any shared accessor would hide what is measured. */
import type { KeyArray } from '../order/workload.js';

function swap(v: KeyArray, i: number, j: number): void {
  const x = v[i];
  v[i] = v[j];
  v[j] = x;
}

function partition(v: KeyArray, low: number, high: number, at: number): number {
  swap(v, low, at);
  const pivot = v[low];
  for (let i = low + 1, j = high; ; swap(v, i++, j--)) {
    while (i <= j && v[i] < pivot) i++;
    while (v[j] > pivot) j--;
    if (i >= j) {
      swap(v, low, j);
      return j;
    }
  }
}

function insertionSort(v: KeyArray, start: number, end: number): void {
  for (let i = start + 1; i < end; i++) {
    for (let j = i; j > start && v[j] < v[j - 1]; j--) swap(v, j, j - 1);
  }
}

export function medianOfMedians(v: KeyArray, k: number): void {
  const groups = Math.floor(v.length / 5);
  if (groups < 2) {
    insertionSort(v, 0, v.length);
    return;
  }
  for (let group = 0; group < groups; group++) {
    insertionSort(v, 5 * group, 5 * group + 5);
    swap(v, group, 5 * group + 2);
  }
  medianOfMedians(v.subarray(0, groups), groups >>> 1);
  const at = partition(v, 0, v.length - 1, groups >>> 1);
  if (k < at) medianOfMedians(v.subarray(0, at), k);
  if (k > at) medianOfMedians(v.subarray(at + 1), k - at - 1);
}

export function quickselect(v: KeyArray, k: number): void {
  for (let low = 0, high = v.length - 1; low < high; ) {
    const at = partition(v, low, high, (low + high) >>> 1);
    if (at <= k) low = at + 1;
    if (at >= k) high = at - 1;
  }
}

function siftDown(v: KeyArray, start: number, size: number): void {
  for (let parent = start, child = 2 * start + 1; child < size; parent = child, child = 2 * child + 1) {
    if (child + 1 < size && v[child] < v[child + 1]) child++;
    if (v[parent] >= v[child]) return;
    swap(v, parent, child);
  }
}

export function heapSelect(v: KeyArray, k: number): void {
  for (let i = k >>> 1; i >= 0; i--) siftDown(v, i, k + 1);
  for (let i = k + 1; i < v.length; i++) {
    if (v[i] >= v[0]) continue;
    swap(v, 0, i);
    siftDown(v, 0, k + 1);
  }
  swap(v, 0, k);
}
