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

/** Asserts that the rows fall in groups with these keys, and that each row's group has the row's own key. */
function assertGrouped(source, keys, distinct) {
  const groups = Float64Vector.replicate(N, 0).byKey(source);
  assert.deepEqual(groups.keys, distinct);
  assert.equal(
    groups.ids.toArray().findIndex((id, i) => !Object.is(groups.keys[id], keys[i])),
    -1,
  );
}

describe('byKey of integers', () => {
  it('takes them as floats too, and notices a late one that is no integer of 32 bits', () => {
    const lates = [7, -0, 2 ** 31 - 1, -(2 ** 31), 2 ** 31, 2 ** 32 + 7, 2 ** 53, 0.5, 1e-40, -Infinity, NaN];
    for (const Floats of [Float32Array, Float64Array]) {
      for (const late of lates) {
        for (const count of [100, 20_000]) {
          const values = Floats.from({ length: N }, (_, i) =>
            i === N - 9 ? late : ((i * 7919) % count) - 50,
          );
          const validity = new Uint8Array(N / 8).fill(255);
          // What lies under a null is of no account.
          [validity[300], values[8 * 300]] = [254, 0.25];
          const keys = Array.from(values, (key, i) => (i === 8 * 300 ? null : key + 0));
          const numbers = Float64Array.from(new Set(keys.filter((key) => key !== null))).sort();
          assertGrouped(column({ values, validity }), keys, [...numbers, null]);
        }
      }
    }
  });

  for (const [name, keyAt] of Object.entries(ORDERS)) {
    it(`numbers keys ${name}, at the limit of each width of id`, () => {
      for (const count of [255, 256, 257, 65_536, 65_537]) {
        const values = Int32Array.from({ length: N }, (_, i) => keyAt(i, count));
        for (const nullByte of [-1, 3, N / 8 - 2]) {
          const validity = new Uint8Array(N / 8).fill(255);
          validity[nullByte] = 0;
          const keys = Array.from(values, (key, i) => (i >> 3 === nullByte ? null : key));
          const numbers = Int32Array.from(new Set(keys.filter((key) => key !== null))).sort();
          assertGrouped(column({ values, validity }), keys, [...numbers, ...(nullByte < 0 ? [] : [null])]);
        }
      }
    });
  }
});
