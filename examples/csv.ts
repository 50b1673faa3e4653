/** Percentiles of one column of a CSV file for each value of another: `node csv.js FILE VALUES KEYS`. */
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { column } from 'unboxed-vector';

const [file, values, keys] = process.argv.slice(2);
const rows = parse<Record<string, string>>(readFileSync(file), {
  columns: true,
  bom: true,
  trim: true,
  skip_empty_lines: true,
  skip_records_with_empty_values: true,
});
if (rows.length === 0 || !(keys in rows[0]))
  throw new RangeError(`${file} has no rows with a column ${keys}`);

// The cells are text. `column` reads the numbers among them, and leaves the blank ones out.
const groups = column(rows, values).byKey(rows.map((row) => row[keys]));
console.log(groups.summary(['count', 'minimum', 'median', 'p95', 'maximum'], { keys: [keys] }));
