import assert from 'node:assert/strict';
import { Float64MVector } from 'unboxed-vector';
import { makeInput } from '../../out/bench/patterns.js';
import { sharedVector, sortRows } from '../../out/examples/piscina/pool.js';
import { SEED } from '../support/seed.js';

describe('example: piscina', () => {
  it('shows the main thread what the workers wrote', async () => {
    const input = makeInput('Float64', 'random', 2503, SEED);
    const table = sharedVector(input.length).copyFrom(Float64MVector.wrap(input));
    const rows = [0, 1001, 2002].map((start) => input.slice(start, start + 1001).sort());
    assert.deepEqual(
      await sortRows(table, 1001),
      rows.map((row) => row[row.length >>> 1]),
    );
    assert.deepEqual(
      table.toArray(),
      rows.flatMap((row) => [...row]),
    );
  });

  it('refuses memory that is not shared', () =>
    assert.rejects(sortRows(Float64MVector.of(2, 1), 2), /shared memory/));
});
