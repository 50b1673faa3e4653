import assert from 'node:assert/strict';
import { answerShard, quantilesOfShards, quantilesOfShardsByKey } from 'unboxed-vector';
import { RECORDINGS as KEYED_NUMBERS } from '../fixtures/keyed-shard-messages.js';
import { RECORDINGS as UNKEYED_NUMBERS } from '../fixtures/shard-messages.js';
import { KEYED as KEYED_TIMES, UNKEYED as UNKEYED_TIMES } from '../fixtures/timed-shard-messages.js';
import { altered, BODY, CALL, MAGIC, ROUND, recordedIn, seal, wordsOf } from './format.js';

/** A shard may draw any sample, and send the keys of a bracket in any order. This leaves the rest, up to order. */
function fixedPartOf(reply, isKeyed) {
  const words = wordsOf(reply);
  const end = BODY + (isKeyed ? 4 : 3);
  // A keyed recording has keys of 32 bits, two to a word.
  const Units = isKeyed ? Uint32Array : BigUint64Array;
  const rest = words[ROUND] === 1n ? [] : new Units(reply.slice(8 * end, -8).buffer).sort();
  return [words[MAGIC], ...words.slice(CALL, end), ...rest];
}

for (const [version, recordings, isKeyed] of [
  [1, UNKEYED_NUMBERS, false],
  [2, KEYED_NUMBERS, true],
  [3, UNKEYED_TIMES, false],
  [4, KEYED_TIMES, true],
]) {
  describe(`recorded messages of version ${version}`, () => {
    for (const [name, { data, ps, memory }] of Object.entries(recordings)) {
      const exchanges = recordedIn(version, name);

      it(`are still answered as recorded: ${name}`, async () => {
        for (const [request, reply] of exchanges) {
          assert.deepEqual(seal(wordsOf(request)), request);
          assert.deepEqual([request[4], reply[4]], [isKeyed ? 2 : 1, version]);
          assert.deepEqual(
            fixedPartOf(await answerShard(request, data), isKeyed),
            fixedPartOf(reply, isKeyed),
          );
        }
      });

      it(`still begin a search: ${name}`, async () => {
        const shard = async (request) => {
          const words = wordsOf(request);
          assert.equal(words[MAGIC], wordsOf(exchanges[0][0])[MAGIC]);
          return words[ROUND] > 1n ? answerShard(request, data) : altered(exchanges[0][1], CALL, words[CALL]);
        };
        const search = isKeyed ? quantilesOfShardsByKey : quantilesOfShards;
        const found = await search([shard], ps, { memory, nan: 'omit' });
        assert.deepEqual(isKeyed ? found.quantiles : found, data.quantiles(ps, { nan: 'omit' }));
        if (isKeyed) assert.deepEqual(found.keys, data.keys);
      });
    }
  });
}
