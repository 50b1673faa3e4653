import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { column } from 'unboxed-vector';
import { PS, withFiles } from '../../out/examples/shards/files.js';

/** Runs an example, and resolves to the fields of each line that it prints and to its standard error. */
export async function runExample(name, paths) {
  const script = fileURLToPath(new URL(`../../out/examples/shards/${name}.js`, import.meta.url));
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [script, ...paths]);
  return { rows: fieldsOf(stdout, '\t'), stderr };
}

const fieldsOf = (text, separator) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split(separator));

/** Runs an example on files of so many doubles, and checks what it prints. Resolves to its standard error. */
export function checkExample(name, counts) {
  return withFiles(counts, async (paths) => {
    const { rows, stderr } = await runExample(name, paths);
    const all = column(paths.map((path) => new Float64Array(new Uint8Array(readFileSync(path)).buffer)));
    assert.deepEqual(
      rows.map((row) => Number(row[1])),
      all.quantiles(PS),
    );
    return stderr;
  });
}

/** The same for logs of so many lines, which are searched by endpoint. */
export function checkKeyedExample(name, counts) {
  const check = async (paths) => {
    const { rows, stderr } = await runExample(name, paths);
    const lines = fieldsOf(paths.map((path) => readFileSync(path, 'utf8')).join(''), ' ');
    const groups = column(lines, 1).byKey(lines.map(([endpoint]) => endpoint));
    const columns = [groups.count(), ...groups.quantiles(PS)];
    assert.deepEqual(
      rows,
      groups.keys.map((key, i) => [key, ...columns.map((each) => `${each.read(i)}`)]),
    );
    return stderr;
  };
  return withFiles(counts, check, 'log');
}
