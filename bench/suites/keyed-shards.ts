/** Three percentiles for each key, of rows that come in chunks or lie on shards. */
import type { DuckDBConnection } from '@duckdb/node-api';
import {
  answerShard,
  column,
  Float64Vector,
  type Groups,
  type KeyedQuantiles,
  quantilesOfChunksByKey,
  quantilesOfShardsByKey,
  type SearchOptions,
} from 'unboxed-vector';
import type { Case, Contender, Entry } from '../harness/case.js';
import { longestTurn, noLongTurn } from '../harness/event-loop.js';
import { type Target, within } from '../harness/targets.js';

const PS = [0.5, 0.95, 0.99];
const CHUNK = 1e6;

/** A search that takes more passes than this, or sends more than this fraction of the values, fails its check. */
const MOST_PASSES = 3;
const MOST_SENT = 0.2;

/** Two rounds of multiplying and shifting, which `HASH_IN_SQL` repeats. */
function hash(i: number): number {
  const once = Math.imul(i, 2654435761);
  const twice = Math.imul(once ^ (once >>> 15), 1812433253);
  return (twice ^ (twice >>> 13)) >>> 0;
}

const HASH_IN_SQL = `
  CREATE MACRO mix(x, factor, shift) AS xor(x::UBIGINT * factor % 4294967296, x::UBIGINT * factor % 4294967296 >> shift);
  CREATE MACRO hash32(i) AS mix(mix(i, 2654435761::UBIGINT, 15::UBIGINT), 1812433253::UBIGINT, 13::UBIGINT);`;

/** The rows of a case. A value has a long tail, and a scale that depends on its key. */
class Rows {
  readonly keys: Int32Array;
  readonly values: Float64Vector;

  constructor(length: number, keyCount: number) {
    this.keys = new Int32Array(length).map((_, i) => hash(i) % keyCount);
    this.values = Float64Vector.generate(
      length,
      (i) => ((this.keys[i] + 1) * 2 ** 32) / (hash(length + i) + 1),
    );
  }

  /** Groups the rows from `start` to before `end`, a chunk at a time. */
  *chunks(start = 0, end = this.keys.length): Generator<Groups<number>> {
    for (let i = start; i < end; i += CHUNK)
      yield this.values.sliceN(i, CHUNK).byKey(this.keys.subarray(i, i + CHUNK));
  }

  shards(
    count: number,
    onReply?: (reply: Uint8Array) => void,
  ): ((request: Uint8Array) => Promise<Uint8Array>)[] {
    const each = this.keys.length / count;
    return Array.from({ length: count }, (_, i) => async (request) => {
      const reply = await answerShard(request, () => this.chunks(i * each, (i + 1) * each));
      onReply?.(reply);
      return reply;
    });
  }

  /** Sorts the values of each key. The result has the first percentile of every key, then the second, and so on. */
  expected(): number[] {
    const lists: number[][] = [];
    for (const [i, key] of this.keys.entries()) {
      lists[key] ??= [];
      lists[key].push(this.values.read(i));
    }
    const sorted = lists.map((list) => Float64Array.from(list).sort());
    return PS.flatMap((p) =>
      sorted.map((own) => {
        const position = p * (own.length - 1);
        return (
          own[Math.floor(position)] + (position % 1) * (own[Math.ceil(position)] - own[Math.floor(position)])
        );
      }),
    );
  }
}

const areClose = (found: readonly number[], expected: readonly number[]): boolean =>
  found.length === expected.length && expected.every((x, i) => Math.abs(found[i] - x) <= 1e-9 * x);

const flat = (quantiles: readonly Float64Vector[]): number[] => quantiles.flatMap((v) => v.toArray());

/** Resolves to the quantiles that `search` finds, or to none if it takes too many passes. */
async function inFewPasses(search: (options: SearchOptions) => Promise<KeyedQuantiles>): Promise<number[]> {
  let passes = 0;
  const { quantiles } = await search({
    onProgress({ pass }) {
      passes = pass;
    },
  });
  return passes <= MOST_PASSES ? flat(quantiles) : [];
}

/** DuckDB makes the same rows in a table of its own, before the clock starts. */
async function duckDb(length: number, keyCount: number): Promise<() => Promise<number[]>> {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const connection: DuckDBConnection = await (
    await DuckDBInstance.create(':memory:', { threads: '1' })
  ).connect();
  await connection.run(`${HASH_IN_SQL}
    CREATE TABLE rows AS SELECT (hash32(i) % ${keyCount})::INTEGER AS key,
      (key + 1)::DOUBLE * 4294967296 / (hash32(${length} + i)::DOUBLE + 1) AS value FROM range(${length}) AS t(i)`);
  return async () => {
    const result = await connection.runAndReadAll(
      `SELECT quantile_cont(value, [${PS}]) FROM rows GROUP BY key ORDER BY key`,
    );
    const [lists] = result.getColumnsJS() as number[][][];
    return PS.flatMap((_, i) => lists.map((list) => list[i]));
  };
}

async function inMemory(length: number, keyCount: number): Promise<Entry[]> {
  const rows = new Rows(length, keyCount);
  let expected: number[] | undefined;
  const check = (found: number[]): boolean => {
    expected ??= rows.expected();
    return areClose(found, expected);
  };
  const onShards = async (): Promise<number[]> => {
    let sent = 0;
    const shards = rows.shards(4, (reply) => {
      sent += reply.length;
    });
    const found = await inFewPasses((options) => quantilesOfShardsByKey(shards, PS, options));
    return sent < MOST_SENT * 8 * length ? found : [];
  };
  const inChunks = (): Promise<number[]> =>
    inFewPasses((options) => quantilesOfChunksByKey(() => rows.chunks(), PS, options));
  return [
    { name: 'byKey, joined', run: () => flat(rows.values.byKey(rows.keys).quantiles(PS)), check },
    { name: 'quantilesOfChunksByKey', run: inChunks, check },
    { name: 'quantilesOfShardsByKey', run: onShards, check },
    { name: 'DuckDB', run: await duckDb(length, keyCount), check },
  ];
}

/** The chunks are grouped beforehand, so that no turn includes the caller's `byKey`. */
function stalls(length: number, keyCount: number): Entry[] {
  const rows = new Rows(length, keyCount);
  const expected = flat(rows.values.byKey(rows.keys).quantiles(PS));
  const check = ({ quantiles }: KeyedQuantiles): boolean => areClose(flat(quantiles), expected);
  const chunks = [...rows.chunks()];
  const shards = chunks.map((groups) => (request: Uint8Array) => answerShard(request, groups));
  return [
    longestTurn('quantilesOfChunksByKey', () => quantilesOfChunksByKey(() => chunks, PS), check),
    longestTurn('quantilesOfShardsByKey', () => quantilesOfShardsByKey(shards, PS), check),
  ];
}

/** A billion rows that are never stored. Key k has each multiple of k + 1 below a million times that, once. */
export function billionRows(): Contender<number[]> {
  const [keyCount, perKey] = [1000, 1e6];
  const perChunk = CHUNK / keyCount;
  const order = column(new Uint32Array(CHUNK).map((_, i) => hash(i)))
    .toVector()
    .argsort()
    .toTypedArray();
  const keys = Int16Array.from(order, (i) => i % keyCount);
  const values = new Float64Array(CHUNK);
  // The factor has no divisor in common with `perKey`, so multiplying by it permutes the ranks.
  const offsets = Int32Array.from(order, (i) => (Math.floor(i / keyCount) * 618_033) % perKey);
  function* open(): Generator<Groups<number>> {
    for (let start = 0; start < perKey; start += perChunk) {
      const shift = ((start * 618_033) % perKey) | 0;
      for (let i = 0; i < CHUNK; i++) values[i] = ((offsets[i] + shift) % 1_000_000) * (keys[i] + 1);
      yield column(values).byKey(keys);
    }
  }
  const expected = PS.flatMap((p) =>
    Array.from({ length: keyCount }, (_, key) => p * (perKey - 1) * (key + 1)),
  );
  return {
    name: 'quantilesOfChunksByKey',
    run: () => inFewPasses((options) => quantilesOfChunksByKey(open, PS, options)),
    check: (found) => areClose(found, expected),
  };
}

/** Node, the library and the one chunk take about 125 MB, so this keeps the process under 300 MB. */
const BOUNDED_MEMORY: Target = {
  label: 'rise in resident memory',
  needs: ['quantilesOfChunksByKey'],
  unit: 'bytes',
  relation: '<=',
  bound: 170e6,
  figure: ({ peakBytes }) => peakBytes ?? Number.NaN,
};

const BOTH = ['quantilesOfChunksByKey', 'quantilesOfShardsByKey'];

export const KEYED_SHARDS: Case[] = [
  {
    name: 'chunks-by-key/200-keys/2e7',
    n: 2e7,
    peak: true,
    targets: [within(BOTH[0], 'byKey, joined', 3), within(BOTH[1], 'byKey, joined', undefined, 3)],
    contenders: () => inMemory(2e7, 200),
  },
  {
    name: 'chunks-by-key/1000-keys/1e9',
    n: 1e9,
    peak: true,
    targets: [BOUNDED_MEMORY],
    contenders: () => [billionRows()],
  },
  ...[200, 100_000].map((keyCount) => ({
    name: `event-loop/${keyCount}-keys/1e7`,
    n: 1,
    targets: [noLongTurn(BOTH)],
    contenders: () => stalls(1e7, keyCount),
  })),
];
