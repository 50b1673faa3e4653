import assert from 'node:assert/strict';
import { answerShard, column, quantilesOfShards, quantilesOfShardsByKey } from 'unboxed-vector';
import { arrowTimes } from '../support/arrow.js';
import { altered, MAGIC, TYPE, wordsOf } from './format.js';

const UNITS = ['ns', 'us', 'ms', 's'];
const OTHER_UNIT = { name: 'Error', message: /the reply of shards\[\d\] has another time unit/ };

const shardOf = (source) => (request) => answerShard(request, source);
const inOneGroup = (source) => column(source).byKey(new Uint8Array(source.length));

const SEARCHES = {
  unkeyed: async (sources) => (await quantilesOfShards(sources.map(shardOf), [0.5]))[0],
  keyed: async (sources) =>
    (await quantilesOfShardsByKey(sources.map(inOneGroup).map(shardOf), [0.5])).quantiles[0].head(),
};

for (const [name, medianOf] of Object.entries(SEARCHES)) {
  describe(`the time units of ${name} shards`, () => {
    it('must agree', async () => {
      for (const first of UNITS) {
        for (const second of UNITS) {
          const median = medianOf([arrowTimes(first, [1n, 9n]), arrowTimes(second, [4n])]);
          if (first === second) assert.equal(await median, 4);
          else await assert.rejects(median, OTHER_UNIT);
        }
      }
    });

    it('must be on all shards or on none', async () => {
      await assert.rejects(medianOf([arrowTimes('us', [1n]), BigInt64Array.of(2n)]), OTHER_UNIT);
      await assert.rejects(medianOf([[2], [new Date(1)]]), OTHER_UNIT);
    });

    it('are not asked of a shard that has no elements', async () => {
      const sources = [arrowTimes('s', []), [null], arrowTimes('ns', [7n]), new BigInt64Array(0)];
      assert.equal(await medianOf(sources), 7);
    });
  });
}

describe('the time unit of a shard', () => {
  it('must not change between rounds', async () => {
    const stored = Array.from({ length: 3000 }, (_, i) => BigInt(i));
    const units = ['ms', 'us'].values();
    const shard = (request) => answerShard(request, arrowTimes(units.next().value, stored));
    await assert.rejects(quantilesOfShards([shard], [0.5], { memory: 1 }), OTHER_UNIT);
  });

  it('must be known, come with a type, and suit the version', async () => {
    const INT64 = 8n;
    for (const lie of [
      (reply) => altered(reply, TYPE, INT64 + 256n * 6n),
      (reply) => altered(reply, TYPE, 256n),
      (reply) => altered(reply, TYPE, INT64),
      (reply) => altered(reply, MAGIC, wordsOf(reply)[MAGIC] - (2n << 32n)),
    ]) {
      const shard = async (request) => lie(await answerShard(request, arrowTimes('ns', [1n])));
      await assert.rejects(quantilesOfShards([shard], [0.5]), { name: 'Error', message: /is damaged/ });
    }
  });
});
