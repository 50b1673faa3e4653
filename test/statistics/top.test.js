import assert from 'node:assert/strict';
import { Float32Vector, Float64Vector } from 'unboxed-vector';

describe('the positions of the top and bottom k', () => {
  for (const [Vector, step] of [
    [Float32Vector, 2 ** -23],
    [Float64Vector, 2 ** -52],
  ]) {
    it(`order negative neighbours in a ${Vector.name}, whose bits run the other way`, () => {
      const xs = Array.from({ length: 70_000 }, (_, i) => -1 - ((i * 7) % 16) * step);
      const v = Vector.from(xs);
      const first = (sign) => [...xs.keys()].sort((a, b) => sign * (xs[a] - xs[b])).slice(0, 60_000);
      const firstDifference = (found, wanted) => wanted.findIndex((position, i) => found.at(i) !== position);
      assert.equal(firstDifference(v.bottomKIndices(60_000), first(1)), -1);
      assert.equal(firstDifference(v.topKIndices(60_000), first(-1)), -1);
    });
  }
});
