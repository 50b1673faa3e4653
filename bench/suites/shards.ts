/** Searches over chunks and shards, and how long async calls hold up the event loop. */
import { answerShard, Float64Vector, quantilesOfChunks, quantilesOfShards } from 'unboxed-vector';
import type { Case, Entry } from '../harness/case.js';
import { longestTurn, noLongTurn } from '../harness/event-loop.js';
import { within } from '../harness/targets.js';
import { againstPeers, inputs } from '../order/cases.js';
import { isQuantiles } from '../order/checks.js';
import type { Workload } from '../order/workload.js';
import { makeInput } from '../patterns.js';
import { KEYED_SHARDS } from './keyed-shards.js';

const PS = [0.5, 0.9, 0.95, 0.99, 0.999];
const CHUNK = 1e6;

function piecesOf<V extends { length: number; sliceN(start: number, length: number): V }>(v: V): V[] {
  return Array.from({ length: v.length / CHUNK }, (_, i) => v.sliceN(i * CHUNK, CHUNK));
}

function passes(work: Workload): Entry[] {
  const check = isQuantiles(PS);
  const chunks = piecesOf(work.keys);
  const shards = chunks.map((chunk) => (request: Uint8Array) => answerShard(request, chunk));
  return [
    work.onVectors('quantiles twice', check, (keys) => keys.quantiles(PS) && keys.quantiles(PS)),
    work.onVectors('quantilesOfChunks', check, () => quantilesOfChunks(() => chunks, PS)),
    work.onVectors('quantilesOfShards', check, () => quantilesOfShards(shards, PS)),
  ];
}

function stalls(n: number): Entry[] {
  const v = Float64Vector.unsafeWrap(makeInput('Float64', 'random', n, 1));
  const expected = v.quantiles(PS);
  const areRight = (found: number[]): boolean => found.every((x, i) => x === expected[i]);
  const third = v.kthSmallest(Math.floor(n / 3));
  const shards = piecesOf(v).map((piece) => (request: Uint8Array) => answerShard(request, piece));
  return [
    longestTurn(
      'toSortedAsync',
      () => v.toSortedAsync(),
      (sorted) => sorted.read(Math.floor(n / 3)) === third,
    ),
    longestTurn(
      'argsortAsync',
      () => v.argsortAsync(),
      (order) => v.read(order.read(Math.floor(n / 3))) === third,
    ),
    longestTurn('quantilesAsync', () => v.quantilesAsync(PS, { nan: 'omit' }), areRight),
    longestTurn('quantilesOfChunks', () => quantilesOfChunks(() => [v], PS), areRight),
    longestTurn('quantilesOfShards', () => quantilesOfShards(shards, PS), areRight),
  ];
}

const NO_LONG_TURN = noLongTurn([
  'toSortedAsync',
  'argsortAsync',
  'quantilesAsync',
  'quantilesOfChunks',
  'quantilesOfShards',
]);

/** Ten times as many calls or shards at once should take about ten times as long. */
function inFlight(): Entry[] {
  const v = Float64Vector.of(3, 1, 2);
  const shard = (request: Uint8Array): Promise<Uint8Array> => answerShard(request, v);
  const check = (medians: number[]): boolean => medians.every((median) => median === 2);
  const calls = async (count: number): Promise<number[]> =>
    (await Promise.all(Array.from({ length: count }, () => v.quantilesAsync([0.5])))).flat();
  return [
    ...[1e4, 1e5].map((count) => ({ name: `${count} calls`, run: () => calls(count), check })),
    ...[2e3, 2e4].map((count) => ({
      name: `${count} shards`,
      run: () => quantilesOfShards(Array(count).fill(shard), [0.5]),
      check,
    })),
  ];
}

export const SHARDS: Case[] = [
  // Either search takes two passes.
  ...inputs([3e7]).map((input) =>
    againstPeers('chunks', input, passes, [within('quantilesOfChunks', 'quantiles twice', 1.5)]),
  ),
  { name: 'event-loop/Float64/1e8', n: 1, targets: [NO_LONG_TURN], contenders: () => stalls(1e8) },
  {
    name: 'in-flight/Float64/3',
    n: 1,
    targets: [within('100000 calls', '10000 calls', 20), within('20000 shards', '2000 shards', 20)],
    contenders: inFlight,
  },
  ...KEYED_SHARDS,
];
