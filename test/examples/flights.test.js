import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { quantileSorted } from 'd3-array';
import { runScript } from '../support/scripts.js';

describe('npm start', () => {
  it('prints the quantiles, the ten worst flights and three times', async () => {
    const output = await runScript('examples/flights/main.js');
    const file = new URL('../data/flights-200k.json', import.meta.resolve('vega-datasets'));
    const delays = JSON.parse(readFileSync(file, 'utf8')).map(({ delay }) => delay);
    const rows = [...delays.keys()].sort((i, j) => delays[j] - delays[i]);
    const sorted = rows.map((i) => delays[i]).reverse();
    const [median, p90, p99, maximum] = [0.5, 0.9, 0.99, 1].map((p) => quantileSorted(sorted, p));

    assert.match(output, /200000 flights/);
    assert.equal(
      output.match(/median.*/)[0],
      `median ${median}, 90th percentile ${p90}, 99th percentile ${p99}, maximum ${maximum}`,
    );
    assert.deepEqual(
      [...output.matchAll(/row +(\d+)/g)].map(([, row]) => Number(row)),
      rows.slice(0, 10),
    );
    assert.match(output, /unboxed-vector .* ms .*\n +quickselect .* ms .*\n +built-in sort .* ms/);
  });
});
