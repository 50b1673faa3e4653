/** The root of every class of vector. It turns habits from arrays into errors that say what to write instead. */

import { type Habits, refuseHabits, SERIES_HABITS } from '../checks/habits.js';
import { install } from './topic.js';

const HABITS: Habits = {
  ...SERIES_HABITS,
  slice: 'subarray(start, end) or sliceN(start, length) for a view, and force() on that for a copy',
  groupby: 'byKey(keys)',
  unique: 'nub() or sortUniq()',
  cumsum: 'scanl1((a, b) => a + b)',
  reduce: 'foldl(f, seed) or foldl1(f)',
  reduceRight: 'foldr(f, seed) or foldr1(f), whose f takes the element first',
  push: 'snoc(x), or a builder',
  pop: 'unsnoc(), last() or init()',
  shift: 'uncons(), head() or tail()',
  unshift: 'cons(x)',
  splice: 'take, drop and concat',
  toSpliced: 'take, drop and concat',
  with: 'update([[i, x]])',
  copyWithin: 'moveFrom on two slices',
  join: 'toArray().join()',
  entries: 'indexed()',
  keys: 'Uint32Vector.enumFromN(0, length)',
};

function refuseIndexing(key: string | symbol): void {
  if (typeof key === 'string' && /^-?\d+$/.test(key)) {
    throw new TypeError(
      `vector[${key}]: vectors have no index operator; use read(${key}) or write(${key}, x)`,
    );
  }
}

export class Root {}

refuseHabits(Root.prototype, 'vectors', HABITS);

install(Root.prototype, {
  [Symbol.toPrimitive](this: Root, hint: string): string {
    if (hint !== 'number') return this.toString();
    throw new TypeError(
      'valueOf: a vector is not a number; use map or zipWith for arithmetic, and compare for order',
    );
  },
});

// Only a lookup that misses every prototype reaches the proxy, so it costs real members nothing.
const traps: ProxyHandler<object> = {
  get(target, key, receiver) {
    refuseIndexing(key);
    return Reflect.get(target, key, receiver);
  },
  set(target, key, value, receiver) {
    refuseIndexing(key);
    return Reflect.set(target, key, value, receiver);
  },
  // The methods of `Array.prototype` ask first, and would pass over every element as a hole.
  has(target, key) {
    refuseIndexing(key);
    return Reflect.has(target, key);
  },
};
Object.setPrototypeOf(Root.prototype, new Proxy({}, traps));
