import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { createReadStream } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { BoolVector, column, Float64Vector, Int64Vector, IntVector, quantilesOfChunks } from 'unboxed-vector';
import { detach } from '../support/assertions.js';
import { PATTERNS, storageOf, vectorOf } from '../support/inputs.js';
import { itForEach, KIND, NUMERIC_KINDS } from '../support/kinds.js';
import { forAllAsync } from '../support/property.js';
import { chunksOfRows, method, probabilities, rowsOf } from '../support/quantiles.js';

const PS = [0, 0.01, 0.5, 0.9, 0.999, 1];

/** Too long for the first pass to keep it all. */
const long = () => storageOf(KIND.Float64, 'random', 200_000);

function* cut(v, length) {
  for (let start = 0; start < v.length; start += length) yield v.drop(start).take(length);
}

/** An endless source, and whether it is open. */
function watchedSource(chunkAt) {
  const state = { opened: 0, closed: 0 };
  async function* open() {
    state.opened++;
    try {
      for (let i = 0; ; i++) yield chunkAt(i);
    } finally {
      await setImmediate();
      state.closed++;
    }
  }
  return [open, state];
}

describe('quantilesOfChunks', () => {
  itForEach(NUMERIC_KINDS, 'equals quantiles of the chunks joined', (kind) =>
    forAllAsync(
      rowsOf(kind),
      probabilities,
      method,
      fc.constantFrom('omit', 'propagate'),
      async (rows, ps, method, nan) => {
        const chunks = chunksOfRows(kind, rows);
        const found = await quantilesOfChunks(() => chunks, ps, { method, nan });
        assert.deepEqual(found, column(chunks).quantiles(ps, { method, nan }));
      },
    ),
  );

  itForEach(
    [KIND.Int8, KIND.Int32, KIND.Int, KIND.Float64],
    'does so for every pattern, in any memory',
    async (kind) => {
      for (const pattern of PATTERNS) {
        const v = vectorOf(kind, pattern, 150_001);
        for (const memory of [1, 300_000, undefined]) {
          const found = await quantilesOfChunks(() => cut(v, 70_001), PS, { memory, nan: 'omit' });
          assert.deepEqual(found, v.quantiles(PS, { nan: 'omit' }), `${pattern} in ${memory} bytes`);
        }
      }
    },
  );

  it('takes two passes, more in less memory, and reports its progress', async () => {
    const v = vectorOf(KIND.Float64, 'random', 1e6);
    const progressIn = async (memory) => {
      const reports = [];
      await quantilesOfChunks(() => cut(v, 6e5), PS, {
        memory,
        onProgress: (report) => reports.push(report),
      });
      return reports;
    };
    assert.deepEqual(
      await progressIn(),
      [1, 2].flatMap((pass) => [6e5, 1e6].map((count) => ({ pass, count }))),
    );
    assert.ok((await progressIn(50_000)).at(-1).pass > 2);
  });

  it('lets a chunk be overwritten once the next is asked for, and come in any order', async () => {
    const [all, buffer] = [long(), new Float64Array(1e5)];
    const starts = [0, 1e5];
    async function* open() {
      for (const start of starts.reverse()) {
        buffer.set(all.subarray(start, start + 1e5));
        yield buffer;
        buffer.fill(NaN);
      }
    }
    assert.deepEqual(await quantilesOfChunks(open, PS), column(all).quantiles(PS));
  });

  it('gives NaN for no data, and follows nan', async () => {
    assert.deepEqual(await quantilesOfChunks(() => [], [0, 1]), [NaN, NaN]);
    assert.deepEqual(await quantilesOfChunks(() => [long()], []), []);
    assert.deepEqual(await quantilesOfChunks(() => [column([]), [], IntVector.of(4)], [0]), [4]);
    const open = () => [long(), Float64Array.of(NaN)];
    assert.deepEqual(await quantilesOfChunks(open, [0.5]), [NaN]);
    await assert.rejects(quantilesOfChunks(open, [0.5], { nan: 'raise' }), {
      name: 'RangeError',
      message: /holds 1/,
    });
  });

  it('rejects data that changes between passes', async () => {
    const changes = [
      (data) => data.subarray(1),
      (data) => data.with(5, 0.25),
      (data) => data.with(5, data[5] + 1).with(6, data[6] - 1),
      () => [],
    ];
    for (const change of changes) {
      const passes = [long(), change(long())];
      const found = quantilesOfChunks(() => [passes.shift()], PS);
      await assert.rejects(found, { name: 'Error', message: /changed between passes/ });
    }
  });

  it('rejects bad arguments and chunks, and never throws', async () => {
    const one = () => [Float64Vector.of(1)];
    const unsafe = Int64Vector.of(2n ** 60n).unsafeCast(IntVector);
    for (const [args, name, message] of [
      [[one(), PS], 'TypeError', /open must be a function/],
      [[async () => one(), PS], 'TypeError', /the result of open must be an iterable/],
      [[() => [[{}]], PS], 'TypeError', /chunk 0\[0\] must be a vector/],
      [[() => [...one(), IntVector.of(1)], PS], 'TypeError', /chunk 1 must be of kind Float64/],
      [[() => [BoolVector.of(true)], PS], 'TypeError', /numeric kind/],
      [[() => createReadStream(new URL(import.meta.url)), PS], 'TypeError', /chunksOf.*column\(bytes\)/],
      [[() => new Blob(['12345678']).stream(), PS], 'TypeError', /chunk 0 is raw bytes/],
      [[() => [unsafe], PS], 'RangeError', /safe integer/],
      [[one, [2]], 'RangeError', /p must be/],
      [[one, PS, { memory: 0 }], 'RangeError', /memory must be/],
      [[one, PS, { method: 'mean' }], 'RangeError', /method must be/],
      [[one, PS, { onProgress: 1 }], 'TypeError', /onProgress must be/],
      [[one, PS, { weights: new Float64Array(1) }], 'TypeError', /weights/],
    ]) {
      await assert.rejects(quantilesOfChunks(...args), { name, message });
    }
  });

  it('rejects if a chunk is transferred while it is read', async () => {
    const chunk = long();
    const found = quantilesOfChunks(function* () {
      const data = column(chunk);
      detach(chunk);
      yield data;
    }, PS);
    await assert.rejects(found, { name: 'TypeError', message: /detached/ });
  });

  it('has closed its source by the time that it rejects', async () => {
    const error = new Error('stop');
    const fail = () => assert.fail(error);
    const controller = new AbortController();
    for (const [chunkAt, options, expected] of [
      [(i) => (i < 3 ? long() : fail()), {}, error],
      [(i) => (i < 3 ? long() : 'text'), {}, TypeError],
      [long, { onProgress: fail }, error],
      [long, { signal: controller.signal, onProgress: () => controller.abort(error) }, error],
    ]) {
      const [open, state] = watchedSource(chunkAt);
      await assert.rejects(quantilesOfChunks(open, PS, options), expected);
      assert.deepEqual(state, { opened: 1, closed: 1 });
    }
    assert.deepEqual(getEventListeners(controller.signal, 'abort'), []);
  });

  it('can be aborted by a timer while its source never waits, or never answers', async () => {
    for (const chunkAt of [() => [], () => Float64Array.of(1), () => new Promise(() => {})]) {
      const controller = new AbortController();
      setTimeout(() => controller.abort(), 5);
      const found = quantilesOfChunks(watchedSource(chunkAt)[0], PS, { signal: controller.signal });
      await assert.rejects(found, { name: 'AbortError' });
    }
    const never = quantilesOfChunks(assert.fail, PS, { signal: AbortSignal.abort() });
    await assert.rejects(never, { name: 'AbortError' });
  });
});
