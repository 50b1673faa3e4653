/** Every method that takes a function, with one that throws at each of its calls in turn. */
import assert from 'node:assert/strict';
import { assertSameElements } from '../support/assertions.js';
import { itForEach, KIND } from '../support/kinds.js';

const ELEMENTS = [9, 5, 7, 1, 2, 6, 0, 1, 0, 2, 1, 3];
const STOP = new Error('stop');

const ascending = (a, b) => (a > b) - (a < b);
const first = (x) => x;

/** Each row is some names, the callback, and the arguments around it. */
const CALLS = [
  [
    `sortBy toSortedBy argsortBy sortUniqBy nubBy heapify heapPop nextPermutationBy prevPermutationBy
     minimumBy maximumBy minIndexBy maxIndexBy`,
    ascending,
    (f) => [f],
  ],
  ['selectBy partialSortBy', ascending, (f) => [4, f]],
  ['heapReplace binarySearchBy binarySearchRBy', ascending, (f, { of }) => [of(0), f]],
  ['heapInsert', ascending, (f, { of }) => [of(99), f]],
  ['modify unsafeModify', first, (f) => [1, f]],
  [
    `map mapInPlace mapMaybe flatMap forEach filter partition findIndices some every find findLast findIndex
     findLastIndex takeWhile dropWhile span spanR break breakR groupBy foldl1 foldr1 scanl1 scanr1 minimumOn
     maximumOn binarySearchP gallopingSearchLeftP gallopingSearchRightP`,
    first,
    (f) => [f],
  ],
  ['foldl foldr scanl scanr prescanl prescanr postscanl postscanr', first, (f, { of }) => [f, of(0)]],
  ['zipWith equalsBy', first, (f, { Vector, of }) => [Vector.from(ELEMENTS.map(of)), f]],
  ['compareBy', ascending, (f, { Vector, of }) => [Vector.from(ELEMENTS.map(of)), f]],
  ['mapTo', first, (f, { Vector }) => [Vector, f]],
  ['accumulate', first, (f) => [f, new Map([[1, 0]])]],
];

/** The vector after `name` has met a callback that throws at call `turn`, or nothing if it made fewer calls. */
function interrupted(kind, name, callback, argumentsFor, turn) {
  const v = kind.MVector.from(ELEMENTS.map(kind.of));
  let calls = 0;
  const f = (...args) => {
    if (calls++ === turn) throw STOP;
    return callback(...args);
  };
  try {
    v[name](...argumentsFor(f, kind));
    return undefined;
  } catch (error) {
    assert.equal(error, STOP, name);
    return v.toArray();
  }
}

describe('a callback that throws', () => {
  itForEach([KIND.Int, KIND.Float32, KIND.Uint64], 'leaves the vector as it was', (kind) => {
    const before = ELEMENTS.map(kind.of);
    for (const [names, callback, argumentsFor] of CALLS) {
      for (const name of names.split(/\s+/)) {
        let turn = 0;
        for (; ; turn++) {
          const after = interrupted(kind, name, callback, argumentsFor, turn);
          if (after === undefined) break;
          assert.deepEqual(after, before, `${name}, at call ${turn}`);
        }
        assert.ok(turn > 0, `${name} never called back`);
      }
    }
  });

  it('leaves every element of a heap that is half made, and carried rows whole', () => {
    const rising = ELEMENTS.toSorted(ascending);
    for (let turn = 0; turn < 11; turn++) {
      const throwing = (calls) => (a, b) => (calls.push(a) > turn ? assert.fail(STOP) : a - b);
      const [heap, keys, ids] = [rising, ELEMENTS, rising].map((xs) => KIND.Int.MVector.from(xs));
      assert.throws(() => heap.heapify(throwing([])), STOP);
      assertSameElements(heap.toArray(), rising);
      assert.throws(() => keys.sortBy(throwing([]), { carry: [ids] }), STOP);
      assert.deepEqual([keys.toArray(), ids.toArray()], [ELEMENTS, rising]);
    }
  });
});
