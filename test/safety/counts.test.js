/** Every count that an argument controls has a limit, which is checked before any work. */
import assert from 'node:assert/strict';
import { column, Float64MVector, Float64Vector, quantilesOfChunks } from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';

const v = Float64Vector.of(1, 2, 3);

function* endless(item) {
  for (;;) yield item;
}

/** An array-like object that fails the test if an item is read. */
const unread = (length) => ({
  length,
  get 0() {
    return assert.fail('an item was read');
  },
});

describe('counts', () => {
  it('probabilities', async () => {
    const limit = /the number of probabilities must be at most 4194304/;
    for (const subject of [v, column(v), v.rows(1), v.rolling(2)]) {
      for (const ps of [unread(2 ** 22 + 1), new Array(2 ** 31), new Float32Array(3e7)]) {
        assertRefused(() => subject.quantiles(ps), RangeError, limit);
      }
    }
    assertRefused(() => v.quantileElements(endless(0.5)), RangeError, limit);
    await assert.rejects(v.quantilesAsync(unread(3e7)), limit);
    await assert.rejects(quantilesOfChunks(assert.fail, unread(3e7)), limit);
    assert.equal(v.quantiles(new Float32Array(2 ** 22)).length, 2 ** 22);
  });

  it('values to search for, and edges', () => {
    assertRefused(() => v.searchSorted(new Array(2 ** 31)), RangeError, 'values must be at most 134217728');
    assertRefused(() => v.searchSorted(endless(1)), RangeError, 'values must be at most 16777216');
    assertRefused(() => v.histogram(unread(2 ** 26 + 2)), RangeError, 'edges must be at most 67108865');
  });

  it('vectors to join or to carry', () => {
    assertRefused(() => Float64Vector.concat(unread(2 ** 24 + 1)), RangeError, 'vectors must be at most');
    const keys = Float64MVector.of(2, 1);
    const carry = Array.from({ length: 1025 }, () => keys.clone());
    assertRefused(() => keys.sort({ carry }), RangeError, 'carried vectors must be at most 1024');
    assertHolds(keys, [2, 1]);
  });

  it('positions are not listed on the heap', () => {
    assertRefused(() => v.backpermute({ length: 2 ** 28 }), TypeError, 'the index at position 0');
    assertRefused(() => v.backpermute(unread(2 ** 32)), RangeError);
  });

  it('an iterator that passes a limit is closed', () => {
    const ps = endless(0.5);
    assertRefused(() => v.quantiles(ps), RangeError);
    assert.equal(ps.next().done, true);
  });
});
