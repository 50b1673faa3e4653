/** Jobs on parts whose time is held to that of another job of our own. */
import { Float64MVector, Int32MVector, type ReadableVector } from 'unboxed-vector';
import type { Contender } from '../harness/case.js';
import { randomBelow, seededRandom } from '../patterns.js';

/** A rolling `mad` of `n` values, in windows of a tenth of them. `valueAt` gets a position and a random fraction. */
export function longRollingMad(
  name: string,
  n: number,
  valueAt: (i: number, noise: number) => number,
): Contender<ReadableVector<'Float64'>> {
  const size = n / 10 + 1;
  const values = new Float64MVector(n);
  return {
    name,
    prepare(seed) {
      const random = seededRandom(seed);
      for (let i = 0; i < n; i++) values.write(i, valueAt(i, randomBelow(random, 2 ** 30) / 2 ** 30));
    },
    run: () => values.rolling(size).mad(),
    check: (mads) => mads.read(n - 1) === values.drop(n - size).mad(),
  };
}

/**
 * `byKey` of `n` integers from 1 to `count`, and one read of them for their maximum. It also groups them as doubles, as
 * rows give them, and as so many days in milliseconds, which are hashed.
 */
export function integerKeys(n: number, count: number): Contender<number>[] {
  const keys = new Int32MVector(n);
  const doubles = new Float64MVector(n);
  const days = new Float64MVector(n);
  const prepare = (seed: number): void => {
    const random = seededRandom(seed);
    for (let i = 0; i < n; i++) {
      const key = 1 + randomBelow(random, count);
      keys.write(i, key);
      doubles.write(i, key);
      days.write(i, key * 86_400_000);
    }
  };
  const check = (found: number): boolean => found === count;
  return [
    { name: 'one read', prepare, run: () => keys.maximum(), check },
    { name: 'byKey', prepare, run: () => keys.byKey(keys).length, check },
    { name: 'byKey of doubles', prepare, run: () => keys.byKey(doubles).length, check },
    { name: 'byKey of days', prepare, run: () => keys.byKey(days).length, check },
  ];
}
