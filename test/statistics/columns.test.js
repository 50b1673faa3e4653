import assert from 'node:assert/strict';
import fc from 'fast-check';
import { BoolVector, column, Float64Vector, IntVector } from 'unboxed-vector';
import { addon } from '../support/addon.js';
import { assertRefused } from '../support/assertions.js';
import { disguised, inputs } from '../support/columns.js';
import { inChild } from '../support/isolate.js';
import { FLOAT_KINDS, itForEach, KINDS, NUMERIC_KINDS } from '../support/kinds.js';
import { forAll } from '../support/property.js';
import { FOR_EVERY_KIND, FOR_NUMBERS } from './column-checks.js';

/** One NaN or infinity decides a whole sum, so half of the lists have none. */
function elementsOf(kind) {
  const finite = kind.elements().map((xs) => xs.filter((x) => Number.isFinite(Number(x))));
  return fc.oneof(kind.elements(), finite);
}

async function checkLongInputs({ load, runtimeInfo }) {
  const { KIND } = await load('support/kinds.js');
  const { disguised } = await load('support/columns.js');
  const { randomWords, vectorOf } = await load('support/inputs.js');
  const { FOR_EVERY_KIND, FOR_NUMBERS } = await load('statistics/column-checks.js');
  const random = randomWords();
  for (const kind of [KIND.Int16, KIND.Uint32, KIND.Int64, KIND.Float32, KIND.Float64]) {
    for (const pattern of ['random', 'zipf']) {
      const input = disguised(kind, vectorOf(kind, pattern, 4500).toArray(), random());
      for (const check of Object.values({ ...FOR_EVERY_KIND, ...FOR_NUMBERS })) check(kind, input);
    }
  }
  return runtimeInfo().simd;
}

/** Each statistic, with the arguments that come before its options, for three elements. */
const CALLS = [
  ...'count sum mean variance minimum maximum minIndex maxIndex ranks'.split(' ').map((name) => [name]),
  ...'topK bottomK topKIndices bottomKIndices'.split(' ').map((name) => [name, 1]),
  ['histogram', 2],
  ['searchSorted', [1]],
  ['compress', BoolVector.of(true, true, true)],
];

describe('statistics of vectors and columns, with elements left out', () => {
  for (const [kinds, checks] of [
    [KINDS, FOR_EVERY_KIND],
    [NUMERIC_KINDS, FOR_NUMBERS],
  ]) {
    for (const [name, check] of Object.entries(checks)) {
      itForEach(kinds, `${name} agrees with the model`, (kind) => {
        forAll(inputs(kind, elementsOf(kind)), (input) => check(kind, input));
      });
    }
  }

  for (const simd of addon.instructionSets()) {
    it(`all agree with the model on ${simd}`, async () => {
      assert.equal(await inChild(checkLongInputs, { env: { UNBOXED_SIMD: simd } }), simd);
    });
  }

  itForEach(KINDS, 'ranks agree with the model where the elements span few values', (kind) => {
    forAll(fc.array(fc.nat(9), { minLength: 40, maxLength: 99 }), fc.nat(), (small, seed) => {
      const xs = small.map((x) => (kind.name === 'Bool' ? x > 4 : kind.of(100 + 2 * x)));
      FOR_EVERY_KIND.ranks(kind, disguised(kind, xs, seed));
    });
  });

  it('a NaN wins an extreme or a sum unless it is omitted', () => {
    for (const padding of [0, 5000]) {
      const v = Float64Vector.from([2, NaN, 9, ...Array(padding).fill(NaN)]);
      const results = (options) => ['maximum', 'sum', 'maxIndex'].map((name) => v[name](options));
      assert.deepEqual(results(), [NaN, NaN, 1]);
      assert.deepEqual(results({ nan: 'omit' }), [9, 11, 2]);
    }
  });

  itForEach(FLOAT_KINDS, "nan: 'raise' refuses a NaN, unless that is null or masked", ({ Vector }) => {
    const values = Vector.of(1, 2, NaN);
    const where = BoolVector.of(true, true, false);
    const gappy = column({ values, validity: Uint8Array.of(0b011) });
    for (const [name, ...args] of CALLS) {
      assertRefused(
        () => values[name](...args, { nan: 'raise' }),
        RangeError,
        `^${name}: .*no NaN, but holds 1`,
      );
      const expected = values[name](...args, { nan: 'omit' });
      assert.deepEqual(values[name](...args, { nan: 'raise', where }), expected);
      assert.deepEqual(gappy[name](...args, { nan: 'raise' }), expected);
    }
  });

  it('a wrong option is an error that names it', () => {
    const v = IntVector.of(1, 2, 3);
    for (const [name, ...args] of CALLS) {
      const given = (options) => () => v[name](...args, options);
      assertRefused(given({ nan: 'skip' }), RangeError, `^${name}: nan must be one of`);
      assertRefused(given({ where: [1, 1, 1] }), TypeError, `^${name}: where must hold booleans`);
      assertRefused(
        given({ where: BoolVector.of(true) }),
        RangeError,
        `^${name}: the length of where must be 3, got 1`,
      );
    }
    assertRefused(() => v.sum({ exact: 1 }), TypeError, '^sum: exact must be a boolean');
    assertRefused(() => v.variance({ ddof: -1 }), RangeError, '^variance: ddof');
    assertRefused(() => v.ranks({ ties: 'first' }), RangeError, '^ranks: ties must be one of');
    assertRefused(
      () => v.compress(BoolVector.of(true)),
      RangeError,
      '^compress: the length of mask must be 3',
    );
    assertRefused(() => v.compress(), TypeError, '^compress: mask must be a vector');
  });

  it('any nonzero byte of a mask is true', () => {
    const where = BoolVector.unsafeWrap(Uint8Array.from({ length: 256 }, (_, i) => i));
    assert.equal(IntVector.replicate(256, 1).sum({ where }), 255);
  });

  it('Bool has no arithmetic', () => {
    for (const [name, ...args] of [
      ['sum'],
      ['mean'],
      ['variance'],
      ['histogram', 2],
      ['searchSorted', [1]],
    ]) {
      assertRefused(() => BoolVector.of(true)[name](...args), TypeError, `^${name}: .*numeric kind`);
    }
  });
});
