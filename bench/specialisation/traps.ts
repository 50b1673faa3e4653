/** Three tempting ways to build a vector, each of which the library avoids. */
import type { MVector, MVectorClass } from 'unboxed-vector';
import type { KeyArray } from '../order/workload.js';
import { KIND_NAMES, makeInput } from '../patterns.js';
import type { Keys } from './on-vectors.js';

/** Keeps the bare array, and wraps it anew for each access. */
export class Rewrapped implements Keys {
  readonly length: number;

  constructor(
    readonly Class: MVectorClass<'Float64'>,
    readonly array: KeyArray,
  ) {
    this.length = array.length;
  }

  unsafeRead(i: number): number {
    return this.Class.wrap(this.array).unsafeRead(i);
  }

  unsafeSwap(i: number, j: number): void {
    this.Class.wrap(this.array).unsafeSwap(i, j);
  }

  sliceN(start: number, length: number): Keys {
    return new Rewrapped(this.Class, this.array.subarray(start, start + length));
  }
}

/** Serves every kind. As fast as a typed array, until its accesses have met too many types to specialise. */
export class Shared implements Keys {
  readonly length: number;

  constructor(readonly array: KeyArray) {
    this.length = array.length;
  }

  static useWithEveryKind(): void {
    for (const kind of KIND_NAMES) {
      const keys = new Shared(makeInput(kind, 'random', 1000) as KeyArray);
      for (let i = 1; i < keys.length; i++)
        if (keys.unsafeRead(i) < keys.unsafeRead(0)) keys.unsafeSwap(0, i);
    }
  }

  unsafeRead(i: number): number {
    return this.array[i];
  }

  unsafeSwap(i: number, j: number): void {
    [this.array[i], this.array[j]] = [this.array[j], this.array[i]];
  }

  sliceN(start: number, length: number): Keys {
    return new Shared(this.array.subarray(start, start + length));
  }
}

/** Crosses into C++ at each access. The core has no such accessors, so `address`, its least call, stands in. */
export class Crossing implements Keys {
  readonly length: number;

  constructor(readonly vector: MVector<'Float64'>) {
    this.length = vector.length;
  }

  unsafeRead(i: number): number {
    this.vector.address();
    return this.vector.unsafeRead(i);
  }

  unsafeSwap(i: number, j: number): void {
    this.vector.address();
    this.vector.unsafeSwap(i, j);
  }

  sliceN(start: number, length: number): Keys {
    return new Crossing(this.vector.sliceN(start, length));
  }
}
