import assert from 'node:assert/strict';
import * as flechette from '@uwdata/flechette';
import * as arrow from 'apache-arrow';
import { column, Float64Vector } from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';

/** Each form that the reader takes, as a function of an array of values. */
const FORMS = {
  'an array': (xs) => xs,
  'an iterator': (xs) => xs.values(),
  'chunks of arrays': (xs) => [xs.slice(0, 1), xs.slice(1)],
  'a column': (xs) => column([xs.slice(0, 3), xs.slice(3)]),
  'an apache-arrow column': (xs) => arrow.vectorFromArray([xs[0], ...xs]).slice(1),
  'a flechette column': (xs) => flechette.columnFromArray(xs, undefined, { maxBatchRows: 3 }),
};

const v = Float64Vector.of(100, 1, 200, 7);

for (const [name, form] of Object.entries(FORMS)) {
  describe(`${name} beside the values`, () => {
    it('serves as a mask, in which a null is false', async () => {
      const mask = () => form([true, null, false, true]);
      assert.equal(v.sum({ where: mask() }), 107);
      assertHolds(v.compress(mask()), [100, 7]);
      assertHolds(v.compress(form([true, true, true, false]), { where: mask() }), [100]);
      assertHolds(v.segments([0, 2, 4]).sum({ where: mask(), nan: 'raise' }), [100, 7]);
      assert.deepEqual(await v.quantilesAsync([0.5], { where: mask() }), [53.5]);
    });

    it('serves as weights and counts, in which a null leaves its row out', async () => {
      for (const option of ['weights', 'counts']) {
        for (const values of [
          [1, null, 1, 3],
          [1n, null, 1n, 3n],
        ]) {
          const options = () => ({ [option]: form(values) });
          assert.deepEqual(v.quantiles([0, 0.5], options()), [7, 7]);
          assertHolds(v.rows(2).median(options()), [100, 7]);
          assert.deepEqual(await v.quantilesAsync([0, 0.5], options()), [7, 7]);
        }
      }
    });

    it('serves as times, which hold no null', () => {
      assertHolds(v.rollingBy(form([0, 1, 5, 6]), 2).sum(), [100, 101, 200, 207]);
      const huge = [0n, 1n, 5n, 6n].map((t) => t + 2n ** 60n);
      assertHolds(v.rollingBy(form(huge), 2n).sum(), [100, 101, 200, 207]);
      const dates = [0, 1, 5, 6].map((minutes) => new Date(minutes * 60_000));
      assertHolds(v.rollingBy(form(dates), '2m').sum(), [100, 101, 200, 207]);
      assertRefused(() => v.rollingBy(form([0, 1, 2, null]), 2), TypeError, 'no null, but row 3');
    });

    it('serves as keys', () => {
      const groups = v.byKey(form([true, false, true, null]));
      assert.deepEqual(groups.keys, [false, true, null]);
      assertHolds(groups.median(), [1, 150, 7]);
    });
  });
}

describe('an argument with an element for each row', () => {
  const USES = {
    keys: (source) => v.byKey(source),
    where: (source) => v.median({ where: source }),
    mask: (source) => v.compress(source),
    weights: (source) => v.median({ weights: source }),
    counts: (source) => v.rows(2).median({ counts: source }),
    times: (source) => v.rollingBy(source, 1),
  };

  it('is refused for its length before an element is read', () => {
    const unread = Object.defineProperty(new Array(3e8), 1, {
      get: () => assert.fail('an element was read'),
    });
    function* endless() {
      for (;;) yield null;
    }
    for (const [what, use] of Object.entries(USES)) {
      assertRefused(() => use(unread), RangeError, `length of ${what} must be 4, got 300000000`);
      assertRefused(() => use([[1], unread]), RangeError, `length of ${what} must be 4`);
      assertRefused(() => use(endless()), RangeError, `${what} must be at most 4`);
    }
    assertRefused(() => v.byKey([1, 2, 3, {}], unread), RangeError, 'length of keys\\[1\\]');
  });

  it("names nulls: 'omit' as the usual cause of a wrong length", () => {
    const rows = [
      { x: 1, key: 'a' },
      { x: null, key: 'b' },
    ];
    const values = Float64Vector.from(rows, ({ x }) => x, { nulls: 'omit' });
    assertRefused(
      () => values.byKey(rows.map(({ key }) => key)),
      RangeError,
      "nulls: 'omit' drops rows.*use column",
    );
  });

  it('must be of a kind that suits it', () => {
    assert.equal(v.count({ where: [null, null, null, null] }), 0);
    assertRefused(() => USES.where([1, 0, 1, 0]), TypeError, 'where must hold booleans');
    assertRefused(
      () => USES.weights([true, true, true, true]),
      TypeError,
      'weights must be of a numeric kind',
    );
    assertRefused(() => USES.counts([1, 1, 'x', 1]), RangeError, 'row 2 of counts');
  });
});
