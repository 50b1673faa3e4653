import assert from 'node:assert/strict';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import {
  BoolVector,
  column,
  Float32Vector,
  Float64Vector,
  Int8Vector,
  Int64Vector,
  IntVector,
  Uint64Vector,
} from 'unboxed-vector';
import { arrowTimes } from '../support/arrow.js';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { assertColumn, inputs } from '../support/columns.js';
import { itForEach, NUMERIC_KINDS } from '../support/kinds.js';
import { sorted } from '../support/model.js';
import { forAll } from '../support/property.js';

const DAY = 86_400_000;

/** `startOf` each element, or null where that is null or NaN. */
const startsOf = ({ xs, isValid }, startOf) =>
  xs.map((x, i) => (isValid[i] && !Number.isNaN(x) ? startOf(x) : null));

const upToBits = (bits) => fc.nat(bits).chain((n) => fc.bigInt(1n, 2n ** BigInt(n)));

describe('bucket', () => {
  it('rounds down, also below zero', () => {
    for (const V of [Int8Vector, IntVector, Float32Vector, Float64Vector]) {
      assertColumn(V.of(-1, 0, 9, 10).bucket(10), [-10, 0, 0, 10]);
      assertColumn(V.of(-1, 0, 9, 10).bucket(2.5, { origin: 1 }), [-1.5, -1.5, 8.5, 8.5]);
      assertColumn(V.of(0, 5, 10, 11).bucket([0, 5, 10]), [0, 5, 5, null]);
    }
    assertColumn(Int8Vector.of(-128).bucket(10), [-130], 'Int');
    assertColumn(Float64Vector.of(NaN, -0, Infinity).bucket(1), [null, 0, Infinity]);
  });

  itForEach(
    NUMERIC_KINDS.filter(({ isFloat }) => !isFloat),
    'is exact, or refuses a start that does not fit',
    (kind) => {
      const least = kind.name === 'Uint64' ? 0n : -(2n ** 63n);
      forAll(
        inputs(kind),
        upToBits(63),
        fc.bigInt({ min: -(2n ** 70n), max: 2n ** 70n }),
        (input, width, origin) => {
          const expected = startsOf(
            input,
            (x) => BigInt(x) - ((((BigInt(x) - origin) % width) + width) % width),
          );
          const make = () => input.series.bucket(width, { origin });
          if (expected.some((start) => start !== null && start < least))
            assertRefused(make, RangeError, 'would start below');
          else {
            const starts = make().toVector({ nulls: 'omit' }).toTypedArray();
            assert.deepEqual(
              [...starts],
              expected.filter((start) => start !== null),
            );
          }
        },
      );
    },
  );

  itForEach(
    NUMERIC_KINDS.filter(({ isFloat }) => isFloat),
    'follows its formula',
    (kind) => {
      const [widths, origins] = [fc.double({ min: 1e-9, max: 1e9, noNaN: true }), fc.integer()];
      forAll(inputs(kind), widths, origins, (input, width, origin) => {
        const expected = startsOf(input, (x) => origin + Math.floor((x - origin) / width) * width);
        assertColumn(input.series.bucket(width, { origin }), expected, 'Float64');
      });
    },
  );

  itForEach(NUMERIC_KINDS, 'gives the last edge up to each element', (kind) => {
    forAll(inputs(kind), fc.integer({ min: 2, max: 40 }), (input, count) => {
      const edges = sorted(input.xs.filter((x) => !Number.isNaN(x)).slice(0, count));
      fc.pre(edges.length >= 2);
      const startOf = (x) =>
        x <= edges.at(-1) ? (edges.slice(0, -1).findLast((edge) => edge <= x) ?? null) : null;
      const unsigned = (start) => (start === 0 && !kind.isFloat ? 0 : start);
      assertColumn(input.series.bucket(edges), startsOf(input, startOf).map(unsigned));
    });
  });

  it('takes edges that the kind of the elements cannot hold', () => {
    assertColumn(
      Int64Vector.of(-9n, 1n, 2n, 3n).bucket([-Infinity, 1.5, 2.5]),
      [-Infinity, -Infinity, 1.5, null],
      'Float64',
    );
    const big = 2n ** 63n + 1n;
    assertColumn(Uint64Vector.of(big - 1n, big, 2n ** 64n - 1n).bucket([0, big, Infinity]), [0n, big, big]);
    assertColumn(Float32Vector.of(0.3, 0.7).bucket([0, 0.3, 0.7]), [0.3, 0.3]);
  });

  it('counts each decile as a histogram does', () => {
    const v = IntVector.generate(1000, (i) => (i * i) % 1009);
    const deciles = v.quantiles(Array.from({ length: 11 }, (_, i) => i / 10));
    assertHolds(v.byKey(v.bucket(deciles)).count(), v.histogram(deciles).counts.toArray());
  });

  it('keeps the unit of times, and rounds none', () => {
    const stamps = column(arrowTimes('ns', [1_700_000_000_123_456_789n, -1n]));
    assertColumn(stamps.bucket('1us'), [1_700_000_000_123_456_000n, -1000n]);
    assertColumn(stamps.bucket(10n, { origin: 9n }), [1_700_000_000_123_456_789n, -1n]);
    assertColumn(stamps.bucket([new Date(-1), new Date(5), Infinity]), [5_000_000n, -1_000_000n]);
    assert.equal(stamps.bucket('1d').unit, 'ns');
    const days = column(arrow.vectorFromArray([new Date(10 * DAY), new Date(11 * DAY)], new arrow.DateDay()));
    assertColumn(days.bucket('7d', { origin: new Date('1970-01-05') }), [4, 11]);
  });

  it('of Dates gives Dates as keys', () => {
    const dates = column(
      ['2024-02-29T23:30Z', '2024-03-01T04:00Z', null].map((text) => text && new Date(text)),
    );
    const keysOf = (...args) => dates.byKey(dates.bucket(...args)).keys;
    const datesOf = (...texts) => texts.map((text) => new Date(text));
    assert.deepEqual(keysOf('1d'), [...datesOf('2024-02-29', '2024-03-01'), null]);
    assert.deepEqual(keysOf(DAY, { origin: '5h' }), [new Date('2024-02-29T05:00Z'), null]);
    const months = datesOf('2024-02-01', '2024-03-01', '2024-04-01');
    assert.deepEqual(keysOf(months), [months[0], months[1], null]);
  });

  it('refuses a width, origin or edge that could be meant in another unit', () => {
    const [micros, plain] = [column(arrowTimes('us', [0n])), IntVector.of(0)];
    assertRefused(() => micros.bucket(DAY), TypeError, "width must be a duration such as '86400000ms'");
    assertRefused(
      () => micros.bucket('1d', { origin: DAY }),
      TypeError,
      'origin must be a Date, .*stored in us',
    );
    assertRefused(() => micros.bucket([0, DAY]), TypeError, 'edge at position 1 must be a Date');
    assertRefused(() => plain.bucket('1d'), TypeError, 'width must be a number or bigint');
    assertRefused(() => plain.bucket([new Date(0), new Date(1)]), TypeError, 'must be a number or bigint');
  });

  it('refuses what it could only round', () => {
    assertRefused(
      () => column(arrowTimes('s', [0n])).bucket('1.5s'),
      RangeError,
      'width must be a whole number of s',
    );
    assertRefused(() => column([new Date(0)]).bucket([-Infinity, 0]), RangeError, 'whole number of ms');
    assertRefused(() => Int64Vector.of(1n).bucket(0.5), RangeError, 'whole for 64-bit integers');
  });

  it('refuses bad widths and edges', () => {
    const v = Float64Vector.of(1);
    for (const width of [0, -1, NaN, Infinity, 0n])
      assertRefused(() => v.bucket(width), RangeError, 'width must be');
    assertRefused(() => v.bucket(), TypeError, 'width must be');
    assertRefused(() => v.bucket(1, { origin: NaN }), RangeError, 'origin must be');
    assertRefused(() => column([new Date(0)]).bucket(1, { origin: new Date(NaN) }), RangeError, 'valid Date');
    assertRefused(() => v.bucket([1]), RangeError, 'number of edges');
    assertRefused(() => v.bucket([2, 1]), RangeError, 'edge at position 1');
    assertRefused(() => v.bucket([1, 2], { origin: 1 }), TypeError, 'not with edges');
    assertRefused(() => v.bucket(new Array(2 ** 31)), RangeError, 'number of edges must be at most');
    assertRefused(() => BoolVector.of(true).bucket(1), TypeError, 'numeric kind');
  });
});
