/**
 * The accessors of `Int`, under the rules of accessors.ts. A value that fits 32 bits is read as its low half alone, so
 * that it stays an integer in the caller's registers. `read` calls out for a wider one: V8 inlines only calls that are
 * made, so a program without wide values spends no bytecode on them.
 *
 * `Int` accepts just the safe integers, so its test of a value serves for an index too. It is built in, and costs no
 * bytecode.
 */

import {
  type Accessors,
  type checkedExchange,
  checkedModify,
  checkedPut,
  type checkedRead,
  type checkedSwap,
  type checkedWrite,
  type Modifier,
} from '../../storage/checked-access.js';
import type { FAULTS } from '../../storage/guard.js';
import type { CELLS } from '../../storage/primitives.js';
import type { ACCEPTS, Self } from './accessors.js';

/**
 * Makes the function that reads any element. `highUnit` is 2^32, the worth of a one in the high half. `unsafeSquare` is
 * 2^106, the square of the least unsafe integer: one product tests both ends of the safe range.
 */
export function wideReader(
  cellsKey: typeof CELLS,
  isInteger: typeof Number.isInteger,
  faults: typeof FAULTS,
  highUnit: number,
  unsafeSquare: number,
  refuseRead: typeof checkedRead,
): (vector: Self, i: number) => number {
  return function readWide(vector, i) {
    const cells = vector[cellsKey];
    let at = 2 * (isInteger(i) ? i : -1);
    // Outside the vector the high half is undefined, so this is NaN.
    const x = ((cells[at] as number) >>> 0) + (cells[++at] as number) * highUnit;
    if ((+!(x * x < unsafeSquare)) in faults) return x;
    throw refuseRead(vector, i);
  };
}

export function intAccessors(
  cellsKey: typeof CELLS,
  acceptsKey: typeof ACCEPTS,
  isInteger: typeof Number.isInteger,
  floor: typeof Math.floor,
  faults: typeof FAULTS,
  highUnit: number,
  readWide: ReturnType<typeof wideReader>,
  refuseWrite: typeof checkedWrite,
  refuseSwap: typeof checkedSwap,
  refuseExchange: typeof checkedExchange,
): Accessors {
  return {
    read(this: Self, i: number): unknown {
      if (isInteger(i)) {
        const cells = this[cellsKey];
        const at = 2 * i;
        const low = cells[at] as number;
        if (cells[at + 1] === low >> 31) return low;
      }
      return readWide(this, i);
    },

    write(this: Self, i: number, x: number): void {
      const isSafe = this[acceptsKey];
      // `+x`, since the test boxes what V8 cannot see to be a number.
      if ((+!(typeof x === 'number' && isSafe(i) && isSafe(+x))) in faults) {
        let at = 2 * i;
        const cells = this[cellsKey];
        if (at in cells) {
          cells[at] = x;
          cells[++at] = floor(x / highUnit);
          return;
        }
      }
      throw refuseWrite(this, i, x);
    },

    swap(this: Self, i: number, j: number): void {
      const cells = this[cellsKey];
      const isSafe = this[acceptsKey];
      if (isSafe(i) && isSafe(j)) {
        let a = 2 * i;
        let b = 2 * j;
        if (a in cells && b in cells) {
          let held = cells[a];
          cells[a] = cells[b];
          cells[b] = held;
          held = cells[++a];
          cells[a] = cells[++b];
          cells[b] = held;
          return;
        }
      }
      throw refuseSwap(this, i, j);
    },

    exchange(this: Self, i: number, x: number): unknown {
      const cells = this[cellsKey];
      const isSafe = this[acceptsKey];
      if (isSafe(i) && isSafe(x)) {
        let at = 2 * i;
        const low = cells[at] as number;
        const high = cells[++at] as number;
        const old = high === low >> 31 ? low : (low >>> 0) + high * highUnit;
        if (isSafe(old)) {
          cells[at] = floor(x / highUnit);
          cells[--at] = x;
          return old;
        }
      }
      throw refuseExchange(this, i, x);
    },

    modify(this: Self, i: number, f: Modifier): void {
      const isSafe = this[acceptsKey];
      const old = isSafe(i) && this.unsafeRead(i);
      if (!(isSafe(old) && typeof f === 'function')) throw checkedModify(this, i, f);
      const x = f(old as never, i) as number;
      if (!(isSafe(x) && 2 * i in this[cellsKey])) throw checkedPut('modify', this, i, x);
      this.unsafeWrite(i, x);
    },

    unsafeRead(this: Self, i: number): unknown {
      const cells = this[cellsKey];
      const at = 2 * i;
      const low = cells[at] as number;
      const high = cells[at + 1] as number;
      return high === low >> 31 ? low : (low >>> 0) + high * highUnit;
    },

    unsafeWrite(this: Self, i: number, x: number): void {
      const cells = this[cellsKey];
      let at = 2 * i;
      cells[at] = x;
      cells[++at] = floor(x / highUnit);
    },

    unsafeSwap(this: Self, i: number, j: number): void {
      const cells = this[cellsKey];
      let a = 2 * i;
      let b = 2 * j;
      let held = cells[a];
      cells[a] = cells[b];
      cells[b] = held;
      held = cells[++a];
      cells[a] = cells[++b];
      cells[b] = held;
    },

    unsafeExchange(this: Self, i: number, x: number): unknown {
      const old = this.unsafeRead(i);
      this.unsafeWrite(i, x);
      return old;
    },

    unsafeModify(this: Self, i: number, f: Modifier): void {
      this.unsafeWrite(i, f(this.unsafeRead(i) as never, i) as number);
    },
  };
}
