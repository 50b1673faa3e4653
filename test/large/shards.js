/** Searches over more data than memory would hold. */
import assert from 'node:assert/strict';
import { quantilesOfShards, quantilesOfShardsByKey } from 'unboxed-vector';
import { imaginaryKeyedShard, imaginaryShard, progression, ROUND, wordsOf } from '../shards/format.js';
import { inChild } from '../support/isolate.js';

const MB = 2 ** 20;

async function searchBillion({ quantilesOfChunks, assert }, isSorted) {
  const [n, ps] = [1e9, [0.1, 0.25, 0.5, 0.75, 0.9]];
  const chunk = new Float64Array(1e6);
  const fill = (start) => {
    for (let i = 0; i < chunk.length; i++) {
      const mixed = Math.imul((start + i) ^ ((start + i) >>> 15), 0x2c1b3c6d);
      chunk[i] = isSorted ? (start + i) / 7 : Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39) / 7;
    }
    return chunk;
  };
  const below = ps.map(() => 0);
  let passes = 0;
  function* open() {
    passes++;
    for (let start = 0; start < n; start += chunk.length) yield fill(start);
  }
  const found = await quantilesOfChunks(open, ps, { method: 'lower' });
  const outcome = { passes, resident: 1024 * process.resourceUsage().maxRSS };
  const countBelow = (x) => {
    let count = 0;
    for (let i = 0; i < chunk.length; i++) count += chunk[i] < x;
    return count;
  };
  for (const _ of open()) for (const [i, x] of found.entries()) below[i] += countBelow(x);
  // No two values are equal.
  assert.deepEqual(
    below,
    ps.map((p) => Math.floor((n - 1) * p)),
  );
  return outcome;
}

describe('[large] five quantiles of a billion doubles', () => {
  for (const order of ['random', 'sorted']) {
    it(`take two passes and under 250 MB, in ${order} order`, async () => {
      const { passes, resident } = await inChild(searchBillion, { args: [order === 'sorted'], timeout: 0 });
      assert.equal(passes, 2);
      assert.ok(resident < 250e6, `${resident / MB} MB`);
    });
  }
});

describe('[large] five quantiles of 1e12 elements on 1,000 shards', () => {
  it('take three rounds, and under 250 MB of replies', async () => {
    const [count, each, step] = [1000n, 10n ** 9n, 1_000_003n];
    const ps = [0.5, 0.9, 0.95, 0.99, 0.999];
    const bytes = [];
    const shards = Array.from({ length: Number(count) }, (_, i) => async (request) => {
      const reply = await imaginaryShard(progression(BigInt(i) * step, count * step, each))(request);
      const round = Number(wordsOf(request)[ROUND]);
      bytes[round - 1] = (bytes[round - 1] ?? 0) + reply.length;
      return reply;
    });
    const expected = ps.map((p) => Number(BigInt(Math.floor((1e12 - 1) * p)) * step));
    assert.deepEqual(await quantilesOfShards(shards, ps, { method: 'lower' }), expected);
    console.log(`      MB of replies in each round: ${bytes.map((n) => (n / 1e6).toFixed(1)).join(', ')}`);
    assert.equal(bytes.length, 3);
    assert.ok(bytes.reduce((sum, n) => sum + n) < 250e6);
  });
});

describe('[large] three quantiles for each of 1,000 keys, of a billion rows', () => {
  it('take at most three passes, and under 300 MB', async () => {
    const task = async ({ load }) => {
      const { run, check } = (await load('../out/bench/suites/keyed-shards.js')).billionRows();
      return { isRight: check(await run()), resident: 1024 * process.resourceUsage().maxRSS };
    };
    const { isRight, resident } = await inChild(task, { timeout: 0 });
    console.log(`      resident: ${(resident / 1e6).toFixed(0)} MB`);
    assert.ok(isRight);
    assert.ok(resident < 300e6);
  });
});

describe('[large] three quantiles for each of 100 keys of 1e8 elements', () => {
  for (const [memory, mostRounds] of [
    [64 * MB, 8],
    [1024 * MB, 4],
  ]) {
    it(`take ${mostRounds} rounds in a hundredth of ${memory / MB} MiB`, async () => {
      const [step, ps] = [1_000_003, [0.5, 0.95, 0.99]];
      const dataOf = (i) => progression(BigInt(i), BigInt(step), 10n ** 8n);
      const groups = Array.from({ length: 100 }, (_, i) => [`/endpoint/${10_000 + i}`, dataOf(i)]);
      let rounds = 0;
      const { quantiles } = await quantilesOfShardsByKey(
        [imaginaryKeyedShard(Object.fromEntries(groups))],
        ps,
        {
          method: 'lower',
          // A search sets this much aside for its buffers, whatever the number of keys.
          memory: Math.round(memory / 100) + 125_000,
          onProgress: () => rounds++,
        },
      );
      assert.deepEqual(
        quantiles.map((v) => v.toArray()),
        ps.map((p) => groups.map((_, i) => i + Math.floor((1e8 - 1) * p) * step)),
      );
      assert.ok(rounds <= mostRounds, `${rounds} rounds`);
    });
  }
});
