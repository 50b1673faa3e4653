import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import {
  answerShard,
  column,
  Float64Vector,
  Int64Vector,
  IntVector,
  quantilesOfShards,
} from 'unboxed-vector';
import { PATTERNS, storageOf, vectorOf } from '../support/inputs.js';
import { itForEach, KIND, NUMERIC_KINDS } from '../support/kinds.js';
import { forAllAsync } from '../support/property.js';
import { chunksOfRows, METHODS, method, probabilities, rowsOf } from '../support/quantiles.js';
import { imaginaryShard, repeated } from './format.js';

const PS = [0, 0.01, 0.5, 0.9, 0.999, 1];

const local = (source) => (request) => answerShard(request, source);
const long = () => storageOf(KIND.Float64, 'random', 200_000);

describe('quantilesOfShards', () => {
  itForEach(NUMERIC_KINDS, 'equals quantiles of the shards joined', (kind) =>
    forAllAsync(
      rowsOf(kind),
      probabilities,
      method,
      fc.constantFrom('omit', 'propagate'),
      async (rows, ps, method, nan) => {
        const chunks = chunksOfRows(kind, rows);
        const found = await quantilesOfShards(chunks.map(local), ps, { method, nan });
        assert.deepEqual(found, column(chunks).quantiles(ps, { method, nan }));
      },
    ),
  );

  itForEach(
    [KIND.Uint16, KIND.Float32, KIND.Int64],
    'does so for shards of any sizes, in any memory',
    async (kind) => {
      for (const pattern of PATTERNS) {
        const v = vectorOf(kind, pattern, 150_001);
        const sources = [
          v.take(1),
          [],
          () => [v.sliceN(1, 999)],
          v.sliceN(1000, 140_000),
          () => [],
          v.drop(141_000),
        ];
        for (const memory of [1, 300_000, undefined]) {
          const found = await quantilesOfShards(sources.map(local), PS, { memory, nan: 'omit' });
          assert.deepEqual(found, v.quantiles(PS, { nan: 'omit' }), `${pattern} in ${memory} bytes`);
        }
      }
    },
  );

  it('weighs each shard by its size, and takes none at all', async () => {
    const parts = [[1, 2, 3, 4, 5], [], [100], [200]].map((xs) => IntVector.from(xs));
    assert.deepEqual(await quantilesOfShards(parts.map(local), [0.5]), [4]);
    assert.deepEqual(await quantilesOfShards([], [0.5]), [NaN]);
  });

  it('takes two rounds for 100 shards of different ranges, and reports its progress', async () => {
    const v = vectorOf(KIND.Float64, 'sorted', 1e6);
    const reports = [];
    const shards = Array.from({ length: 100 }, (_, i) => local(v.sliceN(1e4 * i, 1e4)));
    assert.deepEqual(
      await quantilesOfShards(shards, PS, { onProgress: (report) => reports.push(report) }),
      v.quantiles(PS),
    );
    assert.deepEqual(
      reports,
      [1, 2].flatMap((pass) => shards.map((_, i) => ({ pass, count: 1e4 * (i + 1) }))),
    );
  });

  it('counts to 2^53 - 1, and no further', async () => {
    const values = [-(2n ** 60n), -5n, 0n, 1n, 77n, 2n ** 40n, 2n ** 40n + 3n];
    const times = [2n ** 32n + 1n, 2n ** 50n, 3n, 1n, 2n ** 52n, 2n ** 33n];
    times.push(2n ** 53n - 1n - times.reduce((sum, count) => sum + count));
    const shards = values.map((x, i) => imaginaryShard(repeated([x], times[i])));
    const ps = [...PS, 1e-7, 0.125, 0.1250005, 0.6250005, 0.625001];
    for (const method of METHODS) {
      const expected = Int64Vector.from(values).quantiles(ps, { method, counts: Int64Vector.from(times) });
      assert.deepEqual(await quantilesOfShards(shards, ps, { method, memory: 1e5 }), expected, method);
    }
    const tooMany = quantilesOfShards([...shards, imaginaryShard(repeated([1n], 1n))], PS);
    await assert.rejects(tooMany, { name: 'Error', message: /past 2\^53 - 1/ });
  });

  it('gets the same reply from a retry, and takes messages at any alignment', async () => {
    const data = long();
    const misaligned = (bytes) => Buffer.concat([Buffer.of(0), bytes]).subarray(1);
    const shard = async (request) => {
      const reply = await answerShard(misaligned(request), data);
      assert.deepEqual(await answerShard(request, data), reply);
      return misaligned(reply);
    };
    assert.deepEqual(await quantilesOfShards([shard], PS), column(data).quantiles(PS));
  });

  it('rejects shards that change, differ in type or are no shards', async () => {
    const rounds = [long(), long().with(9, 0.5)];
    for (const [shards, name, message] of [
      [[local([]), local(() => [rounds.shift()])], 'Error', /shards\[1\] .*changed between passes/],
      [[local(long()), local(IntVector.of(1))], 'Error', /another type of element/],
      [[async () => 'text'], 'TypeError', /the reply of shards\[0\] must be a Uint8Array/],
      [[local([{}])], 'TypeError', /answerShard: source\[0\] must be a vector/],
      [[local(Buffer.alloc(8))], 'TypeError', /source is raw bytes.*chunksOf/],
      [[local([]), long()], 'TypeError', /shards\[1\] must be a function/],
      [local([]), 'TypeError', /shards must be an array/],
      [new Array(2 ** 32 - 1), 'RangeError', /number of shards must be at most 1048576/],
    ]) {
      await assert.rejects(quantilesOfShards(shards, PS), { name, message });
    }
  });

  for (const cause of ['a shard fails', 'it is aborted']) {
    it(`stops all the other shards if ${cause}`, async () => {
      const [error, controller] = [new Error('gone'), new AbortController()];
      const state = { open: 0, signal: undefined };
      async function* endless() {
        state.open++;
        try {
          for (;;) yield Float64Vector.of(1);
        } finally {
          state.open--;
        }
      }
      const stalled = (_, { signal }) => new Promise(() => (state.signal = signal));
      const failing = async () => {
        while (state.open < 2) await setImmediate();
        if (cause === 'a shard fails') throw error;
        controller.abort(error);
      };
      const shards = [local(endless), stalled, local(endless), failing];
      await assert.rejects(quantilesOfShards(shards, PS, { signal: controller.signal }), error);
      assert.deepEqual([state.open, state.signal.reason], [0, error]);
    });
  }
});
