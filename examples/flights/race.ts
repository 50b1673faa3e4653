/** Times `quantiles` beside the usual ways of finding them in JavaScript. */
import assert from 'node:assert/strict';
import { median, quantileSorted, shuffle } from 'd3-array';
import quickselect from 'quickselect';
import { type IntVector, setThreads } from 'unboxed-vector';

const TURNS = 21;

/** Puts in place the two ranks around each of the ascending `ps`, searching only what is still unordered. */
function selectAround(keys: Int32Array, ps: readonly number[]): Int32Array {
  const last = keys.length - 1;
  let from = 0;
  for (const rank of ps.flatMap((p) => [Math.floor(last * p), Math.ceil(last * p)])) {
    if (rank >= from) quickselect(keys as unknown as number[], rank, from);
    from = Math.max(from, rank + 1);
  }
  return keys;
}

/** The median time of shuffled turns. The rivals get 32-bit keys, their fastest, copied before the clock starts. */
export function race(vector: IntVector, ps: readonly number[]): { name: string; milliseconds: number }[] {
  setThreads(1);
  const readOff = (keys: Int32Array): number[] =>
    ps.map((p) => quantileSorted(keys as unknown as number[], p) as number);
  const runners = Object.entries<(keys: Int32Array) => number[]>({
    'unboxed-vector': () => vector.quantiles(ps),
    quickselect: (keys) => readOff(selectAround(keys, ps)),
    'built-in sort': (keys) => readOff(keys.sort()),
  }).map(([name, run]) => ({ name, run, times: [] as number[] }));

  const source = Int32Array.from(vector);
  const expected = readOff(source.toSorted());
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { name, run, times } of shuffle([...runners])) {
      const keys = source.slice();
      const start = performance.now();
      const answers = run(keys);
      times.push(performance.now() - start);
      assert(
        answers.every((x, i) => Math.abs(x - expected[i]) < 1e-6),
        `${name} disagrees`,
      );
    }
  }
  return runners.map(({ name, times }) => ({ name, milliseconds: median(times) as number }));
}
