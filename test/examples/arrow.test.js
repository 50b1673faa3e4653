import assert from 'node:assert/strict';
import { Float64, Int32, makeVector, Table, tableFromIPC, tableToIPC, vectorFromArray } from 'apache-arrow';
import { Float64Vector } from 'unboxed-vector';
import { fromArrow, fromNullableArrow, toArrow } from '../../out/examples/arrow.js';

const column = (...values) => vectorFromArray(values, new Float64());

describe('example: apache-arrow', () => {
  it('reads a column of an IPC file where it lies', () => {
    const file = tableToIPC(new Table({ x: column(3, 1, 2) }), 'file');
    const vector = fromArrow(tableFromIPC(file).getChild('x'));
    assert.deepEqual(vector.toArray(), [3, 1, 2]);
    assert.equal(vector.unsafeView().buffer, file.buffer);
  });

  it('honours a slice, also one that leaves the nulls out', () => {
    assert.deepEqual(fromArrow(column(null, 1, 2, null).slice(1, 3)).toArray(), [1, 2]);
  });

  it('hands a slice to Arrow without a copy', () => {
    const vector = Float64Vector.of(4, 5, 6, 7).sliceN(1, 2);
    assert.deepEqual([...toArrow(vector)], [5, 6]);
    assert.equal(fromArrow(toArrow(vector)).address(), vector.address());
  });

  it('joins several chunks', () => {
    const chunked = column(1, 2).concat(column(3), column(9, 4, 5).slice(1));
    assert.equal(chunked.data.length, 3);
    assert.deepEqual(fromArrow(chunked).toArray(), [1, 2, 3, 4, 5]);
    assert.equal(fromArrow(makeVector(new Float64Array(0))).length, 0);
  });

  it('refuses nulls, or turns them into NaN', () => {
    const gappy = column(1).concat(column(null, 5));
    assert.throws(() => fromArrow(gappy), { name: 'RangeError', message: /no nulls, but has 1/ });
    assert.deepEqual(fromNullableArrow(gappy).toArray(), [1, Number.NaN, 5]);
    assert.equal(fromNullableArrow(gappy).median({ nan: 'omit' }), 3);
  });

  it('refuses another type', () => {
    assert.throws(() => fromArrow(vectorFromArray([1], new Int32())), {
      name: 'TypeError',
      message: /Int32/,
    });
  });
});
