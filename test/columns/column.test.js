import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import { column, Float64MVector, Float64Vector, Int32Vector, IntVector, Uint8Vector } from 'unboxed-vector';
import { assertHolds, assertRefused, detach } from '../support/assertions.js';
import { inputs } from '../support/columns.js';
import { itForEach, KINDS, NUMERIC_KINDS } from '../support/kinds.js';
import { forAll } from '../support/property.js';

const gappy = () => column({ values: Float64Array.of(1, 2, 3), validity: Uint8Array.of(0b101) });

describe('column', () => {
  itForEach(KINDS, 'counts its nulls, and joins its chunks without them', (kind) => {
    forAll(inputs(kind), ({ xs, series, isValid }) => {
      const joined = column(series);
      const valid = xs.filter((_, i) => isValid[i]);
      assert.deepEqual([joined.length, joined.nullCount], [xs.length, xs.length - valid.length]);
      assert.equal(joined.kind.Vector, kind.Vector);
      assertHolds(joined.toVector({ nulls: 'omit' }), valid, kind.Vector);
      if (valid.length === xs.length) assertHolds(joined.toVector(), xs);
      else
        assertRefused(
          () => joined.toVector(),
          TypeError,
          `position ${isValid.indexOf(false)} must be present`,
        );
      const filled = () => joined.toVector({ nulls: 'nan' });
      if (kind.isFloat)
        assertHolds(
          filled(),
          xs.map((x, i) => (isValid[i] ? x : NaN)),
        );
      else assertRefused(filled, RangeError, `${kind.name} has no NaN`);
    });
  });

  itForEach(NUMERIC_KINDS, 'takes the kind that a typed array stores', ({ name, Storage }) => {
    assert.equal(column(new Storage(1)).kind.name, name === 'Int' ? 'Int64' : name);
  });

  it('takes bytes in any of their forms, and nothing at all', () => {
    const bytes = column([
      Buffer.of(1),
      Uint8ClampedArray.of(2),
      { values: Uint8Array.of(3), validity: null },
    ]);
    assertHolds(bytes.toVector(), [1, 2, 3], Uint8Vector);
    assert.deepEqual([column([]).length, column([]).kind.name, column([]).mean()], [0, 'Float64', NaN]);
  });

  it('is a view of the elements and bitmaps, but not of the list', () => {
    const [values, validity] = [Int32Array.of(1, 2, 3), Uint8Array.of(0b111)];
    const chunks = [{ values, validity }];
    const view = column(chunks);
    const copy = view.toVector();
    chunks.push(values);
    values[0] = 10;
    validity[0] = 0b011;
    assert.deepEqual([view.sum(), view.nullCount, copy.sum()], [12, 1, 6]);
  });

  it('outlives the handle of a chunk, as a slice does', () => {
    const vector = Float64MVector.of(1, 2);
    const view = column(vector);
    vector.unsafeFreeze();
    assert.equal(view.sum(), 3);
    assertRefused(() => column([vector]), TypeError, '^column: source\\[0\\] was revoked');
  });

  it('names the chunk that is wrong', () => {
    const values = new Int32Array(9);
    const second = (chunk) => () => column([values, chunk]);
    assertRefused(
      second(IntVector.of(1)),
      TypeError,
      'source\\[1\\] must be of kind Int32, .* is of kind Int$',
    );
    assertRefused(second(7), TypeError, 'source\\[1\\] must be a vector');
    assertRefused(second(new DataView(values.buffer)), TypeError, 'source\\[1\\] must be a vector');
    assertRefused(second({ values: [1] }), TypeError, 'source\\[1\\].values must be');
    assertRefused(second({ values, validity: [255, 1] }), TypeError, 'source\\[1\\].validity must be');
    assertRefused(second({ values, validity: new Uint32Array(1) }), TypeError, 'bitmap in a Uint8Array');
    assertRefused(
      second({ values, validity: new Uint8Array(1) }),
      RangeError,
      'source\\[1\\].validity must be at least 2 bytes',
    );
    assertRefused(second({ values, validity: new Uint8Array(2), offset: 8 }), RangeError, 'at least 3 bytes');
    assertRefused(
      second({ values, validity: new Uint8Array(2), offset: -1 }),
      RangeError,
      'source\\[1\\].offset',
    );
    assertRefused(
      second(new Int32Array(new ArrayBuffer(4, { maxByteLength: 8 }))),
      TypeError,
      'source\\[1\\].*resizable',
    );
  });

  it('names a chunk or bitmap that has been detached', () => {
    for (const [part, name] of [
      ['values', ': chunk 1'],
      ['validity', 'the bitmap of chunk 1'],
    ]) {
      const chunk = { values: Int32Array.of(1, 2), validity: Uint8Array.of(3) };
      const view = column([Int32Vector.of(1), chunk]);
      detach(chunk[part]);
      for (const use of [() => view.sum(), () => view.topK(1), () => view.toVector(), () => view.nullCount]) {
        assertRefused(use, TypeError, `${name} was detached`);
      }
      assertRefused(() => column([chunk]), TypeError, `source\\[0\\].${part} was detached`);
    }
  });

  it('refuses more elements than a position can count', () => {
    assertRefused(
      () => column(Array(4096).fill(new Uint8Array(2 ** 20))),
      RangeError,
      'length of all chunks',
    );
  });

  it('does not pass for an array of undefined', () => {
    for (const use of [Array.from, (source) => Float64Vector.from(source, { nulls: 'omit' })]) {
      assertRefused(() => use(gappy()), TypeError, 'use toVector');
    }
  });

  it('shows its length, kind and chunks', () => {
    assert.equal(inspect(gappy()), 'Column(3) { kind: Float64, chunks: 1 }');
  });
});
