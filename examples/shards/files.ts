/** The files that the examples of this folder search: little-endian doubles, or the logs of logs.ts. */
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import {
  Float64Vector,
  type OpenChunks,
  type OpenGroups,
  quantilesOfShards,
  quantilesOfShardsByKey,
  type Shard,
} from 'unboxed-vector';
import { isLog, madeUpLog, printByKey, readLog } from './logs.js';

export const PS = [0.5, 0.9, 0.99, 0.999];

export function readDoubles(path: string): AsyncIterable<Float64Vector> {
  return Float64Vector.chunksOf(createReadStream(path, { highWaterMark: 2 ** 19 }));
}

/** Returns the source for `answerShard`. It calls `afterChunk` each time that a chunk has been read. */
export function openerOf(path: string, afterChunk: () => void): OpenChunks | OpenGroups {
  async function* watched<T>(chunks: AsyncIterable<T>): AsyncGenerator<T> {
    for await (const chunk of chunks) {
      yield chunk;
      afterChunk();
    }
  }
  return isLog(path) ? () => watched(readLog(path)) : () => watched(readDoubles(path));
}

/** Made-up latencies in milliseconds, with a long tail. */
function* latencies(count: number, scale: number): Generator<Uint8Array> {
  for (let start = 0; start < count; start += 1e5) {
    const length = Math.min(1e5, count - start);
    const chunk = Float64Vector.generate(length, () => -scale * Math.log(1 - Math.random()));
    yield new Uint8Array(chunk.unsafeView().buffer);
  }
}

/** Calls `use` with a temporary file of each of `counts` doubles, or a log of so many lines. */
export async function withFiles<T>(
  counts: number[],
  use: (paths: string[]) => Promise<T>,
  extension: 'f64' | 'log' = 'f64',
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'latencies-'));
  try {
    const paths = counts.map((_, i) => join(folder, `${i}.${extension}`));
    for (const [i, path] of paths.entries()) {
      await pipeline((isLog(path) ? madeUpLog : latencies)(counts[i], 20 * (i + 1)), createWriteStream(path));
    }
    return await use(paths);
  } finally {
    await rm(folder, { recursive: true });
  }
}

export function print(quantiles: number[]): void {
  for (const [i, p] of PS.entries()) console.log(`p${100 * p}\t${quantiles[i]}`);
}

/** Calls `use` with the files on the command line. With none, it makes files of doubles, and then logs. */
export async function withGivenFiles(use: (paths: string[]) => Promise<void>): Promise<void> {
  const paths = process.argv.slice(2);
  if (paths.length > 0) return use(paths);
  await withFiles([5e6, 0, 1e3, 2e6], use);
  await withFiles([5e5, 0, 1e3, 2e5], use, 'log');
}

/** Searches with a shard for each file. One kind of shard serves both searches. */
export async function searchAndPrint(paths: string[], shardOf: (path: string) => Shard): Promise<void> {
  const shards = paths.map(shardOf);
  if (paths.some(isLog)) printByKey(await quantilesOfShardsByKey(shards, PS));
  else print(await quantilesOfShards(shards, PS));
}
