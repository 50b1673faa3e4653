import assert from 'node:assert/strict';
import fc from 'fast-check';
import { answerShard, quantilesOfShards } from 'unboxed-vector';
import { RECORDINGS } from '../fixtures/shard-messages.js';
import { addon, IS_WASM } from '../support/addon.js';
import { forAllAsync } from '../support/property.js';
import { altered, BODY, CALL, MAGIC, ROUND, recordedIn, SHARD, seal, wordsOf } from './format.js';

const { data, ps, memory } = RECORDINGS.scanned;
const recorded = recordedIn(1, 'scanned');

/** A search whose replies pass through `change`, from the given round on. */
function searchThrough(change, fromRound = 1n) {
  const shard = async (request) => {
    const reply = await answerShard(request, data);
    return wordsOf(request)[ROUND] >= fromRound ? change(reply, request) : reply;
  };
  return quantilesOfShards([shard], ps, { memory });
}

describe('a bad message', () => {
  const FAULTS = [
    [(bytes) => bytes.subarray(0, -8), /is truncated/],
    [(bytes) => bytes.subarray(0, 0), /is truncated/],
    [() => Buffer.from('<html>Bad gateway</html>'), /is not a message of this protocol/],
    [(bytes) => altered(bytes, MAGIC, wordsOf(bytes)[MAGIC] ^ (3n << 48n)), /meant for the other end/],
    [(bytes) => altered(bytes, MAGIC, wordsOf(bytes)[MAGIC] + (4n << 32n)), /another version/],
    [(bytes) => bytes.with(50, bytes[50] ^ 1), /is damaged/],
    [(bytes) => seal([...wordsOf(bytes), 0n]), /is damaged/],
  ];

  it('is refused as a request, before the source is opened', async () => {
    for (const [request] of recorded) {
      for (const [change, message] of FAULTS) {
        await assert.rejects(answerShard(change(request), assert.fail), { name: 'Error', message });
      }
    }
    // Only a reply may have version 3.
    const [request] = recorded[0];
    const ofVersion3 = altered(request, MAGIC, wordsOf(request)[MAGIC] + (2n << 32n));
    await assert.rejects(answerShard(ofVersion3, assert.fail), { name: 'Error', message: /another version/ });
    await assert.rejects(answerShard('text', data), { name: 'TypeError', message: /must be a Uint8Array/ });
  });

  it('is refused as a reply, in any round', async () => {
    const stale = [CALL, ROUND, SHARD].map((i) => [
      (bytes) => altered(bytes, i, wordsOf(bytes)[i] + 1n),
      /is stale/,
    ]);
    for (const [change, message] of [...FAULTS, ...stale]) {
      for (const round of [1n, 2n])
        await assert.rejects(searchThrough(change, round), { name: 'Error', message });
    }
  });

  it('is refused if it is the reply to an earlier search or round', async () => {
    let first;
    for (let i = 0; i < 2; i++) {
      await assert.rejects(
        searchThrough((reply) => (first ??= reply)),
        { name: 'Error', message: /is stale/ },
      );
    }
  });

  it('takes no memory for what it only claims to hold', async () => {
    const request = recorded[1][0];
    for (const [index, claim] of [
      [BODY, 2000n],
      [BODY, 2n ** 61n],
      [BODY + 3, 2n ** 40n],
    ]) {
      const before = addon.scratchBytes();
      await assert.rejects(answerShard(altered(request, index, claim), data), {
        name: 'Error',
        message: /damaged/,
      });
      // WebAssembly takes one more copy of the message.
      assert.ok(addon.scratchBytes() - before <= (IS_WASM ? 2 : 1) * (request.length + 8));
    }
    await assert.rejects(
      searchThrough((reply) => altered(reply, BODY + 3, 2n ** 40n)),
      { name: 'Error', message: /damaged/ },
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
          assert.match(outcome.message, /^quantilesOfShards: the reply of shards\[0\]|^answerShard: source/);
        else assert.equal(outcome.length, ps.length);
      },
    ));
});
