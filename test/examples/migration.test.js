import assert from 'node:assert/strict';
import { makeInput, PATTERNS } from '../../out/bench/patterns.js';
import { migrations } from '../../out/examples/migration.js';
import { SEED } from '../support/seed.js';

describe('example: migration', () => {
  it('gives equal answers before and after', () => {
    for (const pattern of PATTERNS) {
      for (const n of [4, 5, 1000, 5001]) {
        // With whole numbers and quartiles no library has to round.
        const pairs = Object.entries(migrations([...makeInput('Int16', pattern, n, SEED)]));
        assert.ok(pairs.length > 0);
        for (const [name, [before, after]] of pairs)
          assert.deepEqual(after, before, `${name}, ${pattern}, ${n}`);
      }
    }
  });
});
