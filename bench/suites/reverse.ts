/** Reversing one vector again and again, with the same number of elements moved at every size. */
import { type Case, type Contender, SIZES, sizeName } from '../harness/case.js';
import { inputs } from '../order/cases.js';
import { asDoubles, CLASSES, type KeyArray, type KeyKind, type Keys } from '../order/workload.js';
import { makeInput } from '../patterns.js';

const ELEMENTS_PER_TURN = process.env.BENCH_LONG ? 2.5e9 : 2e7;

/** Odd, or doing nothing would pass the check. */
const repeatsFor = (n: number): number => Math.floor(ELEMENTS_PER_TURN / n) | 1;

function reverseVector(v: Keys): void {
  for (let i = 0, j = v.length - 1; i < j; i++, j--) v.unsafeSwap(i, j);
}

// The same loop twice, so that each sees one type of array.

function reverseTypedArray(v: KeyArray): void {
  for (let i = 0, j = v.length - 1; i < j; i++, j--) {
    const x = v[i];
    v[i] = v[j];
    v[j] = x;
  }
}

function reversePlainArray(v: number[]): void {
  for (let i = 0, j = v.length - 1; i < j; i++, j--) {
    const x = v[i];
    v[i] = v[j];
    v[j] = x;
  }
}

function contenders(kind: KeyKind, n: number): Contender[] {
  const vector = new CLASSES[kind](n) as Keys;
  const array = vector.view() as KeyArray;
  array.set(makeInput(kind, 'random', n) as KeyArray);
  const repeats = repeatsFor(n);

  function reversing<T>(
    name: string,
    subject: T,
    reverse: (subject: T) => void,
    plain?: number[],
  ): Contender {
    const contents = (): Float64Array => asDoubles(plain ?? array);
    let before: Float64Array;
    return {
      name,
      prepare() {
        before = contents().slice();
      },
      run() {
        for (let i = 0; i < repeats; i++) reverse(subject);
      },
      check: () => contents().every((x, i) => x === before[n - 1 - i]),
    };
  }

  const plain = vector.toArray();
  return [
    reversing('reverse()', vector, (v) => v.reverse()),
    reversing('loop on MVector', vector, reverseVector),
    reversing('loop on typed array', array, reverseTypedArray),
    reversing('loop on plain array', plain, reversePlainArray, plain),
    reversing('TypedArray.reverse', array, (v) => v.reverse()),
  ];
}

export const REVERSE: Case[] = inputs(SIZES).map(({ kind, n }) => ({
  name: `reverse/${kind}/${sizeName(n)}`,
  n,
  calls: repeatsFor(n),
  contenders: () => contenders(kind, n),
}));
