/** The format of messages, written from docs/shards.md alone. A message is an array of 64-bit words here. */
import { createRequire } from 'node:module';
import { randomBelow, randomWords } from '../support/inputs.js';

export const [MAGIC, LENGTH, CALL, ROUND, SHARD, TYPE, BODY] = [0, 1, 2, 3, 4, 5, 6];

/** The requests and replies of the search `name` in the fixture of a version, as a pair for each round. */
export const recordedIn = (version, name) =>
  createRequire(import.meta.url)(`../fixtures/shard-messages-${version}.json`)[name].map((exchange) =>
    exchange.map((text) => new Uint8Array(Buffer.from(text, 'base64'))),
  );

/** All but the digest. */
export const wordsOf = (bytes) => [...new BigUint64Array(Uint8Array.from(bytes).buffer)].slice(0, -1);

/** Sets the length, and adds the digest. */
export function seal(given) {
  const words = given.with(LENGTH, 8n * BigInt(given.length + 1));
  const digest = words.reduce((state, word) => {
    const mixed = BigInt.asUintN(64, (state ^ BigInt.asUintN(64, word)) * 0x9e3779b97f4a7c15n);
    return mixed ^ (mixed >> 32n);
  }, 0n);
  return new Uint8Array(BigUint64Array.from([...words, digest]).buffer);
}

export const altered = (bytes, index, word) => seal(wordsOf(bytes).with(index, word));

/**
 * Data that is never stored: `upTo(x)` counts the `Int64`s up to `x`, `at(rank)` gives one, and `sample(size)`
 * draws at most so many. This holds each of `values`, which ascend, so many `times`.
 */
export const repeated = (values, times) => ({
  length: BigInt(values.length) * times,
  upTo: (x) => BigInt(values.filter((value) => value <= x).length) * times,
  at: (rank) => values[rank / times],
  sample: () => values,
});

/** Likewise for `length` elements, `step` apart. */
export function progression(first, step, length) {
  const at = (rank) => first + rank * step;
  const random = randomWords(Number(first));
  return {
    length,
    upTo: (x) => (x < first ? 0n : x >= at(length) ? length : (x - first) / step + 1n),
    at,
    sample: (size) => Array.from({ length: size }, () => at(BigInt(randomBelow(random, Number(length))))),
  };
}

function findingsOf({ upTo, at }, [low, high, capacity, digitBits], pack = (counts) => counts) {
  const tally = [low - 1n, low < high ? low : low - 1n, high - 1n, high].map(upTo);
  const inside = tally[2] - tally[1];
  if (digitBits === 0n || high - low < 2n) {
    const length = inside <= capacity ? Number(inside) : 0;
    return [...tally, ...Array.from({ length }, (_, i) => at(tally[1] + BigInt(i)))];
  }
  const span = high - low - 2n;
  const shift = BigInt(Math.max(span.toString(2).length - Number(digitBits), 0));
  const length = Number(span >> shift) + 1;
  const before = (digit) => (digit < length ? upTo(low + (BigInt(digit) << shift)) : tally[2]);
  return [...tally, ...pack(Array.from({ length }, (_, digit) => before(digit + 1) - before(digit)))];
}

/** A shard of such data. */
export function imaginaryShard(data) {
  return async (request) => {
    const words = wordsOf(request);
    const head = [words[MAGIC] + (1n << 48n), ...words.slice(LENGTH, TYPE), 8n, data.length, 0n, 1n];
    if (words[ROUND] === 1n) {
      const sample = data.sample(Number(words[BODY + 1] / 8n));
      return seal([...head, BigInt(sample.length), ...sample]);
    }
    const bracketAt = (i) => words.slice(BODY + 1 + 5 * i).map((word) => BigInt.asIntN(64, word));
    const findings = Array.from({ length: Number(words[BODY]) }, (_, i) => findingsOf(data, bracketAt(i)));
    return seal([...head, ...findings.flat()]);
  };
}

/** The words that carry some bytes: their number, and then the bytes. */
function wordsOfBytes(bytes) {
  const words = new BigInt64Array(Math.ceil(bytes.length / 8));
  new Uint8Array(words.buffer).set(bytes);
  return [BigInt(bytes.length), ...words];
}

function wordsOfKey(text) {
  const units = text.split('').map((character) => character.charCodeAt(0));
  return wordsOfBytes([
    4,
    ...units.flatMap((unit) => (unit < 0x7f ? [unit + 1] : [0x80, unit >> 8, unit & 255])),
    0,
    0,
  ]);
}

const varint = (count) =>
  count < 128n ? [Number(count)] : [Number(count % 128n) + 128, ...varint(count / 128n)];
const wordsOfCounts = (counts) => wordsOfBytes(counts.flatMap(varint));

/** A shard of a keyed search. `groups` has such data for each of some strings, in ascending order. */
export function imaginaryKeyedShard(groups) {
  const entries = Object.entries(groups).map(([text, data]) => [wordsOfKey(text), data]);
  const dataOfKey = new Map(entries.map(([key, data]) => [key.join(), data]));
  const count = entries.reduce((sum, [, data]) => sum + data.length, 0n);
  return async (request) => {
    const words = wordsOf(request).map((word) => BigInt.asIntN(64, word));
    const head = [words[MAGIC] + (1n << 48n), ...words.slice(LENGTH, TYPE), 8n, count, 1n, 1n];
    if (words[ROUND] === 1n) {
      const size = Math.max(Math.floor(Number(words[BODY + 2]) / 8 / entries.length), 4);
      const replies = entries.map(([key, data]) => {
        const sample = data.sample(size);
        return [...key, data.length, 0n, BigInt(sample.length), ...sample];
      });
      return seal([...head, BigInt(replies.length), ...replies.flat()]);
    }
    let next = BODY + 2;
    const take = (length) => {
      next += length;
      return words.slice(next - length, next);
    };
    const replies = Array.from({ length: Number(words[BODY + 1]) }, (_, index) => {
      const data = dataOfKey.get(take(1 + Math.ceil(Number(words[next]) / 8)).join());
      const brackets = Array.from({ length: Number(take(1)[0]) }, () => take(5));
      return [
        BigInt(index),
        data.length,
        0n,
        ...brackets.flatMap((bracket) => findingsOf(data, bracket, wordsOfCounts)),
      ];
    });
    return seal([...head, BigInt(replies.length), ...replies.flat()]);
  };
}
