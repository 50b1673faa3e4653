import assert from 'node:assert/strict';
import { mock } from 'node:test';
import * as flechette from '@uwdata/flechette';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { column, Float64Vector, Uint32Vector } from 'unboxed-vector';
import { addon } from '../support/addon.js';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { itForEach, KINDS } from '../support/kinds.js';
import { forAll } from '../support/property.js';

const byKey = (...keys) => Float64Vector.replicate(keys[0].length, 0).byKey(...keys);

/** Numbers and strings, then NaN, then null. */
function compare(a, b) {
  const place = (key) => (key === null ? 2 : Number.isNaN(key) ? 1 : 0);
  return place(a) - place(b) || (a > b) - (a < b);
}

/** Asserts that `source` groups as the plain array `given` should. */
function assertGroups(source, given) {
  const rows = given.map((key) => key ?? null);
  // A set, too, has one NaN and only +0.
  const keys = [...new Set(rows)].sort(compare);
  const idOf = new Map(keys.map((key, id) => [key, id]));
  const groups = Float64Vector.replicate(rows.length, 0).byKey(source);
  assert.deepEqual(groups.keys, keys);
  assert.equal(groups.length, keys.length);
  assertHolds(
    groups.ids,
    rows.map((key) => idOf.get(key)),
    Uint32Vector,
  );
}

/** Lists in which keys repeat, and some are null. */
const listsOf = (key, nil = null) =>
  fc
    .array(fc.option(key, { nil }), { minLength: 1, maxLength: 20 })
    .chain((keys) => fc.array(fc.constantFrom(...keys), { maxLength: 100, size: 'max' }));

const text = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 20 }),
  fc.nat(200).map(String),
  fc.constantFrom('', '__proto__', '007', '\uFEFFa', '\uFFFF', '\u{10000}', 'null'),
);

/** Two chunks that are made apart, so that each has its own dictionary, and then sliced. */
function inArrow(rows, makeType) {
  const [front, back] = [[rows[0] ?? null, ...rows.slice(0, 7)], rows.slice(7)];
  const [first, second] = [front, back].map((own) => arrow.vectorFromArray(own, makeType()));
  return first.concat(second).slice(1);
}

describe('keys', () => {
  itForEach(KINDS, 'in a vector or a column', (kind) => {
    forAll(kind.elements(), (elements) => {
      const vector = kind.Vector.from(elements);
      assertGroups(vector, elements);
      const values = vector.drop(3);
      const validity = new Uint8Array(20).fill(0b11101110);
      const gappy = elements.map((key, i) => (i >= 3 && i % 4 === 0 ? null : key));
      assertGroups(column([vector.take(3), vector.take(0), { values, validity, offset: 3 }]), gappy);
    });
  });

  const bigints = fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n);
  const inArrays = {
    text,
    numbers: fc.double(),
    bigints,
    'huge bigints': fc.bigInt(),
    booleans: fc.boolean(),
  };
  for (const [name, key] of Object.entries(inArrays)) {
    it(`in an array of ${name}`, () => {
      forAll(fc.oneof(listsOf(key), listsOf(key, undefined)), (rows) => {
        for (const source of [rows, rows.values(), [rows.slice(0, 3), rows.slice(3)]])
          assertGroups(source, rows);
      });
    });
  }

  const dictionaryOf = (Values, Indices) => () => new arrow.Dictionary(new Values(), new Indices(), 0);
  const arrowTypes = {
    Utf8: [text, () => new arrow.Utf8()],
    LargeUtf8: [text, () => new arrow.LargeUtf8()],
    Utf8View: [text, () => new arrow.Utf8View()],
    Bool: [fc.boolean(), () => new arrow.Bool()],
    Int64: [bigints, () => new arrow.Int64()],
    'dictionaries of strings': [text, dictionaryOf(arrow.Utf8, arrow.Int8)],
    'dictionaries of numbers': [fc.integer(), dictionaryOf(arrow.Int32, arrow.Uint32)],
  };
  for (const [name, [key, makeType]] of Object.entries(arrowTypes)) {
    it(`in Arrow's ${name}`, () => {
      forAll(listsOf(key), (rows) => {
        assertGroups(inArrow(rows, makeType), rows);
        const file = arrow.tableToIPC(new arrow.Table({ x: arrow.vectorFromArray(rows, makeType()) }));
        if (rows.length > 0) assertGroups(flechette.tableFromIPC(file).getChild('x'), rows);
      });
    });
  }

  it('in a dictionary whose entries repeat, are null or go unused', () => {
    const dictionary = arrow.vectorFromArray(['b', 'z', null, 'a', 'b'], new arrow.Utf8());
    const type = new arrow.Dictionary(dictionary.type, new arrow.Int32());
    const indexed = (...indices) =>
      arrow.makeVector(arrow.makeData({ type, dictionary, data: Int32Array.from(indices) }));
    assertGroups(indexed(4, 2, 0, 3), ['b', null, 'b', 'a']);
    assertRefused(() => byKey(indexed(0, 5)), RangeError, 'each index of keys must be less than 5');
  });

  it('in dictionaries that share their earlier entries are decoded once', () => {
    const rows = Array.from({ length: 5000 }, (_, i) => (i % 97 === 0 ? null : `k${i >> 1}`));
    const type = new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32());
    const flush = arrow.builderThroughIterable({ type, nullValues: [null], highWaterMark: 100 });
    const batches = [...flush(rows)];
    const decode = mock.method(TextDecoder.prototype, 'decode');
    byKey(batches[0].concat(...batches.slice(1)));
    const decodings = decode.mock.callCount();
    decode.mock.restore();
    assert.deepEqual([batches.length >= 50, decodings], [true, 2500]);
    assertGroups(batches, rows);
  });

  it('in dictionaries that list the same entries in different orders', () => {
    const [a, b, c] = [['a', 'x'], ['b'], ['c', 'y']].map((keys) =>
      arrow.vectorFromArray(keys, new arrow.Utf8()),
    );
    const type = new arrow.Dictionary(a.type, new arrow.Int32());
    const dictionaries = [a.concat(b, c), c.concat(b, a), b.concat(a, c)];
    const batches = dictionaries.map((dictionary) =>
      arrow.makeData({ type, dictionary, data: Int32Array.of(0, 1, 2, 3, 4) }),
    );
    assertGroups(
      batches,
      dictionaries.flatMap((dictionary) => [...dictionary]),
    );
  });

  it('in chunks may mix arrays with Arrow strings, but not with other types', () => {
    const strings = arrow.vectorFromArray(['b', 'a'], new arrow.Utf8());
    assertGroups([strings, ['a', '', '1', null]], ['b', 'a', 'a', '', '1', null]);
    const v = Float64Vector.of(1, 2, 3);
    assertRefused(
      () => v.byKey([strings, Int8Array.of(1)]),
      TypeError,
      'keys\\[1\\] must hold plain strings',
    );
    assertRefused(
      () => v.byKey([arrow.vectorFromArray(['a']), strings]),
      TypeError,
      'must be an Arrow dictionary',
    );
  });

  it("in Arrow's strings differ by any one byte, at every length", () => {
    const rows = Array.from({ length: 40 }, (_, length) => '\0'.repeat(length)).flatMap((zeros) => [
      zeros,
      ...Array.from(zeros, (_, i) => `${zeros.slice(0, i)}a${zeros.slice(i + 1)}`),
    ]);
    const twice = [...rows, ...rows.toReversed()];
    for (const type of [new arrow.Utf8(), new arrow.LargeUtf8(), new arrow.Utf8View()]) {
      assertGroups(arrow.vectorFromArray(twice, type), twice);
    }
  });

  it("in Arrow's strings may be too many for the core's table", () => {
    const distinct = 2 ** 18 + 50;
    const digits = (i) => `${i % distinct}`.padStart(6, 'k');
    const rows = Array.from({ length: distinct + 100 }, (_, i) => digits(i));
    const valueOffsets = Int32Array.from({ length: rows.length + 1 }, (_, i) => 6 * i);
    const data = arrow.makeData({ type: new arrow.Utf8(), valueOffsets, data: Buffer.from(rows.join('')) });
    const { keys, ids } = byKey(data);
    assert.deepEqual([keys.length, rows.every((key, i) => keys[ids.read(i)] === key)], [distinct, true]);
  });

  it("in Arrow's strings must lie inside their buffers", () => {
    const valueOffsets = Int32Array.of(0, 1, 5);
    const data = arrow.makeData({ type: new arrow.Utf8(), valueOffsets, data: Buffer.from('ab') });
    assertRefused(() => byKey(data), RangeError, 'keys has a string that lies outside');
  });

  it('that are dates come back as dates', () => {
    const dates = [new Date(9), null, new Date(-1), new Date(9)];
    for (const source of [dates, column(dates)]) {
      assert.deepEqual(byKey(source).keys, [new Date(-1), new Date(9), null]);
    }
    assert.deepEqual(byKey(dates, [1, 1, 1, 1]).keys[0], [new Date(-1), 1]);
  });

  it('in several columns are ordered by the first, then the next', () => {
    const row = fc.tuple(fc.constantFrom('a', 'b', null), fc.constantFrom(2, -1, Number.NaN), fc.boolean());
    forAll(fc.array(row, { maxLength: 60 }), (rows) => {
      const groups = byKey(
        rows.map(([a]) => a),
        Float64Array.from(rows, ([, b]) => b),
        rows.map(([, , c]) => c),
      );
      const distinct = [...new Map(rows.map((own) => [String(own), own])).values()];
      distinct.sort((x, y) => compare(x[0], y[0]) || compare(x[1], y[1]) || compare(x[2], y[2]));
      assert.deepEqual(groups.keys, distinct);
      assert.deepEqual(
        Array.from(groups.ids, (id) => groups.keys[id]),
        rows,
      );
    });
  });

  it('in several long columns, one of which is in order', () => {
    const rows = Array.from({ length: 9000 }, (_, i) => [Math.floor(i / 3100) * 1e12, (i * i) % 7, i % 101]);
    const groups = byKey(...[0, 1, 2].map((k) => rows.map((row) => row[k])));
    assert.equal(groups.length, new Set(rows.map(String)).size);
    assert.deepEqual(
      Array.from(groups.ids, (id) => groups.keys[id]),
      rows,
    );
  });

  it('that are the ids of other groups are not grouped again', () => {
    const { ids } = byKey(['y', 'x', 'y']);
    const scratch = addon.scratchBytes();
    const groups = Float64Vector.of(1, 2, 4).byKey(ids);
    assert.equal(addon.scratchBytes(), scratch);
    assert.deepEqual(groups.ids, ids);
    assert.deepEqual(groups.keys, [0, 1]);
    assertHolds(groups.sum(), [2, 5]);
    assertRefused(() => Float64Vector.of(1).byKey(ids), RangeError, 'the length of keys must be 1, got 3');
  });

  it('that V8 hashes badly stay out of a Map', () => {
    const long = 'x'.repeat(16_384);
    const hostile = [1, 2, 1].flatMap((i) => [`${i * 4096}`, long + i]);
    const set = mock.method(Map.prototype, 'set');
    byKey([...hostile, 'plain']);
    byKey([2n ** 64n, 2n ** 65n]);
    const stored = set.mock.calls.map((call) => call.arguments[0]);
    set.mock.restore();
    assert.deepEqual(stored, ['plain']);
    assertGroups(hostile, hostile);
  });

  it('are refused unless they are one to a row, and of one type', () => {
    const v = Float64Vector.of(1, 2);
    assertRefused(() => v.byKey(), TypeError, 'byKey: there must be a key column');
    assertRefused(() => v.byKey([1, 2], [1]), RangeError, 'the length of keys\\[1\\] must be 2, got 1');
    assertRefused(() => v.byKey(['a', 1]), TypeError, 'row 1 of keys must be a string');
    assertRefused(() => v.byKey([1, '2']), TypeError, 'row 1 of keys must be a number');
    assertRefused(() => v.byKey([1, 1n]), TypeError, 'row 1 of keys must be a number');
    assertRefused(() => v.byKey([null, {}]), TypeError, 'row 1 of keys must be a number, string, bigint');
    for (const keys of ['ab', null, {}, (x) => x]) {
      assertRefused(() => v.byKey(keys), TypeError, 'keys must be a vector');
    }
    assertRefused(() => v.byKey(arrow.vectorFromArray([[1], [2]])), TypeError, 'List');
  });
});
