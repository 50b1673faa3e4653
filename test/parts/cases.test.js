/** Small inputs that similar libraries got wrong, and what is refused. */
import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import * as arrow from 'apache-arrow';
import {
  BoolVector,
  column,
  Float64MVector,
  Float64Vector,
  Int64Vector,
  IntMVector,
  IntVector,
  Uint32Vector,
} from 'unboxed-vector';
import { assertHolds, assertRefused, detach } from '../support/assertions.js';

const [_, INF] = [Number.NaN, Number.POSITIVE_INFINITY];
const of = Float64Vector.of;
const nullable = (...values) => column(arrow.vectorFromArray(values, new arrow.Float64()));

describe('windows', () => {
  it('slide over infinities and nulls', () => {
    assertHolds(of(4, INF, 1, INF, 2).rolling(3).median(), [_, _, 4, INF, 2], Float64Vector);
    const gappy = nullable(null, null, null, 8, 2, null, 5, null, null).rolling(4, { minCount: 2 });
    assertHolds(gappy.median(), [_, _, _, _, 5, 5, 5, 3.5, _]);
    assertHolds(gappy.count(), [0, 0, 0, 1, 2, 2, 3, 2, 1], Uint32Vector);
    assertHolds(gappy.maxIndex(), [-1, -1, -1, -1, 3, 3, 3, 6, -1], IntVector);
  });

  it('may be centred, and longer than the series', () => {
    assertHolds(of(1, 2, 4, 8, 16, 32).rolling(4, { center: true }).median(), [_, _, 3, 6, 12, _]);
    assertHolds(of(9, 7, 4, 3, -1).rolling(2).minimum(), [_, 7, 4, 3, -1]);
    assertHolds(of(1, 2, 6).rolling(Number.MAX_SAFE_INTEGER, { minCount: 1 }).sum(), [1, 3, 9]);
    assertHolds(
      of(1, 2, 6)
        .rolling(2 ** 40, { center: true, minCount: 1 })
        .sum(),
      [9, 9, 9],
    );
    assertHolds(
      of(1, 2)
        .rolling(2 ** 32 + 1)
        .sum(),
      [_, _],
    );
    assertHolds(of().rolling(3).median(), []);
  });

  it('by time give rows of equal time one result', () => {
    assertHolds(
      of(1, 5, 9, 20)
        .rollingBy(IntVector.of(0, 2, 2, 4), 2)
        .median(),
      [1, 7, 7, 20],
    );
    assertHolds(of(1, 9, 4).rollingBy([0, 1, 1], 5, { closed: 'left' }).maximum(), [_, 1, 1]);
    assertHolds(of(1, 9, 4).rollingBy([0, 1, 1], 0, { closed: 'both' }).sum(), [1, 13, 13]);
    assertHolds(
      of(1, 9, 4)
        .rollingBy(Int8Array.of(-128, 0, 127), INF)
        .sum(),
      [1, 10, 14],
    );
    assertHolds(
      of(1, 9, 4)
        .rollingBy(nullable(0, 0.5, 1), 1)
        .sum(),
      [1, 10, 13],
    );
  });

  it('compare 64-bit times exactly', () => {
    const nanoseconds = Int64Vector.from([0n, 1n, 2n, 4n], (time) => 1_700_000_000_000_000_000n + time);
    for (const span of [2, 2n, 1.5])
      assertHolds(of(1, 2, 4, 8).rollingBy(nanoseconds, span).sum(), [1, 3, 6, 8]);
    const ends = Int64Vector.of(-(2n ** 63n), 2n ** 63n - 1n);
    assertHolds(
      of(1, 2)
        .rollingBy(ends, 2n ** 64n - 1n)
        .sum(),
      [1, 2],
    );
    assertHolds(
      of(1, 2)
        .rollingBy(ends, 2n ** 64n)
        .sum(),
      [1, 3],
    );
  });

  for (const size of [3, 50, 700]) {
    it(`of ${size} keep no trace of a huge, infinite or NaN value`, () => {
      const plain = Float64Vector.generate(30_000, (i) => 1e9 + ((i * i) % 17));
      for (const intruder of [1e300, -INF, _, 1e30]) {
        const spoiled = plain.update([[9000, intruder]]);
        for (const statistic of ['sum', 'mean', 'variance', 'maximum', 'median', 'mad']) {
          const [expected, actual] = [plain, spoiled].map((v) =>
            v
              .rolling(size)
              [statistic]()
              .drop(9000 + size),
          );
          const errors = actual.zipWith(expected, (a, b) => Math.abs(a - b) / (b || 1));
          assert.ok(errors.maximum() < 1e-12, `${statistic} after ${intruder}`);
        }
      }
    });
  }
});

describe('slices', () => {
  it('put the null key last', () => {
    const groups = of(-99, 2, 6, 10, 30).byKey([null, 0, 0, 1, 1]);
    assertHolds(groups.quantile(0.25), [3, 15, -99]);
    assert.deepEqual(groups.keys, [0, 1, null]);
  });

  it('may be empty, or none', () => {
    const parts = of(1, 2, 3).segments(BigInt64Array.of(1n, 1n, 3n));
    assertHolds(parts.sum(), [0, 5]);
    assertHolds(parts.median(), [_, 2.5]);
    assertHolds(parts.minIndex(), [-1, 1]);
    assert.deepEqual(parts.quantiles([]), []);
    for (const none of [of().rows(2 ** 40), of().byKey([]), of(1).segments([1])]) {
      assertHolds(none.mad(), []);
      assertHolds(none.topKIndices(3).offsets, [0]);
    }
  });

  it("with nan: 'raise' look only inside the parts", () => {
    const v = of(_, 1, 2);
    assertHolds(v.segments([1, 3]).sum({ nan: 'raise' }), [3]);
    assertHolds(v.rows(3).sum({ nan: 'raise', where: BoolVector.of(false, true, true) }), [3]);
    for (const parts of [v.segments([0, 2]), v.rows(1), v.rolling(2), v.byKey([1, 1, 2])]) {
      assertRefused(() => parts.median({ nan: 'raise' }), RangeError, 'median: .* no NaN, but holds 1');
    }
  });

  it('of booleans have counts and extremes, but no arithmetic', () => {
    const parts = BoolVector.of(false, true, false, false).rows(2);
    assertHolds(parts.maximum(), [1, 0]);
    for (const name of ['sum', 'mean', 'variance', 'median', 'mad']) {
      assertRefused(() => parts[name](), TypeError, `${name}: the elements must be of a numeric kind`);
    }
  });
});

describe('parts', () => {
  const v = of(1, 2, 3, 4);
  const refusals = [
    [() => v.rows(3), RangeError, 'rows: width must be a divisor of the length, 4, got 3'],
    [() => v.rows(0), RangeError, 'width must be a positive integer'],
    [() => v.rows('2'), TypeError, 'width'],
    [() => v.segments([]), RangeError, 'the length of offsets must be at least 1'],
    [() => v.segments([0, 5]), RangeError, 'offsets\\[1\\] must be an integer from 0 to 4'],
    [() => v.segments([0, 3, 2]), RangeError, 'offsets\\[2\\] must be at least the one before it, 3, got 2'],
    [() => v.segments([0, '1']), TypeError, 'offsets\\[1\\]'],
    [() => v.segments(2), TypeError, 'offsets must be a vector'],
    [() => v.rolling(1.5), RangeError, 'rolling: size'],
    [() => v.rolling(), TypeError, 'rolling: size'],
    [() => v.rolling(2, { minCount: 3 }), RangeError, 'minCount must be an integer from 0 to 2'],
    [() => v.rolling(2, { center: 1 }), TypeError, 'center'],
    [() => v.rollingBy([0, 2, 1, 3], 1), RangeError, 'at position 2 it falls from 2 to 1'],
    [() => v.rollingBy([_, 2, 2, 3], 1), RangeError, 'at position 0 it is NaN'],
    [() => v.rollingBy([0, 1], 1), RangeError, 'the length of times must be 4'],
    [() => v.rollingBy([0, 1, 2, {}], 1), TypeError, 'row 3 of times'],
    [() => v.rollingBy(nullable(0, null, 1, 2), 1), TypeError, 'no null'],
    [() => v.rollingBy(BoolVector.replicate(4, true), 1), TypeError, 'times must be of a numeric kind'],
    [() => v.rollingBy(v, 0), RangeError, 'span must be positive'],
    [() => v.rollingBy(v, _), RangeError, 'span must be positive'],
    [() => v.rollingBy(v, '1h'), TypeError, 'span'],
    [() => v.rollingBy(v, 1, { closed: 'open' }), RangeError, 'closed'],
    [() => v.rollingBy(v, 1, { center: true }), TypeError, 'one of closed, minCount, got "center"'],
    [() => v.rolling(2, { closed: 'left' }), TypeError, 'one of center, minCount, got "closed"'],
    [() => v.rolling(2).median({ minCount: 1 }), TypeError, 'got "minCount"'],
    [() => v.rows(2).quantile(2), RangeError, 'quantile: p'],
    [() => v.rows(2).sum({ where: BoolVector.of(true) }), RangeError, 'the length of where'],
    [() => v.rows(2).topKIndices(0.5), RangeError, 'topKIndices: k'],
    [() => v.rolling(2).median({ weights: v }), TypeError, 'one of method, nan, where'],
    [() => v.rows(2).median({ weights: of(1, 1, -1, 1) }), RangeError, '2'],
    [() => v.rows(2).median({ counts: of(1, 1, 2 ** 52, 2 ** 52) }), RangeError, 'counts'],
  ];
  for (const [call, Type, pattern] of refusals) {
    it(`refuse ${String(call).slice(6)}`, () => assertRefused(call, Type, pattern));
  }

  it('show their number, and do not pass for an array', () => {
    assert.equal(inspect([v.byKey([1, 1, 2, 3]), v.rows(2)]), '[ Groups(3), Slices(2) ]');
    assert.throws(() => Array.from(v.rows(2)), { name: 'TypeError', message: /parts are not iterable/ });
  });

  it('view their values and times, and keep their own offsets and keys', () => {
    const [values, numbers] = [Float64MVector.of(1, 2, 3), IntMVector.of(0, 1, 3)];
    const [segments, groups] = [values.segments(numbers), values.byKey(numbers)];
    const windows = values.rollingBy(numbers, 9);
    values.write(0, 10);
    numbers.write(0, 2);
    assertHolds(segments.sum(), [10, 5]);
    assert.deepEqual(groups.keys, [0, 1, 3]);
    assertRefused(() => windows.sum(), RangeError, 'sum: times must ascend');
    numbers.unsafeFreeze();
    assertRefused(() => windows.sum(), TypeError, 'sum: times was');
    values.unsafeFreeze();
    assertRefused(() => segments.sum(), TypeError, 'sum: ');
  });

  it('notice memory that an option detaches', () => {
    const array = Float64Array.of(1, 2, 3, 4);
    const options = {
      get nan() {
        if (array.length > 0) detach(array);
        return 'omit';
      },
    };
    assertRefused(() => column(array).rows(2).median(options), TypeError, 'detached');
  });
});
