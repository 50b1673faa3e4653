import assert from 'node:assert/strict';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { column } from 'unboxed-vector';
import { assertRefused } from '../support/assertions.js';
import { assertColumn } from '../support/columns.js';
import { forAll } from '../support/property.js';

/** Each way to hand over `values`, as a function that makes the column. */
const routesOf = (values) => [
  () => column(values),
  () => column(values.values()),
  () =>
    column(
      values.map((d) => ({ d })),
      'd',
    ),
  () => column(values.map((d) => ({ d })).values(), 'd'),
  () =>
    column(
      values.map((d) => [0, d]),
      1,
    ),
  () => column(values, (_, i) => values[i]),
  () => column(values.values(), (_, i) => values[i]),
];

describe('a column of JavaScript values', () => {
  const types = {
    numbers: ['Float64', fc.double(), (x) => x],
    text: ['Float64', fc.double({ noNaN: true, min: -1e15, max: 1e15 }).map((x) => ` ${x}\t`), Number],
    bigints: ['Int64', fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), (x) => x],
    booleans: ['Bool', fc.boolean(), (x) => x],
    dates: ['Float64', fc.date({ noInvalidDate: true }), Number],
  };
  for (const [name, [kind, value, read]] of Object.entries(types)) {
    it(`holds ${name}, and keeps each gap in its place`, () => {
      const gaps = [null, undefined, '', ' \u00a0'];
      const items = fc.array(fc.oneof(value, fc.constantFrom(...gaps)), { maxLength: 400, size: 'max' });
      forAll(items, value, fc.nat(400), (front, last, cut) => {
        const values = [...front, last];
        const expected = values.map((x) => (gaps.includes(x) ? null : read(x)));
        const inChunks = () => column([values.slice(0, cut), [], values.slice(cut)]);
        for (const make of [...routesOf(values), inChunks]) {
          assertColumn(make(), expected, kind);
          assert.equal(make().unit, name === 'dates' ? 'ms' : undefined);
        }
      });
    });
  }

  it('reads the rows of a CSV file, gaps and all', () => {
    const rows = [{ d: ' 12 ' }, { d: '' }, { d: null }, { d: '-3.5' }, {}];
    const view = column(rows, 'd');
    assert.deepEqual([view.length, view.nullCount, view.mean()], [5, 3, 4.25]);
    assertColumn(column([null, { d: 1 }, { d: '2' }], 'd'), [null, 1, 2]);
  });

  it('reads every spelling of a decimal number', () => {
    const texts = ['+1', '1.', '.5', '-0', '007', '1E3', '6.02e+23', '18014398509481984', '1e-400'];
    assertColumn(column(texts), [1, 1, 0.5, -0, 7, 1000, 6.02e23, 2 ** 54, 0]);
  });

  it('refuses other text, and shows the row and the text', () => {
    const texts = [
      'N/A',
      '1,5',
      '0x10',
      '1_000',
      '1 000',
      'NaN',
      'Infinity',
      '1e999',
      '.',
      '-',
      '2024-03-01',
      '5%',
    ];
    for (const text of [...texts, '9007199254740993', '-9007199254740993.0']) {
      for (const make of routesOf(['1', text]))
        assertRefused(make, RangeError, '^column: row 1 of ', `got "${text}"`);
    }
  });

  it('refuses a mix of types, and values that no kind holds', () => {
    for (const values of [
      [1n, 2],
      [1, 2n],
      ['1', 2n],
      [1n, '2'],
      [new Date(0), 1],
      [true, 1],
      [1, {}],
      [null, Symbol()],
    ]) {
      for (const make of routesOf(values)) assertRefused(make, TypeError, '^column: row 1 of ');
    }
    for (const values of [
      [0n, 2n ** 63n],
      [0n, -(2n ** 63n) - 1n],
      [new Date(0), new Date(Number.NaN)],
    ]) {
      for (const make of routesOf(values)) assertRefused(make, RangeError, '^column: row 1 of ');
    }
  });

  it('takes a Date of another realm', () => {
    assertColumn(column([runInNewContext('new Date(7)')]), [7]);
  });

  it('refuses a field that no row has, and lists those of the first', () => {
    for (const rows of [[{ d: 1, e: 2 }], new Set([{ d: 1, e: 2 }])]) {
      assertRefused(() => column(rows, 'dd'), TypeError, 'the first has "d", "e"\\), got "dd"');
    }
    assertRefused(() => column([[1, 2]], 2), TypeError, 'field must be a property of some row');
    assertRefused(() => column([{ d: 1 }], {}), TypeError, 'field must be a property name');
    assertRefused(() => column({ d: [1] }, 'd'), TypeError, 'rows must be an array');
    assertRefused(() => column([{ d: 1 }]), TypeError, 'column\\(rows, field\\)');
    assertColumn(column([], 'd'), []);
    assertColumn(column([{}, { d: undefined }], 'd'), [null, null]);
  });

  it('never compiles the name of a field', () => {
    const name = '"]; throw new Error("compiled") //';
    assert.equal(column(Array(5000).fill({ [name]: 2 }), name).sum(), 10_000);
  });

  it('reads a long iterable as it arrives, though it reuses its row', () => {
    function* rows(last) {
      const row = {};
      for (let i = 0; i < 150_000; i++) yield Object.assign(row, { d: i < 70_000 ? null : BigInt(i) });
      yield { d: last };
    }
    const view = column(rows(0n), 'd');
    assert.deepEqual([view.nullCount, view.minIndex(), view.maximum()], [70_000, 150_000, 149_999n]);
    assertRefused(() => column(rows(1), 'd'), TypeError, 'row 150000 of the field "d"');
  });

  it('gives chunks of nulls the kind of their neighbours', () => {
    assertColumn(column([[null], Int8Array.of(1), column([undefined, ''])]), [null, 1, null, null], 'Int8');
  });

  it('is refused at once past its limits', () => {
    assertRefused(() => column(new Array(3e8)), RangeError, 'number of rows of source must be at most');
    assertRefused(() => column(new Array(3e8), 'd'), RangeError, 'must be at most');
    let doubled = column(Int8Array.of(1));
    const double = () => {
      for (let i = 0; i < 40; i++) doubled = column([doubled, doubled]);
    };
    assertRefused(double, RangeError, 'number of chunks must be at most 1048576');
    assert.equal(doubled.length, 2 ** 20);
  });

  it("does not take another library's object for Arrow's or for a chunk", () => {
    class Series {
      #values = Float64Array.of(1, -999);
      get values() {
        return this.#values;
      }
    }
    class Typed {
      type = { typeId: 2 };
      length = 1;
      data = [{ values: Int32Array.of(1) }];
    }
    assertRefused(() => column(new Series()), TypeError, 'got an object \\(Series\\)');
    assertRefused(() => column(new Typed()), TypeError, 'got an object \\(Typed\\)');
    assertColumn(column(Object.assign(new Typed(), { [Symbol.iterator]: () => [4, null].values() })), [
      4,
      null,
    ]);
    assertRefused(() => column('12'), TypeError, 'source must be');
  });
});
