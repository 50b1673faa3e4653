/** Percentiles of one column of a CSV file for each value of another: `node csv.js FILE VALUES KEYS`. */
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { column } from 'unboxed-vector';

function printSummary(file: string, values: string, keys: string): void {
  const rows = parse<Record<string, string>>(readFileSync(file), {
    columns: true,
    bom: true,
    trim: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
  });
  if (rows.length === 0) throw new RangeError('there are no rows');
  if (!(keys in rows[0])) {
    const found = JSON.stringify(Object.keys(rows[0]));
    throw new RangeError(`the first line must name the column ${keys} between commas, but names ${found}`);
  }

  // The cells are text. `column` reads the numbers among them, and leaves the blank ones out. Keys are compared
  // exactly, so the two ways to encode an accent are first made one.
  const groups = column(rows, values).byKey(rows.map((row) => row[keys].normalize()));
  console.log(groups.summary(['count', 'minimum', 'median', 'p95', 'maximum'], { keys: [keys] }));
}

const [file, values, keys] = process.argv.slice(2);
try {
  printSummary(file, values, keys);
} catch (error) {
  console.error(`${file}: ${(error as Error).message}`);
  process.exitCode = 1;
}
