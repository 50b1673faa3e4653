import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Float64Vector } from 'unboxed-vector';
import { scoreAgainstLastWeek } from '../../out/examples/outliers/outliers.js';
import { runScript } from '../support/scripts.js';

describe('example: outliers in interleaved series', () => {
  it('judges each value by its own series alone', () => {
    // Row 40 is ordinary for the series of odd rows, but lies in that of the even ones.
    const values = Float64Vector.generate(60, (i) => (i % 2 === 1 || i === 40 ? 1000 : 0) + (i % 7));
    const keys = Array.from(values, (_, i) => i % 2);
    const hours = Array.from(values, (_, i) => new Date(i * 3600e3));
    const { scores } = scoreAgainstLastWeek(values, keys, hours);
    assert.deepEqual(scores.findIndices((score) => Math.abs(score) > 5).toArray(), [40]);
    assert.ok(scores.take(20).every(Number.isNaN));
  });

  it('finds the late flights of the busiest airports, and draws them', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'outliers-'));
    try {
      const output = await runScript('examples/outliers/main.js', join(folder, 'chart.svg'));
      const counts = Array.from(output.matchAll(/^(\w+): (\d+) outliers/gm), ([, key, count]) => [
        key,
        Number(count),
      ]);
      // numpy gives the same numbers, from the median and the deviations of each window.
      assert.deepEqual(Object.fromEntries(counts), { DFW: 46, ORD: 45, ATL: 28, LAX: 26 });
      const dots = readFileSync(join(folder, 'chart.svg'), 'utf8').match(/#c81e1e/g);
      assert.equal(
        dots.length,
        counts.reduce((total, [, count]) => total + count, 0),
      );
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});
