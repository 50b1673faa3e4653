import assert from 'node:assert/strict';
import { inChild, inWorker } from '../support/isolate.js';

/** Asks for ever longer arrays. Says for each form whether it was made, and then refused. */
async function growPastTheLimit({ Float64Vector, Int64Vector, zip }) {
  // Garbage counts as used, so each form starts without that of the last.
  (await import('node:v8')).setFlagsFromString('--expose-gc');
  const collectGarbage = (await import('node:vm')).runInNewContext('gc');
  const doubles = Float64Vector.generate(2 ** 23, (i) => i + 0.5);
  const longs = Int64Vector.replicate(2 ** 21, -(2n ** 63n));
  const forms = [
    [longs, (v) => v.toArray()],
    [longs, (v) => v.toJSON()],
    [doubles, (v) => v.toArray()],
    [doubles, (v) => v.group()],
    [zip(doubles, longs), (v) => v.toJSON()],
    [doubles.take(2 ** 21), (v) => v.byKey(v, v).keys],
  ];
  return forms.map(([source, listOf]) => {
    collectGarbage();
    const outcomes = new Set();
    for (let n = 20_000; n <= source.length; n = Math.floor(n * 1.4)) {
      try {
        outcomes.add(listOf(source.take(n)).length === n ? 'made' : 'wrong');
      } catch (error) {
        outcomes.add(/does not fit the JavaScript heap/.test(error.message) ? error.name : error.message);
      }
    }
    return [...outcomes].join();
  });
}

describe('[memory] an array near the limit of the heap', () => {
  const EACH_MADE_THEN_REFUSED = Array(6).fill('made,RangeError');
  const limits = {
    'a flag': () => inChild(growPastTheLimit, { flags: ['--max-old-space-size=64'] }),
    NODE_OPTIONS: () => inChild(growPastTheLimit, { env: { NODE_OPTIONS: '--max_old_space_size=48' } }),
    'a flag, with no code generation': () =>
      inChild(growPastTheLimit, {
        flags: ['--max-old-space-size=64', '--disallow-code-generation-from-strings'],
      }),
    'a worker': () => inWorker(growPastTheLimit, { resourceLimits: { maxOldGenerationSizeMb: 48 } }),
  };
  for (const [source, run] of Object.entries(limits)) {
    it(`is made or refused, and never ends the process, under ${source}`, async () =>
      assert.deepEqual(await run(), EACH_MADE_THEN_REFUSED));
  }

  it('is refused if only the young generation would have room', () =>
    inChild(
      ({ assert, Int64Vector }) => {
        const longs = Int64Vector.replicate(1.8e6, -(2n ** 63n));
        assert.throws(() => longs.toJSON(), { name: 'RangeError', message: /heap/ });
      },
      { flags: ['--max-old-space-size=128'] },
    ));

  it('is made again and again if each is dropped, and refused if they are kept', () =>
    inChild(
      ({ assert, Float64Vector }) => {
        const v = Float64Vector.replicate(2e6, 0.5);
        for (let i = 0; i < 30; i++) assert.equal(v.toArray().length, 2e6);
        const kept = [];
        const keepMany = () => Array.from({ length: 30 }, () => kept.push(v.toArray()));
        assert.throws(keepMany, { name: 'RangeError', message: /heap/ });
        assert.equal(globalThis.gc, undefined);
      },
      { flags: ['--max-old-space-size=256'] },
    ));

  it('is not needed to print a vector', () =>
    inChild(
      async ({ assert, load, Float64MVector }) => {
        const { inspect } = await import('node:util');
        const { heapAllocatedBy } = await load('support/memory.js');
        const v = new Float64MVector(2e7);
        assert.match(inspect(v), /\.\.\. 19999900 more items/);
        const bytes = heapAllocatedBy(() => inspect(v));
        assert.ok(bytes > 800 && bytes < 1e6, `${bytes} bytes`);
      },
      { flags: ['--expose-gc'] },
    ));
});
