/** What is particular to WebAssembly. `npm run test:wasm` runs these, with all the other tests. */
import assert from 'node:assert/strict';
import { Float64MVector, IntVector, runtimeInfo, setThreads } from 'unboxed-vector';
import { IS_WASM } from '../support/addon.js';
import { inChild } from '../support/isolate.js';

/** The engine's limit on a memory, in pages of 64 kB: here 32 MB. */
const SMALL_MEMORY = { flags: ['--wasm-max-mem-pages=512'] };

/** Every statistic that streams, on chunks, bitmaps and masks that are all long enough to be streamed. */
async function streamedStatistics({ column, load, BoolVector }) {
  const { KIND } = await load('support/kinds.js');
  const { vectorOf, randomWords } = await load('support/inputs.js');
  const [n, cut, random] = [700_001, 90_007, randomWords()];
  const where = BoolVector.generate(n, () => random() % 5 !== 0);
  const validity = Uint8Array.from({ length: n / 8 + 2 }, () => random() | random());
  return ['Int8', 'Uint16', 'Float32', 'Int64', 'Float64'].flatMap((name) => {
    const v = vectorOf(KIND[name], 'random', n);
    const chunked = column([v.take(cut), v.sliceN(cut, 9), { values: v.drop(cut + 9), validity, offset: 3 }]);
    return [[v], [v, { where }], [chunked], [chunked, { where }]].map(([x, options]) => [
      [x.count(options), x.sum(options), x.mean(options), x.variance(options), x.maxIndex(options)],
      [x.mad(options), ...x.quantiles([0, 0.01, 0.5, 0.999], options)],
      [...x.topK(20, options), ...x.bottomKIndices(20, options), ...x.histogram(7, options).counts],
      [v.kthSmallest(cut), v.compress(where).sum(), chunked.toVector({ nulls: 'omit' }).sum()],
    ]);
  });
}

async function runOutOfMemory({ assert, load, Uint32MVector }) {
  const { vectorOf } = await load('support/inputs.js');
  const v = vectorOf((await load('support/kinds.js')).KIND.Float64, 'random', 5e6);
  const [before, refused] = [v.toTypedArray(), { name: 'RangeError', message: /out of memory/ }];
  const short = v.take(1000).toSorted();
  for (let round = 0; round < 5; round++) {
    assert.throws(() => v.sort(), refused);
    // These fail after their first copies have been made.
    assert.throws(() => v.take(3e6).sort({ carry: [new Uint32MVector(3e6)] }), refused);
    assert.throws(() => v.take(3e6).argsort(), refused);
    await assert.rejects(v.toSortedAsync(), refused);
    await assert.rejects(v.take(3e6).argsortAsync(), refused);

    assert.deepEqual(v.take(3e6).toSorted().take(1).toArray(), [v.take(3e6).minimum()]);
    assert.equal((await v.take(3e6).toSortedAsync()).length, 3e6);
    assert.deepEqual(await v.take(1000).toSortedAsync(), short);
  }
  assert.deepEqual(v.view(), before);
}

(IS_WASM ? describe : describe.skip)('WebAssembly', () => {
  it('has one thread, and refuses more', async () => {
    assert.deepEqual(runtimeInfo(), { simd: 'wasm', threads: 1 });
    assert.throws(() => setThreads(2), {
      name: 'RangeError',
      message: /setThreads.*WebAssembly.*no threads/,
    });
    setThreads(1);
    assert.equal(
      await inChild(({ runtimeInfo }) => runtimeInfo().threads, { env: { UNBOXED_THREADS: '4' } }),
      1,
    );
  });

  it('refuses to give an address', () => {
    assert.throws(() => IntVector.of(1).address(), { name: 'Error', message: /address.*WebAssembly/ });
  });

  it('streams to the same results as the addon', async () => {
    const env = { UNBOXED_SIMD: 'scalar' };
    assert.deepEqual(
      ...(await Promise.all([inChild(streamedStatistics), inChild(streamedStatistics, { env })])),
    );
  });

  it('reads a vector that is larger than its memory', async () => {
    const summarise = ({ Float64Vector }) => {
      const v = Float64Vector.generate(1e7 + 1, (i) => (i * 7919) % (1e7 + 1));
      return [v.median(), v.mean(), v.maximum(), ...v.topK(2)];
    };
    assert.deepEqual(await inChild(summarise, SMALL_MEMORY), [5e6, 5e6, 1e7, 1e7, 1e7 - 1]);
  });

  it('runs out of memory with a RangeError, loses nothing, and goes on', () =>
    inChild(runOutOfMemory, SMALL_MEMORY));

  it('refuses a call that needs more than 2 GiB with a RangeError', () =>
    inChild(async ({ assert, Float64MVector, Uint8MVector }) => {
      const refused = { name: 'RangeError', message: /out of memory/ };
      await assert.rejects(new Float64MVector(2.7e8).unsafeFreeze().quantilesAsync([0.5]), refused);
      for (const n of [2.7e8, 3e8]) {
        const bytes = new Uint8MVector(n);
        bytes.write(0, 1);
        assert.throws(() => bytes.argsort(), refused);
      }
    }));

  it('lets a job go on when a large one beside it is aborted', async () => {
    const controller = new AbortController();
    const aborted = new Float64MVector(9e6).quantilesAsync([0.5], { signal: controller.signal });
    controller.abort();
    const next = IntVector.of(1, 3).quantilesAsync([0.5]);
    await assert.rejects(aborted, { name: 'AbortError' });
    assert.deepEqual(await next, [2]);
  });

  it('lets pending and later jobs go on when one runs out of memory', () =>
    inChild(async ({ assert, quantilesOfChunks, Float64MVector }) => {
      const v = Float64MVector.generate(3e6, Math.sin);
      let resume;
      const pending = quantilesOfChunks(
        () => [Float64Array.of(1), new Promise((resolve) => (resume = resolve))],
        [0.5],
        { memory: 1e5 },
      );
      for (let round = 0; round < 3; round++) {
        await assert.rejects(v.argsortAsync(), { name: 'RangeError', message: /out of memory/ });
        assert.equal((await v.toSortedAsync()).length, 3e6);
      }
      resume(Float64Array.of(3));
      assert.deepEqual(await pending, [2]);
    }, SMALL_MEMORY));

  it('gives back the memory of a large call', () =>
    inChild(
      async ({ assert, Float64MVector }) => {
        const v = Float64MVector.generate(1e7, Math.sin);
        const held = () => process.memoryUsage().external;
        const before = held();
        v.select(5e6);
        assert.ok(held() > before + 70e6);
        for (let i = 0; i < 3; i++) await globalThis.gc({ execution: 'async' });
        assert.ok(held() < before + 10e6);
      },
      { flags: ['--expose-gc'] },
    ));
});
