/**
 * The order of an input too short to pay for a native call. Handing the core a new array this small would
 * also make V8 move it off the heap, which costs a microsecond.
 */
import type { Traits } from '../core/primitives.js';
import type { Cells, KindName } from '../elements.js';

const LONGEST = 16;

/** The elements that `unpackShort` last accepted. */
export const shortKeys = new Float64Array(LONGEST);

/** Their stable argsort, after `orderShort`. */
export const shortOrder = new Uint8Array(LONGEST);

/** Copies the elements to `shortKeys`. False if the native core must do the work. */
export function unpackShort<K extends KindName>(traits: Traits<K>, cells: Cells, length: number): boolean {
  return length <= LONGEST && traits.short.unpack(cells, length, shortKeys);
}

const ranks = new Int32Array(LONGEST);

/**
 * Ranks each key by counting, since an insertion sort would mispredict a branch for each. Keys join two at a
 * time, which shares the loads between them.
 */
function rankShort(length: number): void {
  if (length % 2 === 1) shortKeys[length] = Number.POSITIVE_INFINITY;
  for (let i = 0; i < length; i += 2) {
    const first = shortKeys[i];
    const second = shortKeys[i + 1];
    const swapped = +(first > second);
    let firstRank = i + swapped;
    let secondRank = i + 1 - swapped;
    for (let j = 0; j < i; j++) {
      const afterFirst = +(shortKeys[j] > first);
      const afterSecond = +(shortKeys[j] > second);
      ranks[j] += afterFirst + afterSecond;
      firstRank -= afterFirst;
      secondRank -= afterSecond;
    }
    ranks[i] = firstRank;
    ranks[i + 1] = secondRank;
  }
  for (let i = 0; i < length; i++) shortOrder[ranks[i]] = i;
}

function negateShort(length: number): void {
  for (let i = 0; i < length; i++) shortKeys[i] = -shortKeys[i];
}

/** Fills `shortKeys` and `shortOrder`. False if the native core must do the work. */
export function orderShort<K extends KindName>(
  traits: Traits<K>,
  cells: Cells,
  length: number,
  descending: boolean,
): boolean {
  if (!unpackShort(traits, cells, length)) return false;
  if (descending) negateShort(length);
  rankShort(length);
  if (descending) negateShort(length);
  return true;
}

/** Fills `out` with the start of the sorted input. False if the native core must do the work. */
export function sortShort<K extends KindName>(
  traits: Traits<K>,
  cells: Cells,
  descending: boolean,
  out: Cells,
): boolean {
  if (!orderShort(traits, cells, cells.length / traits.stride, descending)) return false;
  traits.short.pack(out, out.length / traits.stride, shortKeys, shortOrder);
  return true;
}
