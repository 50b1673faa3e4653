/** `npm run test:large`: ten times the input costs about ten times the time and the scratch. */
import assert from 'node:assert/strict';
import { addon } from '../support/addon.js';
import { vectorOf } from '../support/inputs.js';
import { KIND } from '../support/kinds.js';

const OPERATIONS = {
  median: (v) => v.median(),
  quantiles: (v) => v.quantiles([0.5, 0.9, 0.95, 0.99, 0.999]),
  topK: (v) => v.topK(100),
  sum: (v) => v.sum(),
  select: (v) => v.select(v.length / 2),
  sort: (v) => v.sort(),
  argsort: (v) => v.argsort(),
};

/** Processor time, which other programs disturb less than the clock, and scratch: each the least of two runs. */
function costOf(operation, input) {
  const runs = [0, 1].map(() => {
    const v = input.clone();
    const [started, scratchBefore] = [process.cpuUsage(), addon.scratchBytes()];
    operation(v);
    const { user, system } = process.cpuUsage(started);
    return [(user + system) / 1000, addon.scratchBytes() - scratchBefore];
  });
  return { ms: Math.min(runs[0][0], runs[1][0]), scratch: Math.min(runs[0][1], runs[1][1]) };
}

describe('from 1e7 to 1e8 Float64 elements', () => {
  let inputs;
  before(() => {
    inputs = [1e7, 1e8].map((n) => vectorOf(KIND.Float64, 'random', n));
  });
  after(() => {
    inputs = undefined;
    globalThis.gc();
  });

  for (const [name, operation] of Object.entries(OPERATIONS)) {
    it(name, function () {
      const [small, large] = inputs.map((input) => costOf(operation, input));
      this.test.title += `: ${small.ms} to ${large.ms} ms, ${small.scratch} to ${large.scratch} bytes of scratch`;
      // Leaves room for the smaller input to fit a cache; n^1.5 would be 32 times.
      assert.ok(large.ms < 28 * small.ms);
      assert.ok(large.scratch <= 12 * small.scratch + 2 ** 20);
    });
  }
});
