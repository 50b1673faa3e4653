/** Real files, read by the packages that users read them with, against the answers of d3 or of the package itself. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { DuckDBInstance } from '@duckdb/node-api';
import * as flechette from '@uwdata/flechette';
import * as arrow from 'apache-arrow';
import { parse } from 'csv-parse/sync';
import { count, flatRollup, median, sort } from 'd3-array';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { column } from 'unboxed-vector';
import { assertRefused } from '../support/assertions.js';

const pathOf = (name) => fileURLToPath(new URL(`../data/${name}`, import.meta.resolve('vega-datasets')));

/** The count and median of `value` for each `key`, in the order of the keys. */
function expectedRows(rows, key, value) {
  const statistics = (group) => ({ count: count(group, value), median: median(group, value) ?? NaN });
  return sort(flatRollup(rows, statistics, key), ([own]) => own).map(([own, found]) => ({
    key: own,
    ...found,
  }));
}

const foundRows = (values, keys) => values.byKey(keys).summary(['count', 'median']).toRows();

describe('data from other packages', () => {
  it('csv-parse: text with blank cells', () => {
    const text = readFileSync(pathOf('birdstrikes.csv'));
    const rows = parse(text, { columns: true });
    const [speed, phase] = ['Speed IAS in knots', 'Phase of flight'];
    const expected = expectedRows(
      rows,
      (row) => row[phase],
      (row) => (row[speed] === '' ? null : Number(row[speed])),
    );
    const phases = rows.map((row) => row[phase]);
    assert.ok(column(rows, speed).nullCount > 1000);
    assert.deepEqual(foundRows(column(rows, speed), phases), expected);
    assert.deepEqual(foundRows(column(parse(text, { from: 2 }), 13), phases), expected);
    assertRefused(() => column(parse(text), 13), RangeError, `row 0 .*got "${speed}"`);
  });

  it('hyparquet: bigints and Dates', async () => {
    const file = await asyncBufferFromFile(pathOf('flights-3m.parquet'));
    const rows = await parquetReadObjects({ file, compressors, columns: ['date', 'delay'], rowEnd: 50_000 });
    const expected = expectedRows(
      rows,
      ({ date }) => new Date(date.toISOString().slice(0, 10)),
      ({ delay }) => Number(delay),
    );
    assert.ok(expected.length > 2);
    assert.deepEqual(foundRows(column(rows, 'delay'), column(rows, 'date').bucket('1d')), expected);
  });

  for (const [name, { tableFromIPC }] of Object.entries({ 'apache-arrow': arrow, flechette })) {
    it(`${name}: columns, and the rows of a table`, () => {
      const table = tableFromIPC(readFileSync(pathOf('flights-200k.arrow')));
      const [delays, times] = [table.getChild('delay'), table.getChild('time')];
      const hours = Array.from(times, Math.floor);
      const expected = expectedRows(
        [...delays].map((delay, i) => [hours[i], delay]),
        ([hour]) => hour,
        ([, delay]) => delay,
      );
      assert.deepEqual(foundRows(column(delays), column(times).bucket(1)), expected);
      assert.deepEqual(foundRows(column(table, 'delay'), hours), expected);
    });
  }

  it('DuckDB: rows and columns of JavaScript values, and not its own classes', async () => {
    const instance = await DuckDBInstance.create(':memory:', { threads: '1' });
    const connection = await instance.connect();
    await connection.run(
      `CREATE TABLE weather AS SELECT date, nullif(wind, 2)::DECIMAL(4, 1) AS wind, weather = 'rain' AS rains
       FROM read_csv($file)`,
      { file: pathOf('seattle-weather.csv') },
    );
    const reader = await connection.runAndReadAll('FROM weather');
    const expected = await connection.runAndReadAll(
      `SELECT time_bucket(INTERVAL 7 DAY, date) AS key, count(wind) FILTER (rains)::INTEGER AS count,
       coalesce(max(wind::DOUBLE) FILTER (rains), 'NaN') AS maximum FROM weather GROUP BY key ORDER BY key`,
    );
    const [rows, columns] = [reader.getRowObjectsJS(), reader.getColumnsObjectJS()];
    for (const get of [(name) => column(rows, name), (name) => column(columns[name])]) {
      const weeks = get('date').bucket('7d', { origin: new Date('2000-01-03') });
      const summary = get('wind')
        .byKey(weeks)
        .summary(['count', 'maximum'], { where: get('rains') });
      assert.deepEqual(summary.toRows(), expected.getRowObjectsJS());
    }
    assertRefused(() => column(reader.getRowObjects(), 'wind'), TypeError, 'row 0 .*DuckDBDecimalValue');
    const chunk = await (await connection.run('SELECT 1::TINYINT')).fetchChunk();
    assertRefused(() => column(chunk.getColumnVector(0)), TypeError, 'DuckDBTinyIntVector');
    connection.closeSync();
    instance.closeSync();
  });
});
