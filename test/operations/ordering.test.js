import assert from 'node:assert/strict';
import { Float32MVector, Float64MVector, Int32MVector, IntMVector, Uint32Vector } from 'unboxed-vector';
import { assertHolds, assertRefused, assertSameElements } from '../support/assertions.js';
import { PATTERNS, randomWords, vectorOf } from '../support/inputs.js';
import { itForEach, KIND, KINDS } from '../support/kinds.js';
import { range, sorted } from '../support/model.js';
import { agrees, coarse, compare, samplesOf } from './against-model.js';

const comparators = () => [[coarse], [compare]];
const ranksIn = ({ length }) =>
  [...new Set([0, length >> 1, length - 1])].filter((k) => k >= 0 && k < length);

/** Declares a test of `body(vector, xs, by, kind)` on mutable vectors, with each comparator. */
function inPlace(title, body) {
  itForEach(KINDS, title, (kind) => {
    for (const xs of samplesOf(kind))
      for (const by of [coarse, compare]) body(kind.MVector.from(xs), xs, by, kind);
  });
}

describe('sorting by a comparator', () => {
  agrees('toSortedBy', (xs, by) => xs.toSorted(by), comparators);
  agrees('argsortBy', (xs, by) => range(xs.length).sort((i, j) => by(xs[i], xs[j])), comparators, {
    Class: Uint32Vector,
  });

  inPlace('sortBy is stable', (vector, xs, by) => {
    assert.equal(vector.sortBy(by), vector);
    assertHolds(vector, xs.toSorted(by));
  });

  inPlace('selectBy', (original, xs, by) => {
    for (const k of ranksIn(xs)) {
      const vector = original.clone();
      const kth = vector.selectBy(k, by);
      assert.equal(kth, vector.read(k));
      assert.ok(vector.toArray().every((x, i) => by(x, kth) * (i - k) >= 0));
      assertSameElements(vector.toArray(), xs);
    }
    for (const k of [-1, xs.length, 0.5])
      assertRefused(() => original.selectBy(k, by), RangeError, '^selectBy');
  });

  inPlace('partialSortBy', (original, xs, by) => {
    const expected = xs.toSorted(by);
    for (const k of [...ranksIn(xs), xs.length + 1]) {
      const actual = original.clone().partialSortBy(k, by).toArray();
      assert.ok(actual.slice(0, k).every((x, i) => by(x, expected[i]) === 0));
      assertSameElements(actual, xs);
    }
  });

  const CALLS = {
    sortBy: (vector, by) => vector.sortBy(by),
    selectBy: (vector, by) => vector.selectBy(vector.length >> 1, by),
    partialSortBy: (vector, by) => vector.partialSortBy(vector.length >> 1, by),
    heapify: (vector, by) => vector.heapify(by),
    heapPop: (vector, by) => vector.heapPop(by),
    nextPermutationBy: (vector, by) => vector.nextPermutationBy(by),
  };

  for (const [method, call] of Object.entries(CALLS)) {
    it(`${method} ends soon and keeps every element, whatever the comparator says`, () => {
      const random = randomWords();
      for (const lie of [() => 1, () => -1, () => 0, () => Number.NaN, () => {}, () => (random() % 3) - 1]) {
        for (const n of [2, 3, 30, 3000]) {
          const vector = IntMVector.enumFromN(0, n);
          let calls = 0;
          call(vector, () => {
            calls++;
            return lie();
          });
          assertHolds(vector.sort(), range(n));
          assert.ok(calls < 40 * n, `${calls} comparisons of ${n} elements`);
        }
      }
    });

    it(`${method} keeps every element when the comparator throws`, () => {
      for (const patience of [0, 1, 5]) {
        const vector = IntMVector.enumFromN(0, 3000).reverse();
        let calls = 0;
        const by = (a, b) => (calls++ < patience ? a - b : assert.fail('out of patience'));
        assert.throws(() => call(vector, by), /out of patience/);
        assertHolds(vector.sort(), range(3000));
      }
    });
  }

  it('a comparator may itself sort', () => {
    const leastDigit = (x) =>
      IntMVector.from(Array.from(`${x}`.repeat(5), Number))
        .sortBy(compare)
        .head();
    const by = (a, b) => leastDigit(a) - leastDigit(b);
    assertHolds(IntMVector.enumFromN(0, 100).sortBy(by), range(100).sort(by));
  });

  it('selectBy compares O(n) times on every pattern', () => {
    for (const pattern of PATTERNS) {
      const vector = vectorOf(KIND.Int32, pattern, 20_000);
      const expected = vector.kthSmallest(10_000);
      let calls = 0;
      const by = (a, b) => {
        calls++;
        return a - b;
      };
      assert.equal(vector.selectBy(10_000, by), expected);
      assert.ok(calls >= 19_999 && calls < 12 * 20_000, `${pattern}: ${calls} comparisons`);
    }
  });

  it('keeps the payload of every NaN, signalling or not', () => {
    for (const n of [6, 3000]) {
      const words = Uint32Array.from(range(n), (i) => (i % 3 === 0 ? i : 0x7f800001 + i));
      const longs = BigUint64Array.from(
        range(n),
        (i) => BigInt(i) + (i % 3 === 0 ? 0n : 0x7ff0000000000001n),
      );
      for (const call of [CALLS.sortBy, CALLS.selectBy, CALLS.partialSortBy]) {
        const [words2, longs2] = [words.slice(), longs.slice()];
        call(Float32MVector.wrap(new Float32Array(words2.buffer)), compare);
        call(Float64MVector.wrap(new Float64Array(longs2.buffer)), compare);
        assert.deepEqual([words2.sort(), longs2.sort()], [words.toSorted(), longs.toSorted()]);
      }
    }
  });
});

describe('duplicates', () => {
  const firstOfTies = (xs, by) =>
    range(xs.length)
      .sort((i, j) => by(xs[i], xs[j]))
      .filter((at, i, order) => i === 0 || by(xs[order[i - 1]], xs[at]) !== 0);
  const nubBy = (xs, by = compare) => sorted(firstOfTies(xs, by)).map((i) => xs[i]);
  const sortUniqBy = (xs, by = compare) => firstOfTies(xs, by).map((i) => xs[i]);
  agrees('nub', nubBy);
  agrees('nubBy', nubBy, comparators);
  agrees('sortUniq', sortUniqBy);
  agrees('sortUniqBy', sortUniqBy, comparators);

  it('uniq removes neighbours, and nub all', () => {
    assertHolds(IntMVector.of(3, 3, 1, 3, 1).uniq(), [3, 1, 3, 1]);
    assertHolds(IntMVector.of(3, 3, 1, 3, 1).nub(), [3, 1]);
  });
});

describe('heaps', () => {
  const assertHeap = (vector, by) =>
    assert.ok(vector.toArray().every((x, i, xs) => i === 0 || by(xs[(i - 1) >> 1], x) >= 0));

  inPlace('heapify, then heapPop until none is left, sorts', (vector, xs, by) => {
    assertHeap(vector.heapify(by), by);
    for (let size = xs.length; size > 0; size--)
      assert.equal(vector.take(size).heapPop(by), vector.read(size - 1));
    assert.ok(vector.toArray().every((x, i, ys) => i === 0 || by(ys[i - 1], x) <= 0));
    assertSameElements(vector.toArray(), xs);
  });

  inPlace('heapInsert', (_, xs, by, kind) => {
    const heap = new kind.MVector(xs.length);
    for (const [i, x] of xs.entries()) heap.take(i + 1).heapInsert(x, by);
    assertHeap(heap, by);
    assertSameElements(heap.toArray(), xs);
  });

  itForEach(KINDS, 'heapReplace keeps the least, in the library’s order by default', (kind) => {
    const xs = samplesOf(kind).at(-1);
    const heap = kind.MVector.from(xs.slice(0, 20)).heapify();
    for (const x of xs.slice(20)) {
      const top = heap.head();
      if (compare(x, top) < 0) assert.equal(heap.heapReplace(x), top);
    }
    assertHolds(heap.sort(), sorted(xs).slice(0, 20));
  });

  it('refuse an empty heap, and a value that does not fit', () => {
    assertRefused(() => Int32MVector.of().heapPop(), RangeError, '^heapPop');
    for (const method of ['heapInsert', 'heapReplace']) {
      const heap = Int32MVector.of(2, 1);
      assertRefused(() => heap.take(0)[method](1), RangeError, `^${method}`);
      assertRefused(() => heap[method](0.5), RangeError, `^${method}`);
      assertHolds(heap, [2, 1]);
    }
  });
});

describe('permutations', () => {
  const arrangements = (xs) =>
    xs.length === 0
      ? [[]]
      : xs.flatMap((x, i) =>
          xs.indexOf(x) < i ? [] : arrangements(xs.toSpliced(i, 1)).map((rest) => [x, ...rest]),
        );
  const reversed = (a, b) => compare(b, a);
  const STEPS = {
    nextPermutation: [(vector) => vector.nextPermutation(), false],
    prevPermutation: [(vector) => vector.prevPermutation(), true],
    nextPermutationBy: [(vector) => vector.nextPermutationBy(reversed), true],
    prevPermutationBy: [(vector) => vector.prevPermutationBy(reversed), false],
  };

  for (const [method, [step, descends]] of Object.entries(STEPS)) {
    itForEach(KINDS, `${method} visits each in order, and stays at the last`, (kind) => {
      for (const seeds of [[], [1], [1, 2, 2, 3, 4]]) {
        const xs = sorted(seeds.map(kind.of), descends);
        const vector = kind.MVector.from(xs);
        const visited = [vector.toArray()];
        while (step(vector)) visited.push(vector.toArray());
        assert.deepEqual(visited, arrangements(xs));
        assertHolds(vector, visited.at(-1));
      }
    });
  }
});

describe('binary searches', () => {
  inPlace('find both ends of the ties', (vector, xs, by, kind) => {
    vector.sortBy(by);
    for (const x of [...kind.edges, ...xs.slice(0, 3)]) {
      const ends = [xs.filter((y) => by(y, x) < 0).length, xs.filter((y) => by(y, x) <= 0).length];
      assert.deepEqual([vector.binarySearchBy(x, by), vector.binarySearchRBy(x, by)], ends);
      if (by === compare) assert.deepEqual([vector.binarySearch(x), vector.binarySearchR(x)], ends);
    }
  });

  const DISTANCES = {
    binarySearchP: (_, n) => n,
    gallopingSearchLeftP: (answer) => answer,
    gallopingSearchRightP: (answer, n) => n - answer,
  };
  for (const [method, distance] of Object.entries(DISTANCES)) {
    itForEach(KINDS, `${method} finds every answer in logarithmic steps`, (kind) => {
      for (const xs of samplesOf(kind)) {
        const vector = kind.Vector.from(xs);
        for (const answer of range(xs.length + 1).filter((i) => i < 40 || i > 2090)) {
          let steps = 0;
          const p = (x, i) => ++steps && Object.is(x, xs[i]) && i >= answer;
          assert.equal(vector[method](p), answer);
          assert.ok(steps <= 2 * Math.log2(distance(answer, xs.length) + 1) + 2, `${steps} steps`);
        }
      }
    });
  }
});
