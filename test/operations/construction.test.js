import assert from 'node:assert/strict';
import {
  BoolVector,
  Float64Vector,
  Int8Vector,
  Int64Vector,
  IntVector,
  Uint8Vector,
  Uint64Vector,
} from 'unboxed-vector';
import { assertHolds, assertRefused, detach } from '../support/assertions.js';
import { itForEach, KINDS, NUMERIC_KINDS } from '../support/kinds.js';
import { range } from '../support/model.js';
import { hash, mapper, samplesOf, scanl } from './against-model.js';

/** Declares a test of `body(Class, xs, kind)` on both classes. */
function onBothClasses(title, body) {
  itForEach(KINDS, title, async (kind) => {
    for (const xs of samplesOf(kind))
      for (const Class of [kind.Vector, kind.MVector]) await body(Class, xs, kind);
  });
}

describe('more ways to make a vector', () => {
  onBothClasses('from copies every form of source', (Class, xs, kind) => {
    const vector = kind.MVector.from(xs);
    const sources = [xs, xs.values(), { ...xs, length: xs.length }, vector, vector.stream()];
    if (!['Int', 'Bool'].includes(kind.name)) sources.push(vector.view());
    for (const source of sources) {
      const copy = Class.from(source);
      assertHolds(copy, xs, Class);
      assert.ok(!copy.overlaps(vector));
    }
  });

  it('from checks the values of a typed array or vector of another kind', () => {
    assertHolds(IntVector.from(Int8Array.of(-1, 2)), [-1, 2]);
    assertRefused(() => Int8Vector.from(Uint8Vector.of(1, 200)), RangeError, '^from: .*position 1');
    assertRefused(() => IntVector.from(BigInt64Array.of(1n)), TypeError, '^from');
    assertRefused(() => BoolVector.from(Uint8Array.of(1)), TypeError, '^from');
  });

  onBothClasses('fromAsync', async (Class, xs) => {
    async function* arriving() {
      yield* xs;
    }
    assertHolds(await Class.fromAsync(arriving()), xs, Class);
  });

  it('fromAsync awaits each element, and rejects after closing its source', async () => {
    assertHolds(await IntVector.fromAsync([Promise.resolve(1), 2]), [1, 2]);
    await assert.rejects(IntVector.fromAsync(7), TypeError);
    const source = (async function* () {
      yield* [1, 0.5, 2];
    })();
    await assert.rejects(IntVector.fromAsync(source), /^RangeError: fromAsync: .*position 1/);
    assert.ok((await source.next()).done);
  });

  onBothClasses('generate', (Class, xs) =>
    assertHolds(
      Class.generate(xs.length, (i) => xs[i]),
      xs,
      Class,
    ),
  );

  onBothClasses('concat', (Class, xs, kind) => {
    assertHolds(Class.concat(kind.Vector.from(xs).group().values()), xs, Class);
    assertRefused(() => Class.concat([xs]), TypeError, '^concat');
  });

  onBothClasses('iterateN', (Class, xs, kind) => {
    const f = mapper(kind);
    const expected = scanl(xs, (x, _, i) => f(x, i), kind.max, 1).slice(0, -1);
    assertHolds(Class.iterateN(xs.length, f, kind.max), expected, Class);
  });

  onBothClasses('unfoldr and unfoldrN', (Class, xs) => {
    const f = (left, i) => (left > 0 ? [xs[i], left - 1] : undefined);
    assertHolds(Class.unfoldr(f, xs.length), xs, Class);
    for (const n of [0, 2, 2 ** 31 - 1]) assertHolds(Class.unfoldrN(n, f, xs.length), xs.slice(0, n), Class);
  });

  it('unfoldr refuses a step that is not a pair', () => {
    for (const step of [0, false, [1], {}])
      assertRefused(() => IntVector.unfoldr(() => step, 0), TypeError, '^unfoldr');
  });

  itForEach(KINDS, 'constructN and constructrN', (kind) => {
    const next = (done) => kind.of(([...done].reduce((sum, x) => sum + hash(x), 1) * 5) % 127);
    const expected = [];
    while (expected.length < 20) expected.push(next(expected));
    assertHolds(kind.Vector.constructN(20, next), expected, kind.Vector);
    assertHolds(kind.Vector.constructrN(20, next), expected.toReversed(), kind.Vector);
  });
});

describe('enumerations', () => {
  itForEach(NUMERIC_KINDS, 'count up and down', (kind) => {
    for (const Class of [kind.Vector, kind.MVector]) {
      const holds = (vector, xs) => assertHolds(vector, xs.map(kind.of), Class);
      holds(Class.enumFromN(5, 3), [5, 6, 7]);
      holds(Class.enumFromStepN(9, -3, 4), [9, 6, 3, 0]);
      holds(Class.enumFromStepN(9, 0, 3000), Array(3000).fill(9));
      holds(Class.enumFromTo(0, 127), range(128));
      holds(Class.enumFromTo(3, 3), [3]);
      holds(Class.enumFromTo(3, 2), []);
      holds(Class.enumFromThenTo(1, 4, 11), [1, 4, 7, 10]);
      holds(Class.enumFromThenTo(9, 5, 0), [9, 5, 1]);
      holds(Class.enumFromThenTo(5, 9, 1), []);
      assertRefused(() => Class.enumFromThenTo(1, 1, 5), RangeError, 'zero');
      assertRefused(() => Class.enumFromStepN(1, '1', 5), TypeError, 'step');
    }
  });

  it('are exact to the ends of a kind, and no further', () => {
    const most = Number.MAX_SAFE_INTEGER;
    assertHolds(IntVector.enumFromStepN(-most, 2 ** 52 + 1, 4), [-most, 2 - 2 ** 52, 3, 2 ** 52 + 4]);
    assertHolds(Uint64Vector.enumFromTo(2n ** 64n - 2n, 2n ** 64n - 1n), [2n ** 64n - 2n, 2n ** 64n - 1n]);
    assertHolds(Int64Vector.enumFromStepN(most, 2, 2), [2n ** 53n - 1n, 2n ** 53n + 1n]);
    assertRefused(() => Int8Vector.enumFromN(126, 3), RangeError, 'position 2');
    assertRefused(() => BoolVector.enumFromTo(false, true), TypeError, 'numeric');
  });

  it('of floats do not drift, and end at the element nearest to the bound', () => {
    assert.equal(Float64Vector.enumFromStepN(0, 0.1, 10_001).last(), 1000);
    assert.equal(Float64Vector.enumFromThenTo(0, 0.1, 0.3).length, 4);
    assertRefused(() => Float64Vector.enumFromTo(0, Number.POSITIVE_INFINITY), RangeError);
    assertRefused(() => Float64Vector.enumFromTo(0, Number.NaN), RangeError);
  });
});

describe('builders', () => {
  itForEach(KINDS, 'collect, clear and start again', (kind) => {
    const builder = kind.Vector.builder();
    const finished = samplesOf(kind).map((xs) => {
      builder.append(kind.edges);
      builder.clear();
      for (const x of xs) builder.push(x);
      builder.append(builder.view());
      assert.equal(builder.length, 2 * xs.length);
      assertHolds(builder.view(), [...xs, ...xs], kind.MVector);
      return builder.finish();
    });
    for (const [i, xs] of samplesOf(kind).entries()) assertHolds(finished[i], [...xs, ...xs], kind.Vector);
  });

  itForEach(KINDS, 'add nothing of what they refuse', (kind) => {
    const builder = kind.Vector.builder();
    builder.push(kind.max);
    for (const x of kind.wrongValues) assertRefused(() => builder.push(x), RangeError, 'position 1');
    for (const x of kind.wrongTypes)
      assertRefused(() => builder.append([kind.min, x]), TypeError, 'position 2');
    assertHolds(builder.finish(), [kind.max]);
  });

  it('copy nothing to view or finish, and move O(log n) times', () => {
    const builder = Float64Vector.builder();
    const buffers = new Set();
    for (let i = 0; i < 5000; i++) {
      builder.push(i);
      buffers.add(builder.view().view().buffer);
    }
    assert.ok(buffers.size > 1 && buffers.size <= 13, `${buffers.size} buffers`);
    assert.equal(builder.view().address(), builder.finish().address());
  });

  it('throw once their buffer is detached', () => {
    const builder = Float64Vector.builder(100);
    builder.push(1);
    detach(builder.view().view());
    for (const method of ['push', 'view', 'finish'])
      assertRefused(() => builder[method](2), TypeError, 'detached');
  });
});
