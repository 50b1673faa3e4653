/** The options `bigint` and `into`. statistics.test.js checks their results for every statistic and cut. */
import assert from 'node:assert/strict';
import {
  BoolMVector,
  column,
  Float32MVector,
  Float64MVector,
  Float64Vector,
  Int64Vector,
  IntMVector,
  IntVector,
  Uint32Vector,
  Uint64Vector,
} from 'unboxed-vector';
import { assertRefused } from '../support/assertions.js';

const bigintsOf = (results) => results.toVector({ nulls: 'omit' }).toArray();

describe('integer results of parts', () => {
  it('an extreme that a double would round is a RangeError, and exact with bigint', () => {
    for (const length of [2, 5000]) {
      const v = Int64Vector.generate(length, (i) => (i === length - 2 ? 1618556707013635762n : 5n));
      for (const parts of [v.byKey(new Int8Array(length)), v.rows(length), v.rolling(2)]) {
        assert.throws(() => parts.maximum(), /^RangeError: maximum: .*bigint: true.*1618556707013635762n$/);
        assert.equal(bigintsOf(parts.maximum({ bigint: true })).at(-1), 1618556707013635762n);
        assert.equal(parts.minimum().last(), 5);
      }
    }
  });

  it('so is a sum, of any integer kind', () => {
    const pair = IntVector.of(2 ** 53 - 1, 2).rows(2);
    for (const options of [{}, { exact: true }])
      assert.throws(() => pair.sum(options), /^RangeError: sum: .*bigint: true.*9007199254740993n$/);
    const n = 2 ** 21 + 1;
    const long = Uint32Vector.replicate(n, 2 ** 32 - 1);
    for (const parts of [long.rows(n), long.byKey(new Int8Array(n))]) {
      assert.throws(() => parts.sum(), RangeError);
      assert.deepEqual(bigintsOf(parts.sum({ bigint: true })), [BigInt(n) * (2n ** 32n - 1n)]);
    }
  });

  it('a large result that a double holds needs no option', () => {
    assert.deepEqual(
      Int64Vector.of(2n ** 60n + 1n, -1n)
        .rows(2)
        .sum()
        .toArray(),
      [2 ** 60],
    );
  });

  it('a sum must fit its column, though it may overflow on the way', () => {
    const sumOf = (v) => bigintsOf(v.rows(v.length).sum({ bigint: true }))[0];
    const [least, most] = [-(2n ** 63n), 2n ** 63n - 1n];
    assert.equal(sumOf(Int64Vector.of(most, most, -most)), most);
    assert.equal(sumOf(Int64Vector.of(least, -1n, 1n)), least);
    assert.equal(sumOf(Uint64Vector.of(most, most, 1n)), 2n ** 64n - 1n);
    for (const v of [Int64Vector.of(most, 1n), Int64Vector.of(least, -1n), Uint64Vector.of(most, most, 2n)])
      assert.throws(() => sumOf(v), /^RangeError: sum: the result of part 0 must be in the range of/);
  });

  it('bigint is only for integers, and not with into', () => {
    assert.throws(() => Float64Vector.of(1).rows(1).sum({ bigint: true }), /^TypeError.*an integer kind/);
    assert.throws(
      () => BoolMVector.of(true).rows(1).maximum({ bigint: true }),
      /^TypeError.*an integer kind/,
    );
    const rows = IntVector.of(1).rows(1);
    assert.throws(() => rows.sum({ bigint: 1 }), /^TypeError.*a boolean/);
    assert.throws(() => rows.sum({ bigint: true, into: new Float64MVector(1) }), /^TypeError.*not both/);
  });

  it('a quantile of Ints that are not safe is the RangeError of a vector', () => {
    const v = IntMVector.wrap(BigInt64Array.of(2n ** 60n + 1n, 2n ** 60n + 2n, 2n ** 60n + 3n));
    const refusal = { name: 'RangeError', message: /an Int must be a safe integer/ };
    for (const series of [v, v.rows(3), v.byKey([0, 0, 0]), v.rolling(3)]) {
      assert.throws(() => series.median(), refusal);
      assert.throws(() => series.quantiles([0.1, 0.9]), refusal);
    }
  });
});

describe('into', () => {
  it('must be a usable Float64MVector of the right length', () => {
    const windows = Float64Vector.of(1, 2, 3).rolling(2);
    for (const into of [null, new Float64Array(3), new Float32MVector(3), Float64Vector.of(0, 0, 0)])
      assert.throws(() => windows.mean({ into }), /^TypeError: mean: into must be a Float64MVector/);
    assert.throws(
      () => windows.mean({ into: new Float64MVector(2) }),
      /^RangeError: mean: the length of into must be 3/,
    );
    const revoked = new Float64MVector(3);
    revoked.unsafeFreeze();
    assert.throws(() => windows.mean({ into: revoked }), TypeError);
  });

  it('may not overlap the values, a mask, the times or the weights, and is then left as it was', () => {
    const memory = Float64Array.of(1, 2, 3, 4, 5, 6);
    const [into, shared] = [memory.subarray(0, 3), memory.subarray(2, 5)].map((cells) =>
      Float64MVector.wrap(cells),
    );
    const apart = Float64Vector.of(7, 8, 9);
    const calls = [
      () => shared.rolling(2).mean({ into }),
      () =>
        column([apart.take(2), shared.take(1)])
          .rolling(2)
          .maximum({ into }),
      () => apart.rolling(2).median({ into, where: BoolMVector.wrap(new Uint8Array(memory.buffer, 0, 3)) }),
      () => apart.rollingBy(shared, 2).sum({ into }),
      () => apart.rows(1).median({ into, weights: shared }),
    ];
    for (const call of calls) assert.throws(call, /^RangeError: \w+: into must not overlap an input/);
    assert.deepEqual([...memory], [1, 2, 3, 4, 5, 6]);
    Float64MVector.wrap(memory.subarray(3)).rolling(2).mean({ into });
    assert.deepEqual([...memory], [Number.NaN, 4.5, 5.5, 4, 5, 6]);
  });
});

describe('a statistic that the parts cannot give', () => {
  it('is refused for windows with what to use, if only slices have it', () => {
    const v = Float64Vector.of(1, 2, 2, 4);
    for (const windows of [v.rolling(2), v.byKey([0, 0, 1, 1]).rollingBy([1, 2, 3, 4], 2)]) {
      assertRefused(
        () => windows.mode(),
        TypeError,
        '^mode: windows have no such method',
        'groups, rows or segments',
      );
      assertRefused(() => windows.summary(['mean']), TypeError, 'one call for each statistic');
      assertRefused(() => windows.std(), TypeError, 'standardDeviation');
    }
  });

  it('is refused for booleans by the name of their kind', () => {
    const flags = column([true, false]);
    for (const series of [flags, flags.rows(2), flags.toVector()])
      assertRefused(() => series.mean(), TypeError, '^mean: .* got Bool');
  });
});
