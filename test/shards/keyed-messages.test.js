import assert from 'node:assert/strict';
import fc from 'fast-check';
import { answerShard, quantilesOfShardsByKey } from 'unboxed-vector';
import { RECORDINGS } from '../fixtures/keyed-shard-messages.js';
import { addon, IS_WASM } from '../support/addon.js';
import { forAllAsync } from '../support/property.js';
import {
  altered,
  BODY,
  imaginaryKeyedShard,
  MAGIC,
  progression,
  ROUND,
  recordedIn,
  wordsOf,
} from './format.js';

const { data, ps, memory } = RECORDINGS.scanned;
const recorded = recordedIn(2, 'scanned');

/** A search whose replies of one round pass through `change`. */
function searchThrough(change, round = 1n) {
  const shard = async (request) => {
    const reply = await answerShard(request, data);
    return wordsOf(request)[ROUND] === round ? change(reply) : reply;
  };
  return quantilesOfShardsByKey([shard], ps, { memory });
}

describe('messages of version 2', () => {
  it('can be written from the docs, for groups of over 2^32 values', async () => {
    const length = 10n ** 10n + 1n;
    const groups = { a: progression(0n, 2n, length), é: progression(-5n, 30n, length) };
    const found = await quantilesOfShardsByKey([imaginaryKeyedShard(groups)], [0.5], { memory: 1e6 });
    assert.deepEqual(
      [found.keys, found.counts.toArray(), found.quantiles[0].toArray()],
      [
        ['a', 'é'],
        [1e10 + 1, 1e10 + 1],
        [1e10, 15e10 - 5],
      ],
    );
  });
});

describe('a bad message of version 2', () => {
  const damaged = { name: 'Error', message: /is damaged/ };

  it('is refused if it answers the other sort of search', () =>
    assert.rejects(
      searchThrough((reply) => altered(reply, MAGIC, wordsOf(reply)[MAGIC] - (1n << 32n))),
      { name: 'Error', message: /is stale/ },
    ));

  it('takes no memory for what it only claims to hold', async () => {
    const request = recorded[1][0];
    // These are the number of groups, the length of a key, the number of its brackets, and a capacity.
    for (const index of [BODY + 1, BODY + 2, BODY + 4, BODY + 7]) {
      for (const claim of [2n ** 30n, 2n ** 61n, 2n ** 64n - 1n]) {
        const before = addon.scratchBytes();
        await assert.rejects(answerShard(altered(request, index, claim), assert.fail), damaged);
        assert.ok(addon.scratchBytes() - before <= (IS_WASM ? 2 : 1) * (request.length + 8));
      }
    }
    // These are the number of groups, the length of a key, its count and the size of its sample.
    for (const index of [BODY + 3, BODY + 4, BODY + 6, BODY + 8])
      await assert.rejects(
        searchThrough((reply) => altered(reply, index, 2n ** 40n)),
        damaged,
      );
  });

  it('is refused if a key is malformed or out of order, or a group is not one that was asked for', async () => {
    // In place of the string 'a': no column, an unknown tag, no end, a cut code unit, a cut number, and 'z'.
    for (const key of [0n, 0x6209n, 0x62626204n, 0x8004n, 0x02n, 0x7b04n])
      await assert.rejects(
        searchThrough((reply) => altered(reply, BODY + 5, key)),
        damaged,
      );
    for (const index of [1n, 2n])
      await assert.rejects(
        searchThrough((reply) => altered(reply, BODY + 4, index), 2n),
        damaged,
      );
  });

  it('that is well sealed gives an error or some numbers, and the search ends', () =>
    forAllAsync(
      fc.nat(40),
      fc.oneof(fc.bigInt(0n, 9n), fc.bigInt(0n, 2n ** 64n - 1n)),
      fc.bigInt(1n, 2n),
      async (at, word, round) => {
        const lie = (reply) => altered(reply, at % wordsOf(reply).length, word);
        const outcome = await searchThrough(lie, round).catch((error) => error);
        if (outcome instanceof Error)
          assert.match(outcome.message, /^(quantilesOfShardsByKey|answerShard): /);
        else assert.equal(outcome.keys.length, outcome.quantiles[0].length);
      },
    ));
});
