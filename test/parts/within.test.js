/** Windows within slices, ranks within parts, and `broadcast`, against the vector's own methods on each part. */
import assert from 'node:assert/strict';
import fc from 'fast-check';
import {
  BoolVector,
  column,
  Float64MVector,
  Float64Vector,
  Int64Vector,
  IntVector,
  runtimeInfo,
  setThreads,
} from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { itForEach, NUMERIC_KINDS } from '../support/kinds.js';
import { forAll } from '../support/property.js';
import { assertAgrees, expectedOf, POSITIONS } from './model.js';
import { listOf, scenes, slicings, stage, upTo, windowings } from './scenes.js';

const [_, INF] = [Number.NaN, Number.POSITIVE_INFINITY];
const of = Float64Vector.of;
const rankRules = fc.record({
  ties: fc.constantFrom('average', 'min', 'max', 'dense', 'ordinal'),
  descending: fc.boolean(),
  fraction: fc.boolean(),
});

/** Cuts the slices of a scene into windows. `windows[i]` lists the present positions, or is null outside all slices. */
function stageWithin(kind, scene, [method, ...args]) {
  const { vector, parts, options, positions } = stage(kind, scene);
  const n = vector.length;
  const isPresent = new Set(positions.flat());
  const windows = new Array(n).fill(null);
  // Each slice starts at the first of the times, so they fall from one slice to the next.
  const times = new Array(n).fill(0);
  for (const slice of POSITIONS[scene.cut[0]](n, scene.cut[1])) {
    const own = method === 'rolling' ? args : [args[0].slice(0, slice.length), ...args.slice(1)];
    for (const [i, window] of POSITIONS[method](slice.length, ...own).entries()) {
      windows[slice[i]] = window.map((j) => slice[j]).filter((position) => isPresent.has(position));
      if (method === 'rollingBy') times[slice[i]] = own[0][i];
    }
  }
  return {
    vector,
    options,
    windows,
    parts: method === 'rolling' ? parts.rolling(...args) : parts.rollingBy(times, ...args.slice(1)),
    minCount: args.at(-1).minCount ?? args[0],
  };
}

const scenesWithin = (kind) =>
  scenes(kind, slicings).chain((scene) =>
    fc.tuple(fc.constant(scene), fc.oneof(...windowings(scene.elements.length))),
  );

const holdsOwn = (cut) => !['left', 'neither'].includes(cut.at(-1).closed);

function ranksInWindows(vector, windows, minCount, rules) {
  return windows.map((window, position) => {
    const numbers = window?.filter((i) => !Number.isNaN(vector.read(i))) ?? [];
    if (!numbers.includes(position) || numbers.length < minCount) return _;
    return vector.backpermute(window).ranks(rules).read(window.indexOf(position));
  });
}

describe('within parts', () => {
  const interleaved = of(1, 100, 3, 200, 8).byKey(['a', 'b', 'a', 'b', 'a']);

  it('results are in the order of the input', () => {
    assertHolds(interleaved.rolling(2).median(), [_, _, 2, 150, 5.5], Float64Vector);
    assertHolds(interleaved.rollingBy([5, 0, 6, 1, 9], 2).count(), [1, 1, 2, 2, 1]);
    assertHolds(interleaved.rolling(2).maxIndex(), [-1, -1, 2, 3, 4]);
    assertHolds(interleaved.ranks(), [1, 1, 2, 2, 3], Float64Vector);
    assertHolds(interleaved.broadcast(interleaved.median()), [3, 150, 3, 150, 3], Float64Vector);
    assertHolds(of(3, 1, 4, 1, 5).rolling(3).ranks(), [_, _, 3, 1.5, 3]);
  });

  it('ranks may be fractions of the values ranked, or of the distinct ones', () => {
    for (const whole of [of(7, 3, 7, 9), of(7, 3, 7, 9).rows(4)]) {
      assertHolds(whole.ranks({ ties: 'dense', fraction: true }), [2 / 3, 1 / 3, 2 / 3, 1]);
      assertHolds(whole.ranks({ fraction: true }), [0.625, 0.25, 0.625, 1]);
    }
    assertHolds(of(7, _, 3, 7).rolling(3, { minCount: 1 }).ranks({ fraction: true }), [1, _, 0.5, 1]);
  });

  itForEach(NUMERIC_KINDS, 'each statistic of each window within a slice', (kind) => {
    forAll(scenesWithin(kind), ([scene, cut]) => {
      const { vector, parts, options, windows, minCount } = stageWithin(kind, scene, cut);
      for (const statistic of 'count mean variance minIndex median mad'.split(' ')) {
        const results = parts[statistic](options);
        assert.equal(results.length, vector.length);
        for (const [i, window] of windows.entries()) {
          const part = vector.backpermute(window ?? []);
          const expected = expectedOf(part, window, window ? minCount : 1, statistic, []);
          assertAgrees(results.read(i), expected, part, statistic, `row ${i}`);
        }
      }
    });
  });

  itForEach(NUMERIC_KINDS, 'ranks within each slice', (kind) => {
    forAll(scenes(kind, slicings), rankRules, (scene, rules) => {
      const { vector, parts, options, positions } = stage(kind, scene);
      const expected = new Array(vector.length).fill(_);
      for (const own of positions) {
        for (const [i, rank] of vector.backpermute(own).ranks(rules).toArray().entries())
          expected[own[i]] = rank;
      }
      assertHolds(parts.ranks({ ...rules, ...options }), expected);
    });
  });

  itForEach(NUMERIC_KINDS, 'ranks within each window', (kind) => {
    forAll(scenes(kind, windowings), rankRules, (scene, rules) => {
      const { vector, parts, options, positions, minCount } = stage(kind, scene);
      if (!holdsOwn(scene.cut)) return assertRefused(() => parts.ranks(), TypeError, 'closed');
      assertHolds(parts.ranks({ ...rules, ...options }), ranksInWindows(vector, positions, minCount, rules));
    });
    forAll(scenesWithin(kind), rankRules, ([scene, cut], rules) => {
      const { vector, parts, options, windows, minCount } = stageWithin(kind, scene, cut);
      if (!holdsOwn(cut)) return assertRefused(() => parts.ranks(), TypeError, 'closed');
      assertHolds(parts.ranks({ ...rules, ...options }), ranksInWindows(vector, windows, minCount, rules));
    });
  });

  it('broadcast gives each row the result of its slice', () => {
    forAll(scenes(NUMERIC_KINDS[0], slicings), listOf(fc.option(upTo(99)), 80), (scene, all) => {
      const { vector, parts } = stage(NUMERIC_KINDS[0], scene);
      const results = all.slice(0, parts.length);
      const slices = POSITIONS[scene.cut[0]](vector.length, scene.cut[1]);
      const expected = scene.elements.map(
        (_x, i) => results[slices.findIndex((own) => own.includes(i))] ?? _,
      );
      assertHolds(parts.broadcast(results), expected);
    });
  });

  it('broadcast takes results of any kind, but none that would round', () => {
    assertHolds(interleaved.broadcast(interleaved.count()), [3, 2, 3, 2, 3]);
    assertHolds(interleaved.broadcast(interleaved.maxIndex()), [4, 3, 4, 3, 4]);
    assertHolds(interleaved.broadcast(BoolVector.of(true, false)), [1, 0, 1, 0, 1]);
    assertHolds(interleaved.broadcast([2n ** 60n, null]), [2 ** 60, _, 2 ** 60, _, 2 ** 60]);
    assertRefused(
      () => interleaved.broadcast(Int64Vector.of(1n, 2n ** 60n + 1n)),
      RangeError,
      'results.1. must',
    );
    assertRefused(() => interleaved.broadcast(of(1, 2, 3, 4, 5)), RangeError, 'one for each part');
    assertRefused(() => interleaved.broadcast(7), TypeError, 'results');
  });

  it('a row in no segment has no result', () => {
    const inner = of(_, 2, 3, 4, _).segments([1, 3, 3, 4]);
    const windows = inner.rolling(2, { minCount: 0 });
    assertHolds(windows.sum({ nan: 'raise' }), [_, 2, 5, 4, _]);
    assertHolds(windows.count(), [0, 1, 2, 1, 0]);
    assertHolds(windows.minIndex(), [-1, 1, 1, 3, -1]);
    assertHolds(inner.ranks({ nan: 'raise' }), [_, 1, 2, 1, _]);
    assertHolds(inner.rollingBy([_, 5, 6, 0, -1], 9).mean(), [_, 2, 2.5, 4, _]);
    assertHolds(of(1, 2).segments([1]).rolling(1).sum(), [_, _]);
    assertRefused(
      () => of(1, _, 3).segments([0, 3]).rolling(2).sum({ nan: 'raise' }),
      RangeError,
      'holds 1$',
    );
  });

  it('times that fall within a part are refused, by position and part', () => {
    const v = of(1, 2, 3, 4);
    const refuses = (slices, times, ...words) => {
      for (const word of words) assertRefused(() => slices.rollingBy(times, 1), RangeError, word);
    };
    refuses(interleaved, [5, 7, 6, 1, 9], 'key "b"', 'position 3', 'from 7 to 1');
    refuses(interleaved, [5, _, 6, 1, 9], 'key "b"', 'position 1', 'NaN');
    refuses(v.byKey([1, 1, 1, 1], new Array(4).fill(new Date(0))), [0, 1, 0, 2], 'key .1, 1970-01-01T');
    refuses(v.rows(2), [0, 5, 3, 2], 'row 1', 'position 3');
    refuses(v.segments([0, 1, 1, 4]), [9, 5, 3, 4], 'segment 2', 'position 2');

    const times = Float64Array.of(5, 0, 6, 1, 9);
    const windows = interleaved.rollingBy(times, 2);
    times[4] = 0;
    assertRefused(() => windows.count(), RangeError, 'key "a"');
  });

  it('windows of infinite size only grow', () => {
    assertHolds(of(4, 1, 7, 2).rolling(INF).median(), [4, 2.5, 4, 3]);
    assertHolds(of(4, 1, 7, 2).rolling(INF, { minCount: 3 }).ranks(), [_, _, 3, 2]);
    assertHolds(interleaved.rolling(INF).sum(), [1, 100, 4, 300, 12]);
    assertHolds(of().rolling(INF).sum(), []);
    assertRefused(() => of(1).rolling(INF, { center: true }), RangeError, 'finite');
    assertRefused(() => of(1).rolling(-INF), RangeError, 'size');
  });

  it('take into, bigint and durations', () => {
    const into = Float64MVector.replicate(5, -1);
    assert.equal(interleaved.rolling(2).mean({ into }), into);
    assertHolds(into, [_, _, 2, 150, 5.5]);
    assertHolds(interleaved.ranks({ into, where: [true, false, true, true, true] }), [1, _, 2, 1, 3]);
    assertHolds(interleaved.broadcast([1, 2], { into }), [1, 2, 1, 2, 1]);
    assertRefused(() => interleaved.broadcast(into.take(2), { into }), RangeError, 'overlap');

    const wide = IntVector.of(2 ** 53 - 1, 5, 2, 6)
      .byKey([0, 1, 0, 1])
      .rolling(2, { minCount: 1 });
    assertHolds(wide.sum({ bigint: true }).toVector(), [2n ** 53n - 1n, 5n, 2n ** 53n + 1n, 11n]);
    const hours = [5, 0, 6, 1, 9].map((hour) => new Date(hour * 3600e3));
    assertHolds(interleaved.rollingBy(hours, '2h').count(), [1, 1, 2, 2, 1]);
  });

  it('long groups and many short ones give the results of each alone, on any number of threads', () => {
    const n = 400_000;
    const values = Float64Vector.generate(n, (i) => (i % 5003 === 0 ? _ : (i * 7919) % 1009));
    const keys = Int32Array.from({ length: n }, (_x, i) => (i % 3 === 0 ? i % 2 : 2 + (i % 70_001)));
    const times = Int32Array.from({ length: n }, (_x, i) => i >> 2);
    const calls = [
      (parts) => parts.rolling(51).median(),
      (parts) => parts.rolling(3, { center: true, minCount: 1 }).quantiles([0.1, 0.5], { nan: 'omit' })[1],
      (parts) => parts.rolling(INF).ranks({ fraction: true }),
      (parts, own) => parts.rollingBy(own, 30_000).maximum({ nan: 'omit' }),
      (parts) => parts.ranks(),
    ];
    const { threads, simd } = runtimeInfo();
    try {
      for (const count of simd === 'wasm' ? [1] : [1, 3]) {
        setThreads(count);
        for (const call of calls) {
          const all = call(column([values.take(77), values.drop(77)]).byKey(keys), times);
          for (const key of [0, 1, 2, 70_002]) {
            const rows = Array.from(keys.keys()).filter((i) => keys[i] === key);
            const alone = call(
              values.backpermute(rows),
              Int32Array.from(rows, (i) => times[i]),
            );
            assertHolds(all.backpermute(rows), alone.toArray());
          }
        }
      }
    } finally {
      setThreads(threads);
    }
  });
});
