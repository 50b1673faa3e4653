/** A rolling `mad` of values whose median keeps crossing a gap, so that the nearest half jumps. */
import assert from 'node:assert/strict';
import { Float64Vector, Int64Vector } from 'unboxed-vector';

const noise = (i) => ((i * 7919) % 10_007) / 10_007;
const PATTERNS = {
  'two distant clusters': (i) => (i & 1) * 1e6 + noise(i),
  'two near clusters': (i) => (i & 1) * 1.1 + noise(i),
  'three clusters': (i) => [0, 9, 9, 0, 4][i % 5] * 100 + noise(i),
  'two values': (i) => i & 1,
  'two diverging trends': (i) => (i & 1 ? i : -i),
};

describe('a rolling mad', () => {
  for (const [name, valueAt] of Object.entries(PATTERNS)) {
    it(`of ${name} is that of each window`, () => {
      const doubles = Float64Vector.generate(30_000, valueAt);
      const wide = Int64Vector.from(doubles, (x) => 2n ** 60n + BigInt(Math.round(x * 1000)));
      for (const values of [doubles, wide]) {
        for (const size of [21, 300, 301, 6001]) {
          const mads = values.rolling(size).mad();
          for (let end = size; end <= values.length; end += 97) {
            assert.equal(
              mads.read(end - 1),
              values
                .take(end)
                .drop(end - size)
                .mad(),
              `${size} to ${end}`,
            );
          }
        }
      }
    });
  }
});
