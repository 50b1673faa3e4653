import assert from 'node:assert/strict';
import * as library from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { itForEach, KINDS, NUMERIC_KINDS } from '../support/kinds.js';
import { range } from '../support/model.js';
import {
  agrees,
  eachPredicate,
  hash,
  mapper,
  mixer,
  nonEmpty,
  prefixLength,
  samplesOf,
} from './against-model.js';

const { BoolVector, Float32Vector, Float64Vector, Int8Vector, Int64Vector, IntVector, Uint32Vector, zip } =
  library;
const views = { views: true };

describe('ends', () => {
  const eachEdge = (kind) => kind.edges.slice(0, 2).map((x) => [x]);
  agrees('head', (xs) => nonEmpty(xs)[0]);
  agrees('last', (xs) => nonEmpty(xs).at(-1));
  agrees('tail', (xs) => nonEmpty(xs).slice(1), undefined, views);
  agrees('init', (xs) => nonEmpty(xs).slice(0, -1), undefined, views);
  agrees('uncons', (xs) => (xs.length > 0 ? [xs[0], xs.slice(1)] : undefined), undefined, views);
  agrees('unsnoc', (xs) => (xs.length > 0 ? [xs.slice(0, -1), xs.at(-1)] : undefined), undefined, views);
  agrees('cons', (xs, x) => [x, ...xs], eachEdge);
  agrees('snoc', (xs, x) => [...xs, x], eachEdge);
  agrees('force', (xs) => xs);
  agrees(
    'concat',
    (xs, ...others) => xs.concat(...others.map((other) => [...other])),
    (kind) => [[], [kind.Vector.from(kind.edges), kind.MVector.of(), kind.MVector.of(kind.max)]],
  );

  it('force lets go of the parent, which tail shares', () => {
    const parent = Float64Vector.enumFromN(0, 1000);
    assert.ok(parent.tail().overlaps(parent));
    assert.equal(parent.take(20).force().unsafeView().buffer.byteLength, 160);
  });
});

describe('bulk updates', () => {
  const pairsFor = (kind, xs) => xs.map((x, i) => [(hash(x) * i) % xs.length, kind.of(i % 127)]);
  const accumulate = (xs, f, pairs) => {
    const out = [...xs];
    for (const [i, y] of pairs) out[i] = f(out[i], y, i);
    return out;
  };
  agrees(
    'update',
    (xs, pairs) => accumulate(xs, (_, y) => y, pairs),
    (kind, xs) => [[[]], [pairsFor(kind, xs)]],
  );
  agrees('accumulate', accumulate, (kind, xs) => [[mixer(kind), pairsFor(kind, xs)]]);

  it('take a Map or zipped vectors, and the last duplicate wins', () => {
    const zeros = IntVector.replicate(3, 0);
    assertHolds(zeros.update(new Map([[2, 5]])), [0, 0, 5]);
    assertHolds(zeros.update(zip(Uint32Vector.of(1, 0, 1), IntVector.of(7, 8, 9))), [8, 9, 0]);
  });

  it('refuse a bad pair by its position', () => {
    const update = (pair) => () => Int8Vector.of(1, 2).update([[0, 0], pair]);
    for (const i of [-1, 2, 0.5])
      assertRefused(update([i, 0]), RangeError, '^update: the index at position 1');
    assertRefused(update([0, 128]), RangeError, 'position 1');
    for (const pair of [['0', 0], [0], null, 7])
      assertRefused(update(pair), TypeError, '^update: .*position 1');
  });
});

describe('maps', () => {
  agrees(
    'map',
    (xs, f) => xs.map(f),
    (kind) => [[mapper(kind)], [(x) => x]],
  );
  agrees(
    'mapTo',
    (xs, _, f) => xs.map(f),
    () => [[Float64Vector, (x, i) => hash(x) / (i + 1)]],
    { Class: Float64Vector },
  );
  agrees(
    'mapMaybe',
    (xs, f) => xs.map(f).filter((y) => y !== null && y !== undefined),
    (kind) => [[(x, i) => [x, null, kind.of(0), undefined][(hash(x) + i) % 4]]],
  );
  agrees(
    'flatMap',
    (xs, f) => xs.map(f).flatMap((ys) => (typeof ys === 'object' ? [...ys] : ys)),
    (kind) => [[(x, i) => [[], x, [x, x], kind.Vector.of(x, kind.max), new Set([x || kind.max])][i % 5]]],
  );
  agrees(
    'zipWith',
    (xs, other, f) => xs.slice(0, other.length).map((x, i) => f(x, other.read(i), i)),
    (kind) => [2, 2500].map((n) => [Int64Vector.enumFromN(5, n), mixer(kind)]),
  );

  itForEach(KINDS, 'map refuses a result that does not fit, by its position', (kind) => {
    for (const xs of samplesOf(kind).slice(-2)) {
      const map = (y) => () => kind.Vector.from(xs).map((x, i) => (i === 30 ? y : x));
      for (const y of kind.wrongValues) assertRefused(map(y), RangeError, '^map: .*position 30');
      for (const y of kind.wrongTypes) assertRefused(map(y), TypeError, '^map: .*position 30');
    }
  });

  itForEach(NUMERIC_KINDS, 'convert keeps the values', (from) => {
    const vector = from.MVector.from(range(100));
    for (const to of NUMERIC_KINDS) assertHolds(vector.convert(to.Vector), range(100).map(to.of), to.Vector);
    assertRefused(() => vector.convert(BoolVector), TypeError, 'mapTo');
    assertRefused(() => BoolVector.of().convert(from.Vector), TypeError, 'mapTo');
  });

  it('convert rounds to floats, and to nothing else', () => {
    assertHolds(Float64Vector.of(0.1).convert(Float32Vector), [Math.fround(0.1)]);
    assertHolds(Int64Vector.of(2n ** 53n + 1n).convert(Float64Vector), [2 ** 53]);
    assertRefused(() => Int64Vector.of(2n ** 53n + 1n).convert(IntVector), RangeError);
    assertRefused(() => Float64Vector.of(0.5).convert(Int64Vector), RangeError);
    assertRefused(() => IntVector.of(1, 128).convert(Int8Vector), RangeError, 'position 1');
    assertRefused(() => IntVector.of(1).convert(library.Int8MVector), TypeError, 'Int8Vector');
  });

  itForEach(KINDS, 'mapInPlace', (kind) => {
    for (const xs of samplesOf(kind)) {
      const vector = kind.MVector.from(xs);
      assert.equal(vector.mapInPlace(mapper(kind)), vector);
      assertHolds(vector, xs.map(mapper(kind)));
    }
  });
});

describe('filters', () => {
  agrees('filter', (xs, p) => xs.filter(p), eachPredicate);
  agrees('partition', (xs, p) => [xs.filter(p), xs.filter((x, i) => !p(x, i))], eachPredicate);
  agrees('findIndices', (xs, p) => range(xs.length).filter((i) => p(xs[i], i)), eachPredicate, {
    Class: Uint32Vector,
  });

  it('a sparse result does not keep the memory of a full one', () => {
    const few = Float64Vector.enumFromN(0, 1e5).filter((x) => x < 100);
    assert.equal(few.unsafeView().buffer.byteLength, 800);
  });
});

describe('spans', () => {
  const not = (p) => (x, i) => !p(x, i);
  const span = (xs, p) => [xs.slice(0, prefixLength(xs, p)), xs.slice(prefixLength(xs, p))];
  const spanR = (xs, p) => {
    const cut = xs.findLastIndex(not(p)) + 1;
    return [xs.slice(cut), xs.slice(0, cut)];
  };
  const groupBy = (xs, belongs = Object.is) => {
    const groups = [];
    for (const [i, x] of xs.entries()) {
      if (i > 0 && belongs(groups.at(-1)[0], x, i)) groups.at(-1).push(x);
      else groups.push([x]);
    }
    return groups;
  };
  agrees('takeWhile', (xs, p) => span(xs, p)[0], eachPredicate, views);
  agrees('dropWhile', (xs, p) => span(xs, p)[1], eachPredicate, views);
  agrees('span', span, eachPredicate, views);
  agrees('break', (xs, p) => span(xs, not(p)), eachPredicate, views);
  agrees('spanR', spanR, eachPredicate, views);
  agrees('breakR', (xs, p) => spanR(xs, not(p)), eachPredicate, views);
  agrees('group', groupBy, undefined, views);
  agrees('groupBy', groupBy, () => [[(first, x, i) => hash(first) <= hash(x) && i % 9 > 0]], views);
  agrees('uniq', (xs) => groupBy(xs).map(([first]) => first));
});
