import assert from 'node:assert/strict';
import * as arrow from 'apache-arrow';
import { column, Float64Vector } from 'unboxed-vector';
import { arrowTimes } from '../support/arrow.js';
import { assertHolds, assertRefused } from '../support/assertions.js';

/** Whether a window of `span` at the second of two times holds the first, which it does if they are closer. */
const reaches = (times, span) => Float64Vector.of(0, 0).rollingBy(times, span).count().last() === 2;

describe('units of time', () => {
  it('are those of the Arrow type', () => {
    const units = { Second: 's', Millisecond: 'ms', Microsecond: 'us', Nanosecond: 'ns' };
    const unitOf = (name) => column(arrow.vectorFromArray([null], new { ...arrow }[name]())).unit;
    for (const [suffix, unit] of Object.entries(units)) {
      for (const prefix of ['Time', 'Timestamp', 'Duration']) assert.equal(unitOf(prefix + suffix), unit);
    }
    assert.deepEqual(['DateDay', 'DateMillisecond', 'Int64'].map(unitOf), ['d', 'ms', undefined]);
  });

  it('must agree between chunks', () => {
    const [ms, us] = [arrowTimes('ms', [1_672_531_200_000n]), arrowTimes('us', [1_577_836_800_000_000n])];
    const uses = [column, (chunks) => Float64Vector.of(1, 2).byKey(chunks), (chunks) => reaches(chunks, 1n)];
    for (const use of uses) {
      assertRefused(
        () => use([ms, us]),
        TypeError,
        'must have the time unit ms, .* but has the time unit us',
      );
      assertRefused(() => use([[new Date(0)], column(us)]), TypeError, 'unit ms, .* unit us');
      assertRefused(() => use([us, BigInt64Array.of(1n)]), TypeError, 'unit us, .* has no time unit');
      assertRefused(() => use([[1], [new Date(0)]]), TypeError, 'no time unit, .* unit ms');
    }
    assert.equal(column([[null], us, us]).unit, 'us');
  });
});

describe('a duration', () => {
  it('is converted to the stored unit with no rounding', () => {
    const nanoseconds = {
      '7ns': 7n,
      '.5us': 500n,
      '1.1ms': 1_100_000n,
      '1e-7s': 100n,
      '2m': 120_000_000_000n,
      '1.1h': 3_960_000_000_000n,
      '36500.000000001d': 3_153_600_000_000_086_400n,
    };
    for (const [duration, gap] of Object.entries(nanoseconds)) {
      assert.equal(reaches(arrowTimes('ns', [5n, 5n + gap]), duration), false, duration);
      assert.equal(reaches(arrowTimes('ns', [5n, 4n + gap]), duration), true, duration);
    }
  });

  it('need not be a whole number of the stored unit', () => {
    const times = arrowTimes('s', [0n, 1n, 3n]);
    assertHolds(Float64Vector.of(0, 0, 0).rollingBy(times, '1500ms').count(), [1, 2, 1]);
  });

  it('is refused unless it is a positive number and a unit', () => {
    for (const text of ['', 'h', '1', '1 hour', '1H', '1w', '1h30m', '.s', '-1h', '0s']) {
      assertRefused(
        () => reaches([new Date(0), new Date(1)], text),
        RangeError,
        `span must be .*got "${text}"`,
      );
    }
  });

  it('is refused for times with no unit', () => {
    assertRefused(
      () => reaches([0, 1], '1s'),
      TypeError,
      'span must be a number or bigint, since only Dates',
    );
  });

  it('may be a plain number only if that cannot be misread', () => {
    const micros = arrowTimes('us', [0n, 10_000_000n]);
    assertRefused(() => reaches(micros, 3600e3), TypeError, "'3600000ms'.*3600000n.*stored in us");
    assert.deepEqual(
      [reaches(micros, 3_600_000n), reaches(micros, '1h'), reaches(micros, Infinity)],
      [false, true, true],
    );
    assert.deepEqual(
      [reaches(arrowTimes('ms', [0n, 9n]), 10), reaches([new Date(0), new Date(9)], 9)],
      [true, false],
    );
  });
});
