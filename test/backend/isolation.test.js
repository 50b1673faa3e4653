/** No async call is touched by another's abort or failure, nor by what a test runner does to the globals. */
import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { answerShard, Float64Vector, quantilesOfChunks, quantilesOfShards } from 'unboxed-vector';
import { vectorOf } from '../support/inputs.js';
import { inChild } from '../support/isolate.js';
import { KIND } from '../support/kinds.js';
import { forAllAsync } from '../support/property.js';

const PS = [0.1, 0.5, 0.99];

/** The two halves of a vector. If `failure` is given, it is thrown in place of the second. */
async function* halves(v, failure) {
  yield v.take(v.length >> 1);
  if (failure) throw failure;
  yield v.drop(v.length >> 1);
}

/** Each call: how to start it, and its right result. A call with no source fails by an option that is out of range. */
const CALLS = {
  toSortedAsync: [
    (v, signal, failure) => v.toSortedAsync({ signal, descending: failure ?? false }),
    (v) => v.toSorted(),
  ],
  argsortAsync: [
    (v, signal, failure) => v.argsortAsync({ signal, descending: failure ?? false }),
    (v) => v.argsort(),
  ],
  quantilesAsync: [
    (v, signal, failure) =>
      v.quantilesAsync(PS, { signal, weights: failure && new Float64Array(v.length).fill(-1) }),
    (v) => v.quantiles(PS),
  ],
  quantilesOfChunks: [
    (v, signal, failure) => quantilesOfChunks(() => halves(v, failure), PS, { signal }),
    (v) => v.quantiles(PS),
  ],
  quantilesOfShards: [
    (v, signal, failure) => {
      const sources = [v.take(9), () => halves(v.drop(9), failure)];
      const shards = sources.map((source) => (request) => answerShard(request, source));
      return quantilesOfShards(shards, PS, { signal, memory: 1e6 });
    },
    (v) => v.quantiles(PS),
  ],
};

async function turns(count) {
  for (let i = 0; i < count; i++) await setImmediate();
}

describe('async calls side by side', () => {
  it('each end as they would alone, however starts, aborts and failures race', () => {
    const inputs = [20, 3000, 140_000].flatMap((n) => {
      const v = vectorOf(KIND.Float64, 'random', n);
      return [v, v.freeze()];
    });
    const plan = fc.record({
      name: fc.constantFrom(...Object.keys(CALLS)),
      input: fc.nat(inputs.length - 1),
      startAfter: fc.nat(4),
      fate: fc.constantFrom('ends', 'ends', 'is aborted', 'fails'),
      abortAfter: fc.nat(8),
    });
    const run = async ({ name, input, startAfter, fate, abortAfter }) => {
      const [[start, expected], v] = [CALLS[name], inputs[input]];
      const [controller, own] = [new AbortController(), new Error('its own')];
      await turns(startAfter);
      const started = start(v, controller.signal, fate === 'fails' ? own : undefined);
      const outcome = started.catch((error) => error);
      if (fate === 'is aborted') {
        await turns(abortAfter);
        controller.abort(own);
      }
      const result = await outcome;
      if (fate === 'fails') assert.match(result.message, /its own|descending|weights/);
      else if (result !== own) assert.deepEqual(result, expected(v));
      else assert.equal(fate, 'is aborted');
    };
    return forAllAsync(fc.array(plan, { minLength: 2, maxLength: 8 }), (plans) =>
      Promise.all(plans.map(run)),
    );
  });

  it('share one listener on a signal', async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const v = vectorOf(KIND.Float64, 'random', 100);
    const start = (i) =>
      Object.values(CALLS)
        [i % 5][0](v, signal)
        .catch((reason) => reason);
    const outcomes = Array.from({ length: 50 }, (_, i) => start(i));
    assert.equal(getEventListeners(signal, 'abort').length, 1);
    controller.abort('aborted');
    assert.deepEqual(await Promise.all(outcomes), Array(50).fill('aborted'));
    assert.deepEqual(getEventListeners(signal, 'abort'), []);
  });

  it('read the clock a fixed number of times each, however many are in flight', () =>
    inChild(async ({ assert, answerShard, quantilesOfShards, Float64Vector }) => {
      // Each reading takes a tenth of a millisecond, so that a turn has room for few steps on any machine.
      let readings = 0;
      performance.now = () => ++readings / 10;
      const v = Float64Vector.of(1, 2, 3);
      const calls = (n) => Promise.all(Array.from({ length: n }, () => v.quantilesAsync([0.5])));
      const shard = (request) => answerShard(request, v);
      for (const start of [calls, (n) => quantilesOfShards(Array(n).fill(shard), [0.5])]) {
        readings = 0;
        await start(2000);
        assert.ok(readings >= 2000 && readings < 40 * 2000, `${readings} readings`);
      }
    }));

  it('keep their own async context', async () => {
    const { AsyncLocalStorage } = await import('node:async_hooks');
    const storage = new AsyncLocalStorage();
    const v = vectorOf(KIND.Float64, 'random', 140_000);
    const search = (id) => {
      const shard = (request) => {
        assert.equal(storage.getStore(), id);
        return answerShard(request, v);
      };
      return storage.run(id, () => quantilesOfShards([shard, shard], PS));
    };
    await Promise.all([0, 1, 2, 3, 4, 5].map(search));
    storage.disable();
  });
});

describe('async calls under a test runner', () => {
  it('work under fake timers, and after them', () =>
    inChild(async ({ assert, Float64Vector, quantilesOfChunks }) => {
      const { default: timers } = await import('node:timers');
      const v = Float64Vector.generate(300_001, (i) => i);
      const check = async () => {
        assert.deepEqual(await v.quantilesAsync([0.5]), [150_000]);
        assert.deepEqual(await quantilesOfChunks(() => [v, v, v], [0.5]), [150_000]);
      };
      const real = setImmediate;
      globalThis.setImmediate = timers.setImmediate = () => {};
      await check();
      globalThis.setImmediate = timers.setImmediate = real;
      await check();
      return 'finished';
    }).then((result) => assert.equal(result, 'finished')));

  it('need no global setImmediate, which jsdom lacks', async () => {
    const task = ({ Float64Vector }) => {
      delete globalThis.setImmediate;
      return Float64Vector.of(1, 3).quantilesAsync([0.5], { signal: new AbortController().signal });
    };
    assert.deepEqual(await inChild(task), [2]);
  });
});

describe('a search that cannot finish', () => {
  it('is collected once it has been dropped', () =>
    inChild(
      async ({ assert, addon, quantilesOfChunks, quantilesOfShards }) => {
        const { setTimeout } = await import('node:timers/promises');
        const { closeJob } = addon;
        let closed = 0;
        addon.closeJob = (job) => closeJob(job, closed++);
        const never = () => new Promise(() => {});
        for (let i = 0; i < 10; i++) {
          quantilesOfShards([never], [0.5]);
          quantilesOfChunks(() => [Float64Array.of(1), never()], [0.5]);
        }
        for (let i = 0; i < 100 && closed < 20; i++) await setTimeout(10, globalThis.gc());
        assert.equal(closed, 20);
      },
      { flags: ['--expose-gc'] },
    ));

  for (const cause of ['the abort', 'a bad chunk']) {
    it(`rejects on an abort while its source stalls in closing after ${cause}`, async () => {
      const controller = new AbortController();
      async function* open() {
        try {
          yield cause === 'the abort' ? Float64Vector.of(1) : 7;
        } finally {
          controller.abort();
          await new Promise(() => {});
        }
      }
      const options = { signal: controller.signal, onProgress: () => controller.abort() };
      await assert.rejects(quantilesOfChunks(open, PS, options), { name: 'AbortError' });
    });
  }
});
