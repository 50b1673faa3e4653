import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import { Float64Vector, IntVector, slidingWindow } from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { inChild } from '../support/isolate.js';

describe('a sliding window', () => {
  let now;
  const clock = () => now;
  beforeEach(() => {
    now = 0;
  });

  it('holds what was pushed after now - span', () => {
    const w = slidingWindow({ span: 10, clock });
    w.push(5);
    now = 4;
    w.push(1);
    const medians = [9, 10, 14].map((time) => {
      now = time;
      return w.median();
    });
    assert.deepEqual(medians, [3, 1, NaN]);
  });

  it('takes a duration, and keeps to both size and span', () => {
    const w = slidingWindow({ size: 3, span: '1.5s', clock });
    w.append([1, 2, 3]);
    now = 1499;
    w.append(IntVector.of(4));
    assertHolds(w.toVector(), [2, 3, 4], Float64Vector);
    now = 1500;
    assertHolds(w.toVector(), [4]);
  });

  it('takes a clock that steps back to stand still', () => {
    const w = slidingWindow({ span: 10, clock });
    now = 100;
    w.push(1);
    now = -50;
    w.push(2);
    now = 109;
    assert.equal(w.length, 2);
    now = 110;
    assert.equal(w.length, 0);
  });

  it('is empty at first and after clear', () => {
    const w = slidingWindow({ size: 5 });
    for (let round = 0; round < 2; round++) {
      const answers = [w.length, w.sum(), w.mean(), w.median(), w.minimum(), w.maximum(), w.cdf(1)];
      assert.deepEqual(answers, [0, 0, NaN, NaN, NaN, NaN, NaN]);
      assert.deepEqual(w.summary(['minimum', 'count', 'p99']), { minimum: NaN, count: 0, p99: NaN });
      w.append([1, 2]);
      assert.equal(w.median(), 1.5);
      w.clear();
    }
  });

  it('keeps no trace of a value that has gone', () => {
    const w = slidingWindow({ size: 2 });
    for (const x of [NaN, Infinity, 1e300, 0.25, 0.5]) {
      w.push(x);
      w.summary(['sum', 'median']);
    }
    assert.deepEqual([w.sum(), w.mean(), w.median(), w.maximum()], [0.75, 0.375, 0.375, 0.5]);
  });

  it('holds, drops or refuses a NaN', () => {
    const [holding, dropping, refusing] = ['propagate', 'omit', 'raise'].map((nan) =>
      slidingWindow({ size: 2, nan }),
    );
    for (const w of [holding, dropping, refusing]) w.append([1, 3]);
    holding.push(NaN);
    dropping.push(NaN);
    dropping.append([NaN]);
    assertRefused(() => refusing.push(NaN), RangeError, '^push: .*NaN');
    assertRefused(() => refusing.append([7, NaN]), RangeError, '^append: .*NaN');
    assert.deepEqual([holding.median(), dropping.median(), refusing.median()], [NaN, 2, 2]);
    assert.deepEqual([holding.median({ nan: 'omit' }), holding.minimum({ nan: 'omit' })], [3, 3]);
  });

  it('takes the options of a vector', () => {
    const w = slidingWindow({ size: 3 });
    w.append([0, 10, 20, 40]);
    assert.equal(w.median({ weights: [0, 0, 1] }), 40);
    const options = { where: [true, false, true].values(), ddof: 0, method: 'lower' };
    const summary = w.summary(['variance', 'count', 'p50', 'maximum'], options);
    assert.deepEqual(Object.entries(summary), [
      ['variance', 225],
      ['count', 2],
      ['p50', 10],
      ['maximum', 40],
    ]);
  });

  it('reads the clock once for a summary', () => {
    const w = slidingWindow({ span: 2, clock: () => now++ });
    w.push(8);
    assert.deepEqual(w.summary(['count', 'mean', 'p50', 'sum']), { count: 1, mean: 8, p50: 8, sum: 8 });
  });

  it('is unchanged by a bad value or a bad clock', () => {
    let read = clock;
    const w = slidingWindow({ span: 10, size: 2, clock: () => read() });
    w.append([1, 2]);
    for (const x of ['5', null, undefined, 5n, {}])
      assertRefused(() => w.push(x), TypeError, 'must be a number');
    assertRefused(() => w.push(3, 4), TypeError, 'append');
    assertRefused(() => w.append([3, '4']), TypeError, 'position 1');
    assertRefused(() => w.append(3), TypeError);
    const calls = [() => w.push(3), () => w.append([3]), () => w.median(), () => w.length];
    const faults = [
      [NaN, RangeError],
      [Infinity, RangeError],
      [new Date(), TypeError],
      [99n, TypeError],
    ];
    for (const [time, Type] of faults) {
      read = () => time;
      for (const call of calls) assertRefused(call, Type, 'the time from the clock');
    }
    read = () => assert.fail('stopped');
    for (const call of calls) assert.throws(call, /stopped/);
    read = clock;
    assertHolds(w.toVector(), [1, 2]);
  });

  it('refuses bad options and questions', () => {
    for (const options of [undefined, {}, { clock }])
      assertRefused(() => slidingWindow(options), TypeError, 'size, a span');
    for (const options of [100, { size: '5' }, { span: null }, { size: 1, clock: 5 }, { sise: 1 }]) {
      assertRefused(() => slidingWindow(options), TypeError);
    }
    const values = [
      { size: 0 },
      { size: 1.5 },
      { size: 2 ** 32 },
      { span: 0 },
      { span: NaN },
      { span: '1 week' },
    ];
    for (const options of [...values, { size: 1, nan: 'skip' }])
      assertRefused(() => slidingWindow(options), RangeError);
    const w = slidingWindow({ size: 1 });
    assertRefused(() => w.quantile(99), RangeError, 'from 0 to 1');
    assertRefused(() => w.median({ method: 'best' }), RangeError, 'method');
    assertRefused(() => w.cdf('1'), TypeError, '^cdf');
    assertRefused(() => w.percentile(99), TypeError, 'quantile');
    assertRefused(() => w.record(1), TypeError, 'push');
  });

  it('shows its limits', () => {
    assert.equal(inspect(slidingWindow({ span: '1s' })), 'SlidingWindow { size: Infinity, span: 1000 }');
  });

  it('uses the real clock by default, and keeps no process alive', () =>
    inChild(async ({ assert, slidingWindow }) => {
      const [brief, lasting] = [slidingWindow({ span: 1 }), slidingWindow({ span: '1h' })];
      for (const w of [brief, lasting]) w.push(1);
      await new Promise((resolve) => setTimeout(resolve, 10));
      assert.deepEqual([brief.length, lasting.length], [0, 1]);
    }));
});
