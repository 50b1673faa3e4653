/** Integer keys whose range grows as they are read, so that ids must be written again. */
import assert from 'node:assert/strict';
import { column, Float64Vector } from 'unboxed-vector';

const N = 150_000;
const ORDERS = {
  rising: (i, count) => Math.floor((i * count) / N),
  falling: (i, count) => -Math.floor((i * count) / N),
  shuffled: (i, count) => 1 + ((i * 7919) % count),
  'with a late least key': (i, count) => (i === N - 1 ? -5 : i % (count - 1)),
  'with a late distant key': (i, count) => (i === N - 1 ? 2e9 : i % (count - 1)),
};

describe('byKey of integers', () => {
  for (const [name, keyAt] of Object.entries(ORDERS)) {
    it(`numbers keys ${name}, at the limit of each width of id`, () => {
      for (const count of [255, 256, 257, 65_536, 65_537]) {
        const values = Int32Array.from({ length: N }, (_, i) => keyAt(i, count));
        for (const nullByte of [-1, 3, N / 8 - 2]) {
          const validity = new Uint8Array(N / 8).fill(255);
          validity[nullByte] = 0;
          const keys = Array.from(values, (key, i) => (i >> 3 === nullByte ? null : key));
          const numbers = Int32Array.from(new Set(keys.filter((key) => key !== null))).sort();
          const groups = Float64Vector.replicate(N, 0).byKey(column({ values, validity }));
          assert.deepEqual(groups.keys, [...numbers, ...(nullByte < 0 ? [] : [null])]);
          assert.equal(
            groups.ids.toArray().findIndex((id, i) => groups.keys[id] !== keys[i]),
            -1,
          );
        }
      }
    });
  }
});
