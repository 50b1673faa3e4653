import { itOnAddon } from '../support/addon.js';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { inChild } from '../support/isolate.js';
import { itForEach, KINDS } from '../support/kinds.js';

const MB = 2 ** 20;
const onLinux = process.platform === 'linux' ? itOnAddon : it.skip;

async function runOutOfMemory({ assert, load, setThreads, Float64MVector }, limit) {
  const { readFileSync } = await import('node:fs');
  const { vectorOf } = await load('support/inputs.js');
  const { KIND } = await load('support/kinds.js');
  const n = 8e6;
  setThreads(1);
  const v = vectorOf(KIND.Float64, 'random', n);
  const summary = () => [v.sum(), v.minIndex(), v.median()];
  const expected = summary();
  // Starts the threads that Node runs async work on.
  await v.take(100).toSortedAsync();

  // Leaves room for 32 MB of positions, but not for 64 MB of keys, nor for the stack of a thread.
  const used = 1024 * /VmSize:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
  globalThis.ballast = new ArrayBuffer(limit - used - 48 * 2 ** 20);
  setThreads(4);

  const refused = { name: 'RangeError', message: /memory/ };
  const copies = [() => new Float64MVector(n), () => v.grow(1), () => v.freeze(), () => v.toSorted()];
  for (const call of [...copies, () => v.argsort()]) assert.throws(call, refused, String(call));
  for (const start of [() => v.toSortedAsync(), () => v.argsortAsync(), () => v.quantilesAsync([0.5])]) {
    await assert.rejects(start, refused, String(start));
  }
  assert.deepEqual(summary(), expected);
  assert.deepEqual(await v.take(3).quantilesAsync([0]), [v.take(3).minimum()]);
  assert.equal(v.sort().median(), expected[2]);
  assert.equal(v.read(n / 4), v.kthSmallest(n / 4));
}

describe('limits', () => {
  itForEach(KINDS, 'a length past maxLength is refused before any work', ({ Vector, MVector, of }) => {
    const v = MVector.of(of(1));
    const { maxLength } = v.kind;
    const calls = [
      () => new MVector(maxLength + 1),
      () => Vector.replicate(maxLength + 1, of(1)),
      () => Vector.generate(maxLength + 1, () => of(1)),
      () => Vector.from({ length: maxLength + 1 }),
      () => v.grow(maxLength),
      () => v.growFront(maxLength),
    ];
    for (const call of calls) assertRefused(call, RangeError);
    assertHolds(v, [of(1)]);
  });

  onLinux('[memory] out of memory, for storage, scratch or threads, leaves everything usable', () => {
    const limit = 8192 * MB;
    return inChild(runOutOfMemory, {
      args: [limit],
      ulimits: [`-v ${limit / 1024}`, `-s ${(128 * MB) / 1024}`],
      // Otherwise each thread's allocator holds address space of its own in reserve.
      env: { MALLOC_ARENA_MAX: '1' },
    });
  });

  onLinux('[memory] scattered writes make only their own pages resident', () =>
    inChild(({ assert, Float64MVector, Float64Vector }) => {
      const n = 2 ** 27;
      const scatter = (v) => {
        for (let i = 0; i < n; i += 2 ** 16) v.write(i, 1);
        return v;
      };
      const residentAfter = (make) => {
        const before = process.memoryUsage.rss();
        globalThis.kept = [globalThis.kept, make()];
        return process.memoryUsage.rss() - before;
      };
      const typed = residentAfter(() => scatter(Float64MVector.wrap(new Float64Array(n))));
      for (const make of [
        () => scatter(new Float64MVector(n)),
        () => scatter(Float64MVector.of(1).grow(n)),
        () => Float64Vector.create(n, scatter),
      ]) {
        const bytes = residentAfter(make);
        assert.ok(bytes > 2 ** 22 && bytes < typed + 2 ** 24, `${make}: ${bytes} bytes`);
      }
    }),
  );

  itOnAddon('[memory] 5,000 vectors of 1 MB, dropped without yielding, do not pile up', () =>
    inChild(({ assert, Float64MVector }) => {
      for (let i = 0; i < 5000; i++) {
        // Only the pages that are touched count, so a leak would hold a quarter of the 5 GB.
        const v = new Float64MVector(2 ** 17);
        v.take(2 ** 15).fill(i);
        assert.notEqual(v.address(), 0n);
      }
      const peak = process.resourceUsage().maxRSS / 1024;
      assert.ok(peak > 10 && peak < 500, `${peak} MB`);
    }),
  );

  it('[memory] a million dropped vectors and a long run of async calls leak nothing', () =>
    inChild(
      async ({ assert, load, Float64MVector }) => {
        const { liveHeap } = await load('support/memory.js');
        const { signal } = new AbortController();
        const v = Float64MVector.replicate(8000, 1);
        const churn = async (rounds) => {
          for (let i = 0; i < rounds; i++) {
            for (let j = 0; j < 1000; j++) new Float64MVector(4).unsafeFreeze();
            const controller = new AbortController();
            const aborted = v.argsortAsync({ signal: controller.signal }).catch(() => {});
            controller.abort();
            await Promise.all([aborted, v.toSortedAsync({ signal }), v.quantilesAsync([0.5], { signal })]);
            if (i % 100 === 0) globalThis.gc();
          }
          return [liveHeap(), process.memoryUsage.rss()];
        };
        const before = await churn(200);
        const [heap, resident] = (await churn(1000)).map((bytes, i) => bytes - before[i]);
        // Each round copies 64 kB three times: to keep one of the copies would cost 64 MB.
        assert.ok(
          heap < 400_000 && resident < 40e6,
          `the heap grew by ${heap}, and the process by ${resident}`,
        );
      },
      { flags: ['--expose-gc', '--max-semi-space-size=4'] },
    ));
});
