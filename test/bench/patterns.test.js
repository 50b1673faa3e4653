import assert from 'node:assert/strict';
import { KIND_NAMES, makeInput, PATTERNS, REALISTIC_PATTERNS } from '../../out/bench/patterns.js';

describe('input patterns', () => {
  it('depend on the seed alone', () => {
    for (const pattern of [...PATTERNS, ...REALISTIC_PATTERNS]) {
      assert.deepEqual(makeInput('Int', pattern, 100, 1), makeInput('Int', pattern, 100, 1));
      assert.notDeepEqual(makeInput('Int', pattern, 100, 1), makeInput('Int', pattern, 100, 2));
    }
  });

  it('keep their order in every kind', () => {
    for (const kind of KIND_NAMES) {
      const sorted = makeInput(kind, 'sorted', 1001);
      assert.ok(sorted[0] < sorted[1000]);
      assert.deepEqual(sorted.toSorted(), sorted);
      assert.deepEqual(makeInput(kind, 'reversed', 1001).reverse(), sorted);
      assert.deepEqual(makeInput(kind, 'organ-pipe', 1001).sort(), sorted);
      assert.deepEqual(makeInput(kind, 'quickselect-killer', 1001).sort(), sorted);
    }
  });

  it('give the same few hundred whole latencies in every wide kind', () => {
    const latencies = makeInput('Float64', 'latencies', 1e5);
    assert.ok(new Set(latencies).size > 200 && new Set(latencies).size < 600);
    for (const kind of ['Int', 'Int32', 'Uint64', 'Float32'])
      assert.deepEqual(Float64Array.from(makeInput(kind, 'latencies', 1e5), Number), latencies);
  });

  it('span the range of the kind', () => {
    for (const [kind, limit] of Object.entries({ Int32: 2 ** 31, Int: 2 ** 53, Int64: 2 ** 63 })) {
      const keys = makeInput(kind, 'random', 10_000).sort();
      for (const end of [-Number(keys[0]), Number(keys.at(-1))])
        assert.ok(0.99 * limit < end && end <= limit);
    }
  });
});
