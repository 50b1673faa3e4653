import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { DuckDBConnection } from '@duckdb/node-api';
import { checkExample, checkKeyedExample, runExample } from '../support/shard-examples.js';

describe('examples: shards', () => {
  it('big-file is exact on a file of three times its memory, and shows its progress', async () => {
    assert.match(await checkExample('big-file', [3.2e6]), /pass 2 \[=+\] 100%/);
  });

  it('piscina is exact on files of any sizes', () => checkExample('piscina', [3e5, 0, 7, 1e5]));

  it('piscina is exact by key, although a thread ends in mid-job', async () => {
    assert.match(await checkKeyedExample('piscina', [1e5, 0, 7, 3e4]), /will be retried/);
  });

  it('airports agrees with DuckDB on three million flights, and shows its progress', async () => {
    const { rows, stderr } = await runExample('airports', []);
    assert.match(stderr, /pass 2 \[=+\] 100%/);
    const path = fileURLToPath(new URL('../data/flights-3m.parquet', import.meta.resolve('vega-datasets')));
    const query = `SELECT origin, count(delay)::DOUBLE, quantile_cont(delay, [0.5, 0.95, 0.99])
      FROM read_parquet(?) GROUP BY origin ORDER BY origin`;
    const expected = (await (await DuckDBConnection.create()).runAndReadAll(query, [path])).getRowsJS();
    const rounded = (table) =>
      table.map(([origin, ...rest]) => [origin, ...rest.flat().map((x) => Math.round(1e6 * x) + 0)]);
    assert.deepEqual(rounded(rows), rounded(expected));
  });
});
