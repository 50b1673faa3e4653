/** Every method that orders or summarises, against every option that changes a result. */
import assert from 'node:assert/strict';
import { BoolVector, Float64MVector, Float64Vector, IntMVector, IntVector } from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';

const { compare } = Float64Vector.of().kind;
const ELEMENTS = [7, 1, 40, 2, 19, 3, 11];

/** The arguments that come before the options. */
const METHODS = [
  ['sort toSorted argsort toSortedAsync argsortAsync sortUniq ranks', []],
  ['sum product mean variance count median mad minimum maximum minIndex maxIndex', []],
  ['select kthSmallest partialSort topK bottomK topKIndices bottomKIndices', [2]],
  ['sortBy toSortedBy argsortBy sortUniqBy minimumBy maximumBy minIndexBy maxIndexBy', [compare]],
  ['minimumOn maximumOn', [Math.abs]],
  ['selectBy partialSortBy', [2, compare]],
  ['binarySearch binarySearchR', [0]],
  ['binarySearchBy binarySearchRBy', [0, compare]],
  ['quantile', [0.3]],
  ['quantiles quantilesAsync quantileElements', [[0.3]]],
  ['histogram', [[0, 5, 50]]],
].flatMap(([names, args]) => names.split(' ').map((name) => [name, args]));

/** Each is extreme enough to change every result that it bears on. */
const OPTIONS = {
  descending: () => true,
  nan: () => 'raise',
  where: () => BoolVector.of(false, false, false, true, false, false, false),
  weights: () => Float64Vector.of(0, 0, 9, 0, 0, 0, 0),
  counts: () => IntVector.of(0, 0, 9, 0, 0, 0, 0),
  carry: () => [IntMVector.enumFromN(0, ELEMENTS.length)],
};

/** All that a call does, as text. */
async function outcomeOf(name, args, elements, options, key, value) {
  const v = Float64MVector.from(elements);
  try {
    const result = await v[name](...args, options);
    return JSON.stringify([result, v, key === 'carry' && value]);
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
}

describe('options', () => {
  for (const [key, make] of Object.entries(OPTIONS)) {
    it(`no method ignores ${key}`, async () => {
      const elements = key === 'nan' ? ELEMENTS.with(3, Number.NaN) : ELEMENTS;
      const ignoring = [];
      for (const [name, args] of METHODS) {
        const value = make();
        const plain = await outcomeOf(name, args, elements, undefined, key, value);
        const given = await outcomeOf(name, args, elements, { [key]: value }, key, value);
        assert.doesNotMatch(plain, /Error/, name);
        if (given === plain) ignoring.push(name);
      }
      assert.deepEqual(ignoring, []);
    });
  }

  it('one that cannot apply is a TypeError that lists those that can, and changes nothing', () => {
    const v = Float64MVector.of(2, Number.NaN, 1);
    assertRefused(() => v.sort({ nan: 'omit' }), TypeError, 'sort', 'descending, carry', '"nan"');
    assertRefused(() => v.bottomK(1, { descending: true }), TypeError, 'bottomK', '"descending"');
    assertHolds(v, [2, Number.NaN, 1]);
  });

  it('a key is refused whatever its value, and so is anything but an object of options', async () => {
    for (const [name, args] of METHODS) {
      for (const options of [{ colour: 'red' }, { colour: undefined }, null, 0, [], new Map()]) {
        assert.match(await outcomeOf(name, args, ELEMENTS, options), RegExp(`^TypeError: ${name}: .*option`));
      }
    }
  });

  it('descending keeps ties in their order, and NaN last', () => {
    const byUnits = (a, b) => (a % 10) - (b % 10);
    assertHolds(IntVector.of(11, 2, 21, 12).toSortedBy(byUnits, { descending: true }), [2, 12, 11, 21]);
    const v = Float64Vector.of(2, Number.NaN, 9, 2, -0, 0).toSorted({ descending: true });
    assertHolds(v.sortUniq({ descending: true }), [9, 2, 0, -0, Number.NaN]);
    const found = [9, 2, -0, Number.NaN].map((x) => [
      v.binarySearch(x, { descending: true }),
      v.binarySearchR(x, { descending: true }),
    ]);
    assert.deepEqual(found.flat(), [0, 1, 1, 3, 4, 5, 5, 6]);
  });

  it('a comparator moves the carried vectors too', () => {
    const [keys, ids] = [IntMVector.of(21, 12, 11), Float64MVector.of(0.5, 1.5, 2.5)];
    keys.sortBy((a, b) => (a % 10) - (b % 10), { carry: [ids] });
    assert.deepEqual([keys.toArray(), ids.toArray()].flat(), [21, 11, 12, 0.5, 2.5, 1.5]);
    assertRefused(() => keys.sortBy(compare, { carry: [ids.take(2)] }), RangeError, 'length of carry');
    assertHolds(keys, [21, 11, 12]);
  });

  it('sorted copies and products leave elements out', () => {
    for (const padding of [0, 100]) {
      const v = Float64Vector.of(5, Number.NaN, 2, 3, ...Array(padding).fill(Number.NaN));
      const options = { nan: 'omit', where: v.mapTo(BoolVector, (x) => x !== 3) };
      assertHolds(v.toSorted(options), [2, 5]);
      assertHolds(v.argsort({ ...options, descending: true }), [0, 2]);
      assert.equal(v.product(options), 10);
    }
  });
});
