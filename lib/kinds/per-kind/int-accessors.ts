/**
 * The accessors of `Int`, under the rules of accessors.ts. A value that fits 32 bits is read as its low half alone, so
 * that it stays an integer in the caller's registers. A wider one is read by the same flat function: a second function
 * would repeat its tests, and V8 would inline fewer accesses.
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
  type Modifier,
} from '../../storage/checked-access.js';
import type { FAULTS } from '../../storage/guard.js';
import type { CELLS } from '../../storage/primitives.js';
import type { ACCEPTS, Self } from './accessors.js';

/** `highUnit` is 2^32, the worth of a one in the high half. */
export function intAccessors(
  cellsKey: typeof CELLS,
  acceptsKey: typeof ACCEPTS,
  isSafeInteger: typeof Number.isSafeInteger,
  floor: typeof Math.floor,
  faults: typeof FAULTS,
  highUnit: number,
  refuseRead: typeof checkedRead,
  // A call with three arguments takes more bytecode than two calls.
  refuseWrite: (i: number, x: number) => (vector: Self) => void,
  refuseSwap: typeof checkedSwap,
  refuseExchange: typeof checkedExchange,
): Accessors {
  return {
    read(this: Self, i: number): unknown {
      // Unlike `let`, `var` takes no bytecode to start as undefined.
      var x: number | undefined;
      var high: number | undefined;
      const isSafe = isSafeInteger;
      if (isSafe(i)) {
        const cells = this[cellsKey];
        let at = 2 * i;
        x = cells[at] as number;
        high = cells[++at] as number;
        if (high === x >> 31) return x;
      }
      // For a bad index the high half is undefined, so this is NaN.
      x = ((x as number) >>> 0) + (high as number) * highUnit;
      if ((+!isSafe(x)) in faults) return x;
      throw refuseRead(this, i);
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
      throw refuseWrite(i, x)(this);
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
