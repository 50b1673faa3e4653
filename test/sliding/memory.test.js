/** Memory follows what a window holds. */
import { inChild } from '../support/isolate.js';

const flags = ['--expose-gc', '--no-concurrent-recompilation', '--no-concurrent-array-buffer-sweeping'];

describe('[memory] a sliding window', () => {
  it('stays flat over 1e8 pushes, and allocates nothing', () =>
    inChild(
      async ({ assert, load, slidingWindow }) => {
        const { heapAllocatedBy } = await load('support/memory.js');
        let now = 0;
        const clock = () => now;
        const windows = [slidingWindow({ size: 30_000 }), slidingWindow({ span: 30_000, clock })];
        const push = (count) => {
          for (let i = 0; i < count; i++) {
            now++;
            windows[i & 1].push(i + 0.5);
          }
        };
        for (let i = 0; i < 20; i++) push(1e5);
        gc();
        const before = process.memoryUsage().arrayBuffers;
        // A new chunk is rare, so V8 takes this long to compile that path. Until then it boxes a number or two there.
        for (let i = 0; i < 7; i++) push(1e7);
        const bytes = heapAllocatedBy(() => push(3e7));
        assert.ok(bytes < 50_000, `${bytes} bytes of the heap`);
        assert.ok(Math.abs(process.memoryUsage().arrayBuffers - before) < 50_000);
        assert.deepEqual([windows[0].length, windows[1].length], [30_000, 15_000]);
      },
      { flags },
    ));

  for (const then of ['pushes', 'a question']) {
    it(`gives back a burst, and its index, on ${then}`, () =>
      inChild(
        ({ assert, slidingWindow }, then) => {
          const held = () => {
            gc();
            return process.memoryUsage().arrayBuffers;
          };
          let now = 0;
          const w = slidingWindow({ span: 1000, clock: () => now });
          const before = held();
          for (let i = 0; i < 1e6; i++) w.push(i % 1009);
          const burst = held() - before;
          assert.ok(burst > 16e6 && burst < 20e6, `${burst} bytes for the burst`);
          for (let i = 0; i < 200; i++) w.median();
          assert.ok(held() - before > burst + 100_000, 'there is no index');
          now = 1000;
          if (then === 'pushes') w.push(1);
          else w.median();
          const after = held() - before;
          assert.ok(after < 100_000, `${after} bytes afterwards`);
          assert.equal(w.length, then === 'pushes' ? 1 : 0);
        },
        { flags, args: [then] },
      ));
  }
});
