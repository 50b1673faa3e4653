/** Inputs long enough for circuits, tiles and threads. */
import assert from 'node:assert/strict';
import { column, Float64Vector, runtimeInfo, setThreads } from 'unboxed-vector';
import { addon, itOnAddon } from '../support/addon.js';
import { PATTERNS, randomBelow, randomWords, vectorOf } from '../support/inputs.js';
import { inChild } from '../support/isolate.js';
import { KIND } from '../support/kinds.js';
import { assertAgrees } from './model.js';

const STATISTICS = [['median'], ['quantile', 0.97], ['mad'], ['minimum'], ['mean'], ['variance']];

/** Digests of each statistic of each kind of cut, for each number of threads. */
async function digests({ load, setThreads }, threadCounts) {
  const { createHash } = await import('node:crypto');
  const { KIND } = await load('support/kinds.js');
  const { vectorOf } = await load('support/inputs.js');
  const n = 270_000;
  const v = vectorOf(KIND.Float64, 'random', n);
  const times = KIND.Int32.Vector.generate(n, (i) => i - (i % 7 ? 0 : 1));
  return threadCounts.map((threads) => {
    setThreads(threads);
    const cuts = [
      v.rows(10),
      v.byKey(vectorOf(KIND.Int32, 'zipf', n)),
      v.byKey(vectorOf(KIND.Int8, 'few-distinct', n)),
    ];
    return [...cuts, v.rolling(6), v.rolling(999), v.rollingBy(times, 50)].map((parts) =>
      [parts.quantile(0.3), parts.mean(), parts.variance(), parts.maximum(), parts.minIndex()].map(
        (results) =>
          createHash('sha1')
            .update(JSON.stringify(results.take(20)))
            .update(results.drop(1000).toTypedArray())
            .digest('hex'),
      ),
    );
  });
}

describe('long parts', () => {
  it('have the extremes of the values left between gaps, infinities included', () => {
    const random = randomWords();
    const draw = (gapsIn100) => {
      if (randomBelow(random, 100) < gapsIn100) return Number.NaN;
      return [Infinity, -Infinity][randomBelow(random, 2000)] ?? randomBelow(random, 1e6) - 5e5;
    };
    for (const gapsIn100 of [1, 50, 99]) {
      const v = Float64Vector.generate(30_000, () => draw(gapsIn100));
      for (const size of [2, 9, 101, 3001]) {
        const minCount = randomBelow(random, Math.ceil(size * (1 - gapsIn100 / 100)) + 1);
        for (const name of ['minimum', 'maximum']) {
          const found = v.rolling(size, { minCount })[name]({ nan: 'omit' });
          for (let end = size; end <= v.length; end += 1 + randomBelow(random, 100)) {
            const left = v.sliceN(end - size, size).filter((x) => !Number.isNaN(x));
            const expected = left.length < Math.max(minCount, 1) ? Number.NaN : left[name]();
            assert.equal(found.read(end - 1), expected, `the ${name} of ${size} before ${end}`);
          }
        }
      }
    }
  });

  for (const pattern of PATTERNS) {
    it(`of a ${pattern} series agree with the vector's methods`, () => {
      const random = randomWords();
      const v = vectorOf(KIND.Float64, pattern, 60_000);
      for (const size of [2, 3, 5, 7, 24, 100, 250, 1500, 20_000]) {
        for (const [name, ...args] of STATISTICS) {
          const [windows, rows] = [v.rolling(size), v.take(v.length - (v.length % size)).rows(size)].map(
            (parts) => parts[name](...args),
          );
          for (let draw = 0; draw < 10; draw++) {
            const start = randomBelow(random, v.length - size + 1);
            const row = Math.floor(start / size);
            for (const [actual, first] of [
              [windows.read(start + size - 1), start],
              [rows.read(row), row * size],
            ]) {
              const part = v.sliceN(first, size);
              assertAgrees(actual, part[name](...args), part, name, `${size} from ${first}`);
            }
          }
        }
      }
    });
  }

  for (const count of [3, 255, 256, 257, 66_000]) {
    it(`of ${count} keys, and null, agree with the vector's methods`, () => {
      const random = randomWords();
      const n = 90_000;
      const keys = Array.from({ length: n }, (_, i) =>
        i % 50 === 7 ? null : (i < 2 * count ? i >> 1 : randomBelow(random, count)) - 100,
      );
      const ints = column({
        values: Int32Array.from(keys),
        validity: Uint8Array.from({ length: n / 8 }, (_, byte) =>
          keys.slice(8 * byte, 8 * byte + 8).reduce((bits, key, bit) => bits | ((key !== null) << bit), 0),
        ),
      });
      const halves = Uint8Array.from(keys, (_, i) => i % 2);
      const { ids, keys: found } = ints.byKey(ints);
      assert.ok(keys.every((key, i) => found[ids.read(i)] === key));
      const pairs = ints.byKey(ints, halves);
      assert.ok(keys.every((key, i) => `${pairs.keys[pairs.ids.read(i)]}` === `${[key, i % 2]}`));

      for (const pattern of PATTERNS) {
        const v = vectorOf(KIND.Float64, pattern, n);
        const id = randomBelow(random, found.length);
        const quantiles = v.byKey(ints).quantiles([0.99, 0.5]);
        const expected = v.filter((_, i) => keys[i] === found[id]).quantiles([0.99, 0.5]);
        assert.deepEqual(
          quantiles.map((each) => each.read(id)),
          [...expected],
          pattern,
        );
      }
    });
  }

  it('depend neither on the instruction set nor on the number of threads', async () => {
    const runs = addon
      .instructionSets()
      .map((simd, i) => inChild(digests, { args: [i === 0 ? [1, 2, 5] : [2]], env: { UNBOXED_SIMD: simd } }));
    const [first, ...others] = (await Promise.all(runs)).flat();
    for (const other of others) assert.deepEqual(other, first);
  });

  itOnAddon('that slide need no more scratch for a longer series', () => {
    const { threads } = runtimeInfo();
    setThreads(1);
    const scratchOf = (n, name) => {
      const windows = Float64Vector.generate(n, Math.sin).rolling(1001);
      const before = addon.scratchBytes();
      windows[name]();
      return addon.scratchBytes() - before;
    };
    const pairs = ['median', 'variance', 'maximum'].map((name) => [
      scratchOf(1e5, name),
      scratchOf(1e6, name),
    ]);
    setThreads(threads);
    for (const [short, long] of pairs) assert.ok(short > 0 && long <= 1.5 * short, `${short}, then ${long}`);
  });
});
