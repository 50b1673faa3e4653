/** Which rows a window of floating-point times holds. */
import fc from 'fast-check';
import { Float64Vector } from 'unboxed-vector';
import { assertHolds } from '../support/assertions.js';
import { forAll } from '../support/property.js';

const counts = (times, span, closed) =>
  Float64Vector.replicate(times.length, 0).rollingBy(times, span, { closed }).count();

/** The rows in a window of `steps` regular steps, beyond that number. */
const EXTRA_ROWS = { right: 0, left: 0, both: 1, neither: -1 };

describe('windows by floating-point times', () => {
  const n = 20_000;
  const grids = {
    'i / 10': [Float64Array.from({ length: n }, (_, i) => i / 10), 10],
    'i * 0.1': [Float64Array.from({ length: n }, (_, i) => i * 0.1), 10],
    'negative tenths': [Float64Array.from({ length: n }, (_, i) => (i - n / 2) / 10), 10],
    'Float32 tenths': [Float32Array.from({ length: n }, (_, i) => i / 10), 10],
    'epoch seconds by the millisecond': [Float64Array.from({ length: n }, (_, i) => 1.7e9 + i / 1000), 1000],
  };
  for (const [name, [times, stepsPerUnit]] of Object.entries(grids)) {
    it(`take a gap within rounding error of the span to equal it: ${name}`, () => {
      for (const [closed, extra] of Object.entries(EXTRA_ROWS)) {
        const own = ['right', 'both'].includes(closed) ? 1 : 0;
        for (const steps of [1, 3, 7, 10, 333]) {
          const expected = Array.from(times, (_, i) => Math.min(i + own, steps + extra));
          assertHolds(counts(times, steps / stepsPerUnit, closed), expected);
        }
      }
    });
  }

  it('tell a gap from a span that differs by more than rounding', () => {
    assertHolds(counts([0.1, 0.4 - 1e-12], 0.3), [1, 2]);
    assertHolds(counts([0.1, 0.4 + 1e-12], 0.3, 'both'), [1, 1]);
    assertHolds(counts([1e9 + 0.5, 1e9 + 0.5], 1e-12), [2, 2]);
    assertHolds(counts([0.3, 0.1 + 0.2], 0, 'both'), [1, 1]);
  });

  it('compare whole times exactly', () => {
    assertHolds(counts([1e17, 1e17 + 16], 20), [1, 2]);
    assertHolds(counts([1e17, 1e17 + 16], 15, 'both'), [1, 1]);
    assertHolds(counts([1, 2 ** 60], 2 ** 60), [1, 2]);
    assertHolds(counts([-1, 2 ** 70], 2 ** 70, 'both'), [1, 1]);
    assertHolds(counts([0, 2 ** 60], 2n ** 60n + 1n), [1, 2]);
    assertHolds(counts(Float32Array.of(2 ** 30, 2 ** 30 + 128), 130), [1, 2]);
  });

  it('agree with 64-bit integers wherever the times are whole', () => {
    const steps = fc.array(fc.integer({ min: 0, max: 40 }), { maxLength: 200 });
    const closed = fc.constantFrom(...Object.keys(EXTRA_ROWS));
    const quarters = fc.integer({ min: 1, max: 400 });
    forAll(steps, fc.integer({ min: 0, max: 58 }), quarters, closed, (rises, power, span, ends) => {
      let time = 0;
      const times = Float64Array.from(rises, (rise) => {
        time += rise;
        return 2 ** power + time;
      });
      const expected = counts(BigInt64Array.from(times, BigInt), span / 4, ends).toArray();
      assertHolds(counts(times, span / 4, ends), expected);
    });
  });

  it('leave an infinite time behind', () => {
    assertHolds(counts([-Infinity, -Infinity, 0.5, 1, Infinity, Infinity], 2), [2, 2, 1, 2, 2, 2]);
  });
});
