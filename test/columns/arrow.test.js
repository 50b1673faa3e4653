import assert from 'node:assert/strict';
import * as flechette from '@uwdata/flechette';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { column } from 'unboxed-vector';
import { assertRefused } from '../support/assertions.js';
import { assertColumn } from '../support/columns.js';
import { itForEach, NUMERIC_KINDS } from '../support/kinds.js';
import { forAll } from '../support/property.js';

const TYPES = { ...arrow };
const ARROW_KINDS = NUMERIC_KINDS.filter(({ name }) => name !== 'Int');

const throughFile = (vector) =>
  arrow.tableFromIPC(arrow.tableToIPC(new arrow.Table({ x: vector }), 'file')).getChild('x');

const assertReads = (source, xs, kind) => assertColumn(column(source), xs, kind);

/** The same column as flechette reads it from a file. */
const inFlechette = (vector, options) =>
  flechette.tableFromIPC(arrow.tableToIPC(new arrow.Table({ x: vector })), options).getChild('x');

describe('a column of Apache Arrow', () => {
  itForEach(ARROW_KINDS, 'may be chunked, sliced twice and read back from a file', (kind) => {
    const chunk = fc.oneof(
      kind.elements(),
      fc.array(fc.option(kind.element), { maxLength: 150, size: 'max' }),
      fc.array(fc.constant(null)),
    );
    forAll(fc.array(chunk, { minLength: 1, maxLength: 4 }), fc.nat(80), fc.nat(9), (lists, first, second) => {
      const [head, ...tail] = lists.map((xs) => arrow.vectorFromArray(xs, new TYPES[kind.name]()));
      let [vector, xs] = [head.concat(...tail), lists.flat()];
      assert.equal(column(vector).kind.name, kind.name);
      for (const wanted of [0, first, second]) {
        const margin = Math.min(wanted, xs.length >> 1);
        [vector, xs] = [
          vector.slice(margin, xs.length - (margin >> 1)),
          xs.slice(margin, xs.length - (margin >> 1)),
        ];
        assertReads(vector, xs);
      }
      assertReads(throughFile(head.concat(...tail)), lists.flat());
      if (lists.flat().length > 0) assertReads(inFlechette(head.concat(...tail)), lists.flat(), kind.name);
    });
  });

  it('is read where it lies', () => {
    const values = Float64Array.of(1, 2, 3);
    const view = column(arrow.makeVector(values).slice(1));
    values[2] = 40;
    assert.equal(view.sum(), 42);
  });

  it('may be one Data, or stand among other chunks', () => {
    const vector = arrow.vectorFromArray([1, null, 3], new arrow.Int32());
    assertReads(vector.data[0], [1, null, 3]);
    assertReads([vector, Int32Array.of(4), vector.slice(1)], [1, null, 3, 4, null, 3]);
  });

  it('has the nulls that were set, and those that a table adds to a short column', () => {
    const vector = arrow.vectorFromArray([1, 2, null], new arrow.Int32());
    vector.set(0, null);
    vector.set(2, 5);
    assertReads(vector, [null, 2, 5]);
    const table = new arrow.Table({
      long: arrow.makeVector(new Int32Array(40)),
      short: arrow.makeVector(Int32Array.of(7)),
    });
    assertReads(table.getChild('short'), [7, ...Array(39).fill(null)]);
  });

  it('of no batches keeps its kind', () => {
    const schema = new arrow.Schema([new arrow.Field('x', new arrow.Int16())]);
    const view = column(new arrow.Table(schema).getChild('x'));
    assert.deepEqual([view.length, view.kind.name], [0, 'Int16']);
  });

  it('gives the stored integers of dates, times, timestamps and durations', () => {
    const day = 86_400_000;
    for (const [type, value, stored] of [
      [new arrow.DateDay(), new Date(3 * day), 3],
      [new arrow.DateMillisecond(), new Date(3 * day), BigInt(3 * day)],
      [new arrow.TimeSecond(), 59, 59],
      [new arrow.TimeNanosecond(), 5n, 5n],
      [new arrow.TimestampSecond(), 7000, 7n],
      [new arrow.TimestampNanosecond(), 1_700_000_000_000, 1_700_000_000_000_000_000n],
      [new arrow.DurationMicrosecond(), -4n, -4n],
    ]) {
      const vector = arrow.vectorFromArray([value, null, value], type);
      assertReads(throughFile(vector).slice(1), [null, stored]);
      for (const useDate of [false, true])
        assertReads(inFlechette(vector, { useDate }), [stored, null, stored]);
    }
  });

  it('sees the nulls that are set after it was made, and those that are filled', () => {
    const vector = arrow.vectorFromArray([1, 2, 3], new arrow.Int32());
    const view = column(vector);
    const [outer, rows] = [column([view]), view.rows(3)];
    vector.set(2, null);
    assert.deepEqual([view.mean(), outer.mean(), rows.mean().read(0), view.nullCount], [1.5, 1.5, 1.5, 1]);
    assert.deepEqual(view.byKey(view).keys, [1, 2, null]);
    vector.set(2, 6);
    assertColumn(view, [1, 2, 6]);
    vector.set(0, null);
    assertColumn(view, [null, 2, 6]);

    const slice = arrow.vectorFromArray([1, 2, 3], new arrow.Int32()).slice(1);
    const sliced = column(slice);
    slice.set(0, null);
    assertColumn(sliced, [null, 3]);
  });

  it('of flechette is read where it lies', () => {
    const values = Float64Array.of(1, 2);
    const view = column(flechette.columnFromArray(values));
    values[1] = 41;
    assert.equal(view.sum(), 42);
  });

  it('joins the halves in which versions up to 15 hold a timestamp', () => {
    const stored = [1_700_000_000_123_456_789n, -5n];
    const data = arrow.makeData({ type: new arrow.TimestampNanosecond(), data: BigInt64Array.from(stored) });
    Object.assign(data, { values: new Int32Array(data.values.buffer), stride: 2 });
    assertReads(data, stored, 'Int64');
    assertReads(data.slice(1, 1), [-5n]);
  });

  it('copies every Float16 exactly', () => {
    const bits = Uint16Array.from({ length: 2 ** 16 }, (_, i) => i);
    const vector = arrow.makeVector(arrow.makeData({ type: new arrow.Float16(), data: bits }));
    for (const source of [vector, inFlechette(vector)]) {
      assert.deepEqual(column(source).toVector().toArray(), [...vector]);
    }
  });

  it('rounds each decimal once', () => {
    const cases = fc.constantFrom(32, 64, 128, 256).chain((bits) => {
      const integer = fc.nat(bits - 1).chain((n) => fc.bigInt(-(2n ** BigInt(n)), 2n ** BigInt(n) - 1n));
      return fc.tuple(
        fc.constant(bits),
        fc.integer({ min: -3, max: 38 }),
        fc.array(integer, { minLength: 2 }),
      );
    });
    forAll(cases, ([bits, scale, integers]) => {
      const wordsOf = (x) =>
        Array.from({ length: bits / 32 }, (_, i) => Number(BigInt.asUintN(32, x >> BigInt(32 * i))));
      const type = new arrow.Decimal(scale, 9, bits);
      const vector = arrow.vectorFromArray(
        [null, ...integers.map((x) => Uint32Array.from(wordsOf(x)))],
        type,
      );
      const expected = [null, ...integers.map((x) => Number(`${x}e${-scale}`))];
      assertReads(vector.slice(2), expected.slice(2), 'Float64');
      if (scale >= 0) assertReads(inFlechette(vector), expected);
    });
  });

  it('copies booleans, and is all null if its type is Null', () => {
    const flags = Array.from({ length: 30 }, (_, i) => (i % 7 === 0 ? null : i % 3 === 0));
    const vector = arrow.vectorFromArray(flags, new arrow.Bool());
    assertReads(vector.slice(11), flags.slice(11), 'Bool');
    assertReads(inFlechette(vector), flags);
    const nulls = arrow.vectorFromArray([null, null], new arrow.Null());
    for (const source of [nulls, inFlechette(nulls)]) assertReads(source, [null, null], 'Float64');
  });

  it('is refused, by the name of its type, if that holds no numbers', () => {
    for (const [type, value] of [
      [new arrow.Utf8(), 'a'],
      [new arrow.Dictionary(new arrow.Int32(), new arrow.Int32()), 1],
      [new arrow.IntervalYearMonth(), Int32Array.of(1, 2)],
    ]) {
      const message = `column: the Arrow type of source must be`;
      assert.throws(
        () => column(arrow.vectorFromArray([value], type)),
        (error) =>
          error instanceof TypeError &&
          error.message.startsWith(message) &&
          error.message.endsWith(`got ${type}`),
      );
    }
    assertRefused(
      () => column(arrow.tableFromArrays({ x: Int32Array.of(1) })),
      TypeError,
      'column\\(rows, field\\)',
    );
    assertRefused(
      () => column(flechette.columnFromArray([[1]])),
      TypeError,
      'Arrow type of source .* got FixedList',
    );
  });
});
