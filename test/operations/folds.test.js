import assert from 'node:assert/strict';
import { Float32Vector, Int8Vector, Int64Vector, IntVector, Uint32Vector } from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { FLOAT_KINDS, itForEach, KIND, KINDS, NUMERIC_KINDS } from '../support/kinds.js';
import { range } from '../support/model.js';
import {
  agrees,
  coarse,
  compare,
  eachPredicate,
  hash,
  mixer,
  nonEmpty,
  samplesOf,
  scanl,
} from './against-model.js';

const seeded = (kind) => [[mixer(kind), kind.max]];
const unseeded = (kind) => [[mixer(kind)]];

describe('folds', () => {
  const flip = (f) => (acc, x, i) => f(x, acc, i);
  agrees('foldl', (xs, f, init) => xs.reduce(f, init), seeded);
  agrees('foldl1', (xs, f) => nonEmpty(xs).reduce(f), unseeded);
  agrees('foldr', (xs, f, init) => xs.reduceRight(flip(f), init), seeded);
  agrees('foldr1', (xs, f) => nonEmpty(xs).reduceRight(flip(f)), unseeded);
  agrees('and', (xs) => xs.every(Boolean), undefined, { kinds: [KIND.Bool] });
  agrees('or', (xs) => xs.some(Boolean), undefined, { kinds: [KIND.Bool] });
  agrees('product', (xs) => xs.reduce((a, b) => a * b, 1), undefined, { kinds: FLOAT_KINDS });

  itForEach(KINDS, 'forEach', (kind) => {
    for (const xs of samplesOf(kind)) {
      const calls = [];
      kind.Vector.from(xs).forEach((...args) => void calls.push(args));
      assert.deepEqual(
        calls,
        xs.map((x, i) => [x, i]),
      );
    }
  });

  itForEach(NUMERIC_KINDS, 'product is not bound by the kind', (kind) => {
    assert.equal(kind.Vector.of().product(), kind.of(1));
    assert.equal(kind.Vector.enumFromTo(1, 15).product(), kind.of(1307674368000));
  });

  it('a product of integers is exact or refused', () => {
    assert.equal(Int64Vector.replicate(101, -3).product(), -(3n ** 101n));
    assert.equal(Int8Vector.replicate(500, -127).snoc(0).snoc(-1).product(), 0);
    assertRefused(() => IntVector.of(2 ** 52, 2).product(), RangeError, '^product');
  });

  it('logic and arithmetic refuse each other’s kinds', () => {
    assertRefused(() => KIND.Bool.Vector.of(true).product(), TypeError, '^product');
    assertRefused(() => IntVector.of(1).and(), TypeError, '^and');
    assertRefused(() => IntVector.of().or(), TypeError, '^or');
  });
});

describe('extremes in a given order', () => {
  const least = (xs, by) => range(nonEmpty(xs).length).sort((i, j) => by(xs[i], xs[j]))[0];
  const greatest = (xs, by) => least(xs, (a, b) => by(b, a));
  const byKey = (key) => (a, b) => compare(key(a), key(b));
  const comparators = () => [[coarse], [compare]];
  const keys = () => [[(x) => hash(x) % 7], [(x) => String(hash(x))]];
  agrees('minIndexBy', least, comparators);
  agrees('maxIndexBy', greatest, comparators);
  agrees('minimumBy', (xs, by) => xs[least(xs, by)], comparators);
  agrees('maximumBy', (xs, by) => xs[greatest(xs, by)], comparators);
  agrees('minimumOn', (xs, key) => xs[least(xs, byKey(key))], keys);
  agrees('maximumOn', (xs, key) => xs[greatest(xs, byKey(key))], keys);

  it('the first NaN key wins, as in minimum', () => {
    const vector = IntVector.of(4, -1, 0, -2, 9);
    assert.deepEqual([vector.minimumOn(Math.sqrt), vector.maximumOn(Math.sqrt)], [-1, -1]);
  });
});

describe('scans', () => {
  const scanr = (xs, f, init) =>
    scanl(xs.toReversed(), (acc, x, i) => f(x, acc, xs.length - 1 - i), init).reverse();
  agrees('scanl', scanl, seeded);
  agrees('prescanl', (...args) => scanl(...args).slice(0, -1), seeded);
  agrees('postscanl', (...args) => scanl(...args).slice(1), seeded);
  agrees('scanl1', (xs, f) => (xs.length > 0 ? scanl(xs.slice(1), f, xs[0], 1) : []), unseeded);
  agrees('scanr', scanr, seeded);
  agrees('prescanr', (...args) => scanr(...args).slice(1), seeded);
  agrees('postscanr', (...args) => scanr(...args).slice(0, -1), seeded);
  agrees('scanr1', (xs, f) => (xs.length > 0 ? scanr(xs.slice(0, -1), f, xs.at(-1)) : []), unseeded);

  const add = (a, b) => a + b;

  it('only the accumulators that are kept must fit', () => {
    assertHolds(Int8Vector.of(100, 100).prescanl(add, 0), [0, 100]);
    assertRefused(() => Int8Vector.of(100, 100).scanl(add, 0), RangeError, '^scanl: .*position 2');
    assertRefused(() => Int8Vector.of().postscanr(add), TypeError, '^postscanr');
  });

  it('the callback sees the accumulator as it is stored', () => {
    assertHolds(Int64Vector.of(1, 2).scanl(add, 10), [10n, 11n, 13n]);
    assertHolds(Float32Vector.of(1, 1).postscanl(add, 2 ** 24), [2 ** 24, 2 ** 24]);
  });
});

describe('searches', () => {
  for (const method of ['some', 'every', 'find', 'findLast', 'findIndex', 'findLastIndex']) {
    agrees(method, (xs, p) => xs[method](p), eachPredicate);
  }

  const values = (kind) => [...kind.edges, '1', 0.5].map((x) => [x]);
  const fromEverywhere = (kind) => [
    ...values(kind),
    ...[-1e9, -2, 0, 2, 1e9].flatMap((from) => kind.edges.slice(0, 2).map((x) => [x, from])),
  ];
  for (const method of ['includes', 'indexOf', 'lastIndexOf']) {
    agrees(method, (xs, ...args) => xs[method](...args), fromEverywhere);
  }
  agrees('elemIndices', (xs, x) => range(xs.length).filter((i) => xs[i] === x), values, {
    Class: Uint32Vector,
  });

  it('a safe integer finds its bigint', () => {
    assert.equal(Int64Vector.of(4n, 5n).indexOf(5), 1);
  });
});

describe('comparisons', () => {
  const neighbours = (kind, xs) =>
    [xs, xs.slice(0, -1), [...xs, kind.min], [...xs.slice(0, -1), kind.max], xs.toReversed()].map(
      kind.MVector.from,
    );
  const compareBy = (xs, other, by = compare) => {
    const signs = xs.slice(0, other.length).map((x, i) => Math.sign(by(x, other.read(i))));
    return signs.find(Boolean) ?? Math.sign(xs.length - other.length);
  };
  const alone = (kind, xs) => neighbours(kind, xs).map((other) => [other]);
  const withCallback = (f) => (kind, xs) => neighbours(kind, xs).map((other) => [other, f]);
  agrees('compare', compareBy, alone);
  agrees('compareBy', compareBy, withCallback(coarse));
  agrees('equals', (xs, other) => compareBy(xs, other) === 0, alone);
  agrees(
    'equalsBy',
    (xs, other) => compareBy(xs, other, coarse) === 0,
    withCallback((a, b) => coarse(a, b) === 0),
  );
});
