import assert from 'node:assert/strict';
import fc from 'fast-check';
import {
  BoolVector,
  Float32Vector,
  Float64Vector,
  Int8Vector,
  Int64Vector,
  IntVector,
  Uint32Vector,
  Uint64Vector,
} from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { disguised } from '../support/columns.js';
import { itForEach, NUMERIC_KINDS } from '../support/kinds.js';
import { sorted } from '../support/model.js';
import { forAll } from '../support/property.js';

const plain = ({ edges, counts }) => [edges.toArray(), counts.toArray()];

describe('histogram', () => {
  it('closes bins on the left, and the last on both sides', () => {
    const { edges, counts } = IntVector.of(0, 5, 10).histogram([0, 5, 10]);
    assertHolds(edges, [0, 5, 10], Float64Vector);
    assertHolds(counts, [1, 2], Uint32Vector);
    assertHolds(Float64Vector.of(-0, 0).histogram([-1, 0, 1]).counts, [0, 2]);
    assertHolds(Float64Vector.of(-0, 0).histogram([-1, -0]).counts, [2]);
  });

  it('counts each edge that it returns in the bin that starts there', () => {
    const end = fc.double({ noNaN: true, min: -1e9, max: 1e9 });
    forAll(
      end,
      fc.double({ noNaN: true, min: 0.001, max: 1e9 }),
      fc.integer({ min: 1, max: 3000 }),
      (low, width, bins) => {
        const { edges } = Float64Vector.of(low, low + width).histogram(bins);
        assertHolds(edges.histogram(bins).counts, [...Array(bins - 1).fill(1), 2]);
      },
    );
  });

  it("takes numpy's range where the elements span none", () => {
    assert.deepEqual(plain(IntVector.of().histogram(2)), [
      [0, 0.5, 1],
      [0, 0],
    ]);
    assert.deepEqual(plain(IntVector.of(7, 7).histogram(2)), [
      [6.5, 7, 7.5],
      [0, 2],
    ]);
  });

  it('spans the whole range of doubles, and tells 64-bit neighbours apart', () => {
    const most = Number.MAX_VALUE;
    assert.deepEqual(plain(Float64Vector.of(-most, -1, most).histogram(2)), [
      [-most, 0, most],
      [2, 1],
    ]);
    assertHolds(
      Int64Vector.of(2n ** 60n - 1n, 2n ** 60n).histogram([0n, 2n ** 60n, Infinity]).counts,
      [1, 1],
    );
    const around = Int64Vector.of(-1n, 2n ** 59n - 1n, 2n ** 59n, 2n ** 60n, 2n ** 60n + 1n);
    assertHolds(around.histogram(2, { range: [0, 2 ** 60] }).counts, [1, 2]);
    assertHolds(Int64Vector.of(2n ** 53n, 2n ** 53n + 1n).histogram([0, 2 ** 53]).counts, [1]);
  });

  it('gives Float32 elements Float32 edges', () => {
    const tenths = [0, 0.1, 0.2, 0.3];
    for (const times of [1, 5000]) {
      const v = Float32Vector.from(Array(times).fill(tenths).flat());
      for (const histogram of [v.histogram(3, { range: [0, 0.3] }), v.histogram(3), v.histogram(tenths)]) {
        assert.deepEqual(plain(histogram)[1], [times, times, 2 * times]);
        assertHolds(histogram.edges, histogram.edges.toArray().map(Math.fround));
      }
    }
    assertHolds(Float32Vector.of(1, Infinity).histogram([0, 1e300]).counts, [1]);
  });

  itForEach(NUMERIC_KINDS, 'has rising edges that hold every element, however close those are', (kind) => {
    const finite = kind.element.filter((x) => Number.isFinite(Number(x)));
    forAll(finite, fc.nat(3), fc.integer({ min: 1, max: 300 }), (x, steps, bins) => {
      const epsilon = kind.name === 'Float32' ? 2 ** -23 : 2 ** -52;
      const v = kind.Vector.of(x, kind.isFloat ? x * (1 - steps * epsilon) : x);
      const [edges, counts] = plain(v.histogram(bins));
      assert.deepEqual(
        edges.filter((edge, i) => !Number.isFinite(edge) || edge <= edges[i - 1]),
        [],
      );
      assert.equal(
        counts.reduce((a, b) => a + b),
        2,
      );
    });
  });

  it('moves equal ends far enough apart, but never a range that it was given', () => {
    assert.equal(new Set(Float64Vector.of(3e16, 3e16).histogram(4).edges).size, 5);
    assertRefused(
      () => Float64Vector.of(1).histogram(9, { range: [3e16, 3e16 + 8] }),
      RangeError,
      'bins must be few enough',
    );
  });

  it('refuses too many edges before it reads one', () => {
    assertRefused(
      () => IntVector.of(1).histogram(new Array(2 ** 31)),
      RangeError,
      'number of edges must be at most',
    );
  });

  it('does not share the edges that it was given', () => {
    const given = Float64Array.of(0, 1);
    const { edges } = IntVector.of(1).histogram(given);
    given.fill(9);
    assertHolds(edges, [0, 1]);
  });

  it('refuses bad bins and ranges', () => {
    const v = IntVector.of(1, 2);
    for (const bins of [0, 1.5, 2 ** 26 + 1])
      assertRefused(() => v.histogram(bins), RangeError, '^histogram: bins must be');
    for (const bins of [undefined, 'auto'])
      assertRefused(() => v.histogram(bins), TypeError, '^histogram: bins must be');
    assertRefused(() => v.histogram([1]), RangeError, 'number of edges');
    assertRefused(() => v.histogram([1, 3, 2]), RangeError, 'edge at position 2 must be at least 3');
    assertRefused(() => v.histogram([NaN, 3]), RangeError, 'edge at position 0');
    assertRefused(() => v.histogram([1, '3']), TypeError, '^histogram: bins: .*position 1');
    assertRefused(() => v.histogram([1, null]), TypeError, '^histogram: bins: .*position 1 must be a number');
    assertRefused(() => v.histogram([1, 2], { range: [1, 2] }), TypeError, 'not with edges');
    assertRefused(() => v.histogram(2, { range: [1] }), TypeError, 'range must be');
    assertRefused(() => v.histogram(2, { range: [-Infinity, 1] }), RangeError, 'range\\[0\\]');
    assertRefused(() => v.histogram(2, { range: [2, 1] }), RangeError, 'range\\[1\\]');
  });
});

describe('searchSorted', () => {
  const precedes = (a, b) => !Number.isNaN(a) && !(a >= b);

  itForEach(NUMERIC_KINDS, 'places values of any kind after the last element that precedes them', (kind) => {
    const others = fc
      .constantFrom(...NUMERIC_KINDS)
      .chain((other) => other.elements().map((ys) => other.Vector.from(ys)));
    forAll(kind.elements(), fc.nat(), others, (unsorted, seed, other) => {
      const { xs, series, options, positions } = disguised(kind, sorted(unsorted), seed);
      const placeAfter = (holds) => (positions.findLast((i) => holds(xs[i])) ?? -1) + 1;
      for (const values of [unsorted, other, other.toTypedArray()]) {
        const left = Array.from(values, (y) => placeAfter((x) => precedes(x, y)));
        const right = Array.from(values, (y) => placeAfter((x) => !precedes(y, x)));
        assertHolds(series.searchSorted(values, options), left, Uint32Vector);
        assertHolds(series.searchSorted(values, { ...options, side: 'right' }), right);
      }
    });
  });

  it('rounds no value of a list to the kind of the elements', () => {
    assertHolds(Int8Vector.of(1, 2).searchSorted(new Set([1.5, 300, -300n])), [1, 2, 0]);
    assertHolds(Float32Vector.of(0.1).searchSorted([0.1], { side: 'right' }), [0]);
    assertHolds(Float64Vector.of(2 ** 60).searchSorted([2n ** 60n + 1n, -1]), [1, 0]);
    assertHolds(Uint64Vector.of(2n ** 64n - 2n).searchSorted([2n ** 64n - 1n, 3]), [1, 0]);
  });

  it('refuses what is not a list of numbers', () => {
    const v = IntVector.of(1, 2);
    assertRefused(() => v.searchSorted(new Array(2 ** 31)), RangeError, 'number of values must be at most');
    assertRefused(() => v.searchSorted(1), TypeError, '^searchSorted: values .*binarySearch');
    assertRefused(() => v.searchSorted([1, '2']), TypeError, '^searchSorted: values: .*position 1');
    assertRefused(() => v.searchSorted(BoolVector.of(true)), TypeError, 'values must be of a numeric kind');
    assertRefused(() => v.searchSorted([1], { side: 'both' }), RangeError, 'side must be one of');
  });
});
