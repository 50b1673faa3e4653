import assert from 'node:assert/strict';
import { BoolVector, Float32Vector, Float64Vector, Int8Vector, IntVector } from 'unboxed-vector';
import { samplesOf } from '../support/against-model.js';
import { assertHolds, assertRefused, detach } from '../support/assertions.js';
import { itForEach, KINDS, NUMERIC_KINDS } from '../support/kinds.js';

const formsOf = (items) => [items, items.values(), { ...items, length: items.length }];

describe('from, with an accessor and nulls', () => {
  itForEach(KINDS, 'gives the accessor each item and its index', async (kind) => {
    for (const xs of samplesOf(kind)) {
      const rows = xs.map((x, index) => ({ x, index }));
      const accessor = (row, i) => (row.index === i ? row.x : 'out of turn');
      for (const source of formsOf(rows)) assertHolds(kind.MVector.from(source, accessor), xs, kind.MVector);
      assertHolds(await kind.Vector.fromAsync(rows, async (row, i) => accessor(row, i)), xs, kind.Vector);
      for (const source of [kind.Vector.from(xs), kind.Vector.from(xs).toTypedArray()]) {
        assertHolds(
          kind.Vector.from(source, (_, i) => xs.at(-1 - i)),
          xs.toReversed(),
        );
      }
    }
  });

  itForEach(KINDS, 'raises at, omits or fills each null', async ({ Vector, isFloat, of }) => {
    for (const times of [1, 1000]) {
      const items = Array(times)
        .fill([of(1), null, undefined, of(2)])
        .flat();
      const kept = items.filter((x) => x !== null && x !== undefined);
      for (const source of formsOf(items)) assertHolds(Vector.from(source, { nulls: 'omit' }), kept);
      assertHolds(Vector.from(items, undefined, { nulls: 'omit' }), kept);
      assertHolds(
        Vector.from(items.keys(), (i) => items[i], { nulls: 'omit' }),
        kept,
      );
      assertHolds(await Vector.fromAsync(items, { nulls: 'omit' }), kept);
      assertRefused(() => Vector.from(items), TypeError, '^from: .*position 1 .*got null.*option nulls');
      const filled = () => Vector.from(items, { nulls: 'nan' });
      if (isFloat)
        assertHolds(
          filled(),
          items.map((x) => x ?? NaN),
        );
      else assertRefused(filled, RangeError, 'has no NaN');
    }
  });

  it('counts the omitted items in the position of an error', async () => {
    assertRefused(() => Int8Vector.from([null, 1, 200], { nulls: 'omit' }), RangeError, 'position 2');
    await assert.rejects(Int8Vector.fromAsync([null, 1, '2'], { nulls: 'omit' }), {
      name: 'TypeError',
      message: /position 2/,
    });
  });

  itForEach(
    NUMERIC_KINDS,
    'takes a bigint that the kind holds exactly',
    async ({ Vector, edges, min, max, isFloat }) => {
      const whole = edges.filter((x) => Number.isInteger(Number(x)) && !Object.is(x, -0));
      assertHolds(Vector.from(whole.map(BigInt)), whole);
      assertHolds(await Vector.fromAsync(whole, BigInt), whole);
      const beyond = isFloat ? [2n ** 53n + 1n, 2n ** 1024n] : [BigInt(min) - 1n, BigInt(max) + 1n];
      for (const x of beyond) assertRefused(() => Vector.from([0n, x]), RangeError, 'position 1', `${x}n`);
    },
  );

  it('takes no other bigint', () => {
    assertHolds(IntVector.from(IntVector.of(1, 2).toTypedArray()), [1, 2]);
    assertRefused(() => Float32Vector.from([2n ** 24n + 1n]), RangeError, 'Float32 holds exactly');
    assertRefused(() => BoolVector.from([1n]), TypeError, 'a boolean');
  });

  it('refuses an accessor that is no function', () => {
    assertRefused(() => IntVector.from([{ delay: 1 }], 'delay'), TypeError, 'accessor', '"delay"', 'row');
    assertRefused(() => [[1], [2]].map(IntVector.from), TypeError, 'accessor must be a function, got 0');
    assertRefused(() => IntVector.from([1], {}, { nulls: 'omit' }), TypeError, 'accessor');
  });

  it('refuses wrong options', () => {
    assertRefused(() => IntVector.from([1], { nulls: 'skip' }), RangeError, '^from: nulls must be one of');
    assertRefused(() => IntVector.from([1], (x) => x, 'omit'), TypeError, '^from: options must be');
  });

  it('does not take the rest of a detached array for nulls', () => {
    const array = Float64Array.of(1, 2, 3);
    const accessor = (x, i) => (i === 0 ? detach(array) : x);
    assertRefused(() => Float64Vector.from(array, accessor, { nulls: 'omit' }), TypeError, 'detached');
  });
});
