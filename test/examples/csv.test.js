import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SCRIPT = fileURLToPath(new URL('../../out/examples/csv.js', import.meta.url));

function summarise(text) {
  const folder = mkdtempSync(join(tmpdir(), 'csv-'));
  try {
    writeFileSync(join(folder, 'in.csv'), text);
    return execFileSync(process.execPath, [SCRIPT, 'in.csv', 'ms', 'route'], {
      cwd: folder,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

describe('example: a CSV file', () => {
  it('prints the same table however the file was saved', () => {
    const table =
      'route  count  minimum  median  p95  maximum\n/a         2      120     140  158      160\n';
    assert.equal(summarise('route,ms\n/a,120\n/a,\n/a,160\n'), table);
    assert.equal(summarise('\uFEFFroute, ms\r\n\r\n/a ,"120"\r\n/a, \r\n/a,1.6E2\r\n,\r\n'), table);
  });

  it('names a cell that is no number, and a column that is missing', () => {
    assert.throws(() => summarise('route,ms\n/a,1\n/a,"1,5"\n'), /row 1 of the field "ms" must be .*"1,5"/);
    assert.throws(
      () => summarise('route;ms\n/a;1\n'),
      /must name the column route between commas, but names \["route;ms"\]/,
    );
  });
});
