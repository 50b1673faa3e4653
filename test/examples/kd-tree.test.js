import assert from 'node:assert/strict';
import { makeInput } from '../../out/bench/patterns.js';
import { KdTree } from '../../out/examples/kd-tree.js';
import { SEED } from '../support/seed.js';

describe('example: k-d tree', () => {
  for (const pattern of ['random', 'few-distinct', 'sorted']) {
    it(`finds the points that a scan finds, on ${pattern} coordinates`, () => {
      for (const n of [1, 32, 33, 5000]) {
        const [xs, ys] = [SEED, SEED + 1].map((seed) => makeInput('Float64', pattern, n, seed));
        const points = Array.from(xs, (x, i) => [x, ys[i]]);
        const tree = new KdTree(points);
        // Corners taken from the points put some exactly on the edges.
        for (let i = 0; i < Math.min(n, 20); i++) {
          const corners = [points[i], points[(i * 997) % n]];
          const [low, high] = [Math.min, Math.max].map((pick) =>
            [0, 1].map((axis) => pick(...corners.map((corner) => corner[axis]))),
          );
          const isInside = (id) => points[id].every((x, axis) => low[axis] <= x && x <= high[axis]);
          assert.deepEqual(
            tree.within(low, high).sort((a, b) => a - b),
            [...points.keys()].filter(isInside),
          );
        }
      }
    });
  }

  it('may be empty', () => {
    assert.deepEqual(new KdTree([]).within([0, 0], [1, 1]), []);
  });
});
