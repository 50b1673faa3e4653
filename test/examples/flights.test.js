import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { median as medianOf, quantile, quantileSorted } from 'd3-array';
import { runScript } from '../support/scripts.js';

function assertRow(output, key, delays) {
  const figures = [0.5, 0.9, 0.99].map((p) => Number(quantile(delays, p).toPrecision(6)));
  assert.match(output, new RegExp(`\\n *${[key, delays.length, ...figures].join(' +')}\\n`));
}

describe('npm start', () => {
  it('prints the airports, the quantiles, the ten worst flights, the hours, the peak and the times', async () => {
    const output = await runScript('examples/flights/main.js');
    const file = new URL('../data/flights-200k.json', import.meta.resolve('vega-datasets'));
    const flights = JSON.parse(readFileSync(file, 'utf8'));
    const delays = flights.map(({ delay }) => delay);
    const rows = [...delays.keys()].sort((i, j) => delays[j] - delays[i]);
    const sorted = rows.map((i) => delays[i]).reverse();
    const [median, p90, p99, maximum] = [0.5, 0.9, 0.99, 1].map((p) => quantileSorted(sorted, p));

    assert.match(output, /200000 flights/);
    assert.equal(
      output.match(/median -?\d.*/)[0],
      `median ${median}, 90th percentile ${p90}, 99th percentile ${p99}, maximum ${maximum}`,
    );
    assert.deepEqual(
      [...output.matchAll(/row +(\d+)/g)].map(([, row]) => Number(row)),
      rows.slice(0, 10),
    );
    assert.match(output, /unboxed-vector .* ms .*\n +quickselect .* ms .*\n +built-in sort .* ms/);

    const evening = delays.filter((_, i) => flights[i].time >= 18 && flights[i].time < 20);
    assertRow(output, 18, evening);
    const departures = JSON.parse(readFileSync(new URL('flights-20k.json', file), 'utf8'));
    assertRow(
      output,
      'ATL',
      departures.filter(({ origin }) => origin === 'ATL').map(({ delay }) => delay),
    );
    assert.match(output, /d3.rollup .* ms /);
    assert.ok(flights.every(({ time }, i) => i === 0 || time >= flights[i - 1].time));
    const peak = Number(output.match(/peaks at \d\d:\d\d, at (\d+) minutes/)[1]);
    for (let i = 0; i < 199_000; i += 1000) assert.ok(medianOf(delays.slice(i, i + 1001)) <= peak);
    assert.match(output, /d3, quickselect .* ms /);
    assert.match(output, /sorted window .* ms/);
  });
});
