import assert from 'node:assert/strict';
import * as checks from '../../out/bench/order/checks.js';

const INPUT = Float64Array.of(5, 1, 4, 1, 3);

describe("the benchmarks' checks of results", () => {
  const rows = {
    isRank: [checks.isRank(2), [3], [1], [4], [2], [Number.NaN]],
    isPartitionedAt: [checks.isPartitionedAt(2), [1, 1, 3, 5, 4], [1, 4, 3, 1, 5], [1, 1, 3, 5, 5]],
    isSortedUpTo: [checks.isSortedUpTo(4), [1, 1, 3, 4, 5], [3, 1, 1, 4, 5], [1, 1, 3, 5, 4]],
    isSorted: [checks.isSorted, [1, 1, 3, 4, 5], [1, 1, 4, 3, 5], [1, 2, 2, 4, 5], [1, 1, 3, 4]],
    isArgsort: [checks.isArgsort({ stable: true }), [1, 3, 4, 2, 0], [3, 1, 4, 2, 0], [1, 1, 4, 2, 0], []],
    isTop: [checks.isTop(3), [5, 4, 3], [4, 5, 3], [5, 5, 3], [5, 4, 1]],
    isQuantiles: [checks.isQuantiles([0.6]), [3.4], [2.9], [4.1], [Number.NaN]],
    isSum: [checks.isSum, [14], [13]],
  };
  for (const [name, [check, right, ...wrong]] of Object.entries(rows)) {
    it(`${name} passes the right output alone`, () => {
      assert.equal(check(INPUT, Float64Array.from(right)), true);
      for (const output of wrong) assert.equal(check(INPUT, Float64Array.from(output)), false, `${output}`);
    });
  }
});
