import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { column, Float64Vector, IntVector } from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { inputs } from '../support/columns.js';
import { itForEach, NUMERIC_KINDS } from '../support/kinds.js';
import { forAll } from '../support/property.js';

/** The single call that each name stands for. */
const CALLS = {
  ...Object.fromEntries(
    ['count', 'sum', 'mean', 'minimum', 'maximum', 'mad', 'mode', 'countDistinct'].map((name) => [
      name,
      (target, { nan, where }) => target[name]({ nan, where }),
    ]),
  ),
  variance: (target, { nan, where, ddof }) => target.variance({ nan, where, ddof }),
  standardDeviation: (target, { nan, where, ddof }) => target.standardDeviation({ nan, where, ddof }),
  median: (target, { nan, where, method }) => target.median({ nan, where, method }),
  ...Object.fromEntries(
    Object.entries({ p0: 0, 'p0.7': 0.007, p25: 0.25, 'p99.9': 0.999, p100: 1 }).map(([name, p]) => [
      name,
      (target, { nan, where, method }) => target.quantile(p, { nan, where, method }),
    ]),
  ),
};

const someNames = fc.shuffledSubarray(Object.keys(CALLS), { maxLength: 6 });
const ownOptions = fc.record(
  { method: fc.constantFrom('lower', 'hazen'), ddof: fc.nat(2) },
  { requiredKeys: [] },
);

/** Asserts that `summarize` gives the entries of the single calls, or throws if one of those does. */
function assertAgrees(target, names, options, summarize) {
  let expected;
  try {
    expected = names.map((name) => [name, CALLS[name](target, options)]);
  } catch {
    return assertRefused(summarize, RangeError);
  }
  assert.deepEqual(Object.entries(summarize()), expected);
}

const flights = [
  { origin: 'SFO', day: new Date(0), delay: '30' },
  { origin: 'JFK', day: new Date(0), delay: '4' },
  { origin: 'SFO', day: new Date(0), delay: '10' },
  { origin: null, day: new Date(5), delay: '' },
];
const delays = column(flights, 'delay');
const origins = flights.map(({ origin }) => origin);

describe('summary', () => {
  itForEach(NUMERIC_KINDS, 'gives what the single calls give', (kind) => {
    forAll(
      inputs(kind),
      someNames,
      ownOptions,
      fc.integer({ min: 1, max: 40 }),
      ({ xs, series, options }, names, own, count) => {
        const all = { ...options, ...own };
        assertAgrees(series, names, all, () => series.summary(names, all));
        const groups = series.byKey(xs.map((_, i) => (i * i) % count));
        for (const parts of [groups, series.rows(1), series.segments([0, xs.length >> 1, xs.length >> 1])]) {
          assertAgrees(parts, names, all, () => {
            const { key, ...statistics } = parts.summary(names, all).columns;
            assert.deepEqual(key, parts.keys);
            return statistics;
          });
        }
      },
    );
  });

  itForEach(NUMERIC_KINDS, 'arranges groups once for all their order statistics', (kind) => {
    const names = ['mad', 'count', 'p25', 'median'];
    forAll(inputs(kind), fc.integer({ min: 1, max: 40 }), ({ xs, series, options }, count) => {
      const groups = series.byKey(xs.map((_, i) => (i * i) % count));
      const single = ['mad', 'quantiles'].map((name) => mock.method(groups, name));
      assertAgrees(groups, names, options, () => {
        for (const method of single) method.mock.mockImplementation(() => assert.fail('arranged again'));
        const { key: _, ...statistics } = groups.summary(names, options).columns;
        return statistics;
      });
    });
    mock.reset();
  });

  it('reads its mask once', () => {
    const where = () => [true, false, true, true].values();
    assert.deepEqual(delays.summary(['count', 'p50'], { where: where() }), { count: 2, p50: 20 });
    assertHolds(delays.rows(4).summary(['count', 'p50'], { where: where() }).columns.p50, [20]);
  });

  it('refuses names that are unknown or repeated, and bad options that no name uses', () => {
    for (const target of [delays, delays.rows(1)]) {
      for (const name of ['avg', 'p101', 'p-1', 'p', 'P50', 'p5e1', 'toString', '__proto__']) {
        assertRefused(
          () => target.summary(['count', name]),
          RangeError,
          `names\\[1\\] must be one of count, .*got "${name}"`,
        );
      }
      assertRefused(() => target.summary('count'), TypeError, 'names must be an array');
      assertRefused(() => target.summary([0.5]), TypeError, 'names\\[0\\]');
      assertRefused(() => target.summary(['p5', 'p5']), TypeError, 'used only once, got "p5"');
      assertRefused(() => target.summary(new Array(2 ** 31)), RangeError, 'number of names');
      assertRefused(() => target.summary(['count'], { method: 'best' }), RangeError, '^summary: method');
      assertRefused(() => target.summary(['count'], { ddof: -1 }), RangeError, '^summary: ddof');
      assertRefused(() => target.summary(['count'], { keys: ['k'] }), TypeError, 'each option');
    }
  });
});

describe('a Summary', () => {
  it('has a row for each group, keys first', () => {
    const summary = delays.byKey(origins).summary(['count', 'p50'], { keys: ['origin'] });
    assert.deepEqual([summary.length, Object.keys(summary.columns)], [3, ['origin', 'count', 'p50']]);
    assert.deepEqual(summary.toRows(), [
      { origin: 'JFK', count: 1, p50: 4 },
      { origin: 'SFO', count: 2, p50: 20 },
      { origin: null, count: 0, p50: NaN },
    ]);
    assert.deepEqual(summary.toJSON(), summary.toRows());
  });

  it('has a column for each key column', () => {
    const groups = delays.byKey(column(flights, 'day'), origins);
    const { key0, key1 } = groups.summary([]).columns;
    assert.deepEqual(
      key0.map((day, i) => [day, key1[i]]),
      groups.keys,
    );
    assert.deepEqual(groups.summary(['sum'], { keys: ['day', 'from'] }).toRows()[1], {
      day: new Date(0),
      from: 'SFO',
      sum: 40,
    });
  });

  it('shares no array of keys with its groups', () => {
    const groups = delays.byKey(origins);
    groups.keys.reverse();
    groups.summary([]).columns.key.fill('x');
    assert.deepEqual(groups.summary([]).columns.key, ['JFK', 'SFO', null]);
  });

  it('takes any string as the name of a key', () => {
    for (const name of ['__proto__', 'constructor', 'toJSON', '', '7', '"}; throw 1 //']) {
      const summary = IntVector.of(1)
        .byKey([new Date(0)])
        .summary(['sum'], { keys: [name] });
      assert.deepEqual(summary.toRows(), [
        Object.fromEntries([
          [name, new Date(0)],
          ['sum', 1],
        ]),
      ]);
      assert.deepEqual(Object.getOwnPropertyDescriptor(summary.columns, name).value, [new Date(0)]);
    }
  });

  it('refuses names of keys that are repeated, or too few', () => {
    const groups = delays.byKey(origins, origins);
    const named = (keys) => () => groups.summary(['count'], { keys });
    for (const keys of [
      ['a', 'a'],
      ['a', 'count'],
    ])
      assertRefused(named(keys), TypeError, 'used only once');
    assertRefused(named(['a']), RangeError, 'length of keys must be 2');
    assertRefused(named('ab'), TypeError, 'keys must be an array of names');
    assertRefused(named(['a', 1]), TypeError, 'keys\\[1\\] must be a string');
  });

  it('can be stringified, with bigint keys too', () => {
    const summary = IntVector.of(1)
      .byKey([2n ** 60n + 1n])
      .summary(['sum']);
    assert.equal(JSON.stringify(summary), '[{"key":"1152921504606846977","sum":1}]');
  });

  it('shows its first rows as a table', () => {
    const groups = Float64Vector.of(1 / 3, 1234567.8).byKey(['a\n\u001b[2J', 'b'], [new Date(0), null]);
    assert.deepEqual(inspect(groups.summary(['count', 'mean'])).split('\n'), [
      'key0          key1                      count      mean',
      'a\\x0a\\x1b[2J  1970-01-01T00:00:00.000Z      1  0.333333',
      'b             null                          1   1234568',
    ]);
    const lines = inspect(IntVector.enumFromN(0, 50).rows(1).summary(['sum'])).split('\n');
    assert.deepEqual(lines.slice(-2), [' 19', '... 30 more rows']);
  });
});
