/** `mode`, `countDistinct` and `trimmedMean`, of vectors, columns and slices. */
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import fc from 'fast-check';
import {
  BoolVector,
  column,
  Float64MVector,
  Float64Vector,
  Int64Vector,
  IntVector,
  Uint64Vector,
} from 'unboxed-vector';
import { addon } from '../support/addon.js';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { randomBelow, randomWords } from '../support/inputs.js';
import { inChild } from '../support/isolate.js';
import { itForEach, KINDS, NUMERIC_KINDS } from '../support/kinds.js';
import { forAll } from '../support/property.js';
import { chunksOfRows, rowsOf } from '../support/quantiles.js';
import { checkFrequencies, checkTrimmedMean } from './distribution-checks.js';

const recorded = createRequire(import.meta.url)('../fixtures/distribution.json');

const cuts = fc.oneof(fc.constantFrom(0, 0.1, 0.25, 0.499), fc.double({ min: 0, max: 0.499, noNaN: true }));

/** Rows whose elements often repeat, as a column with options, and the elements that those leave in. */
function columnsOf(kind) {
  return fc.tuple(rowsOf(kind), fc.constantFrom('propagate', 'omit')).map(([given, nan]) => {
    const rows = given.map((row) => (row.count > 1 ? { ...row, x: given[row.count - 2]?.x ?? row.x } : row));
    const isIn = ({ x, isNull, isMasked }) => !isNull && !isMasked && !(nan === 'omit' && Number.isNaN(x));
    const options = { nan, where: BoolVector.from(rows.map(({ isMasked }) => !isMasked)) };
    return { rows, isIn, options, series: column(chunksOfRows(kind, rows)) };
  });
}

const elementsOf = (rows) => rows.map(({ x }) => x);

describe('mode, countDistinct and trimmedMean', () => {
  itForEach(KINDS, 'mode and countDistinct agree with the model', (kind) => {
    forAll(columnsOf(kind), ({ rows, isIn, options, series }) => {
      checkFrequencies(kind, series, elementsOf(rows.filter(isIn)), options);
      checkFrequencies(kind, kind.Vector.from(elementsOf(rows)), elementsOf(rows));
    });
  });

  itForEach(NUMERIC_KINDS, 'trimmedMean agrees with exact arithmetic', (kind) => {
    forAll(columnsOf(kind), cuts, ({ rows, isIn, options, series }, cut) => {
      checkTrimmedMean(series, elementsOf(rows.filter(isIn)), cut, options);
    });
  });

  itForEach(NUMERIC_KINDS, 'of each group are those of a vector of it', (kind) => {
    forAll(columnsOf(kind), cuts, ({ rows, isIn, options, series }, cut) => {
      const groups = series.byKey(rows.map((_, i) => i % 3));
      const vectors = groups.keys.map((key) =>
        kind.Vector.from(elementsOf(rows.filter((row, i) => i % 3 === key && isIn(row)))),
      );
      assertHolds(
        groups.countDistinct(options),
        vectors.map((v) => v.countDistinct()),
      );
      assertHolds(
        groups.trimmedMean(cut, options),
        vectors.map((v) => v.trimmedMean(cut)),
      );
      if (kind.isFloat)
        return assertHolds(
          groups.mode(options),
          vectors.map((v) => v.mode()),
        );
      const modes = groups.mode({ ...options, bigint: true });
      assertHolds(
        modes.toVector({ nulls: 'omit' }),
        vectors.filter((v) => v.length > 0).map((v) => BigInt(v.mode())),
      );
    });
  });

  for (const simd of addon.instructionSets()) {
    it(`agree with the model on long inputs, on ${simd}`, async () => {
      const task = async ({ load }) => (await load('statistics/distribution-checks.js')).checkLongInputs();
      assert.equal(await inChild(task, { env: { UNBOXED_SIMD: simd } }), simd);
    });
  }

  it('agree with a sort, as do ranks and argsort, around the most values that a table takes of a long input', () => {
    const n = 640_000;
    const random = randomWords();
    const draws = {
      'that fit': () => randomBelow(random, 8000),
      'that prove too many late': (i) => randomBelow(random, i < n - 20_000 ? 8000 : 1e6),
      'that are foreseen to be too many': () => (randomBelow(random, 10) ? 0 : random()),
    };
    for (const [name, draw] of Object.entries(draws)) {
      const v = Float64Vector.generate(n, (i) => draw(i) / 100);
      const inOrder = v.toTypedArray().slice().sort();
      assert.equal(v.countDistinct(), new Set(inOrder).size, name);
      const [order, ranks] = [v.argsort(), v.ranks({ ties: 'ordinal' })];
      const isPlaced = (x, i) => v.read(order.read(i)) === x && ranks.read(order.read(i)) === i + 1;
      assert.ok(inOrder.every(isPlaced), name);
    }
  });

  it('of long rows and segments are those of each, whichever method the one before took', () => {
    const random = randomWords();
    const v = Float64Vector.generate(8000, (i) => randomBelow(random, [30, 1e9, 200, 1][i >> 11]) / 8);
    const pieces = [0, 1, 2, 3].map((i) => v.sliceN(2000 * i, 2000));
    for (const slices of [v.rows(2000), v.segments([0, 2000, 4000, 6000, 8000])]) {
      for (const [name, ...given] of [['mode'], ['countDistinct'], ['trimmedMean', 0.2]])
        assertHolds(
          slices[name](...given),
          pieces.map((piece) => piece[name](...given)),
        );
    }
  });

  it('agree with scipy, pandas and polars, as do ranks as fractions', () => {
    const v = Float64Vector.from(recorded.values);
    const groups = v.byKey(recorded.keys);
    assert.deepEqual([v.mode(), v.countDistinct()], [recorded.mode, recorded.distinct]);
    assertHolds(groups.mode(), recorded.groups.modes);
    assertHolds(groups.countDistinct(), recorded.groups.distinct);
    // Sums of small whole numbers are exact, so every library rounds only once.
    recorded.cuts.forEach((cut, i) => {
      assert.equal(v.trimmedMean(cut), recorded.trimmedMeans[i]);
      assertHolds(groups.trimmedMean(cut), recorded.groups.trimmedMeans[i]);
    });
    for (const [ties, expected] of Object.entries(recorded.fractionRanks))
      assertHolds(v.ranks({ ties, fraction: true }), expected);
  });

  it('give the known results', () => {
    const v = IntVector.of(4, 2, 4, 2, 9);
    assert.deepEqual([v.mode(), v.countDistinct(), v.trimmedMean(0.2)], [2, 3, 10 / 3]);
    assert.deepEqual(v.summary(['mode', 'countDistinct']), { mode: 2, countDistinct: 3 });
    assert.equal(Float64Vector.of(-0, 1, 1, 0, -0).mode(), 0);
    assert.equal(Float64Vector.of(-Infinity, 1, 2, Infinity).trimmedMean(0.25), 1.5);
    assert.equal(
      Int64Vector.of(-(2n ** 62n), 2n ** 62n + 3n, 2n ** 63n - 1n, -(2n ** 63n)).trimmedMean(0.25),
      1.5,
    );
    assertHolds(v.segments([0, 0, 5]).countDistinct(), [0, 3]);
  });

  it('fill into, and never round a 64-bit mode', () => {
    const into = new Float64MVector(2);
    const rows = IntVector.of(1, 1, 7, 5, 6, 6).rows(3);
    assert.equal(rows.mode({ into }), into);
    assertHolds(into, [1, 6]);
    assertHolds(rows.trimmedMean(0.4, { into }), [1, 6]);
    const wide = Uint64Vector.of(2n ** 64n - 1n, 5n, 2n ** 64n - 1n);
    assert.equal(wide.mode(), 2n ** 64n - 1n);
    assertRefused(() => wide.rows(3).mode(), RangeError, 'bigint: true');
  });

  it('refuse a wrong cut, a NaN on request, and a mean of booleans', () => {
    const v = Float64Vector.of(1, NaN, 2, 3);
    for (const target of [v, v.rows(2)]) {
      for (const cut of [-0.1, 0.5, NaN])
        assertRefused(() => target.trimmedMean(cut), RangeError, 'cut must be');
      assertRefused(() => target.trimmedMean(), TypeError, 'cut must be');
      for (const [name, ...given] of [['mode'], ['countDistinct'], ['trimmedMean', 0.25]])
        assertRefused(() => target[name](...given, { nan: 'raise' }), RangeError, 'no NaN');
    }
    assertRefused(() => BoolVector.of(true).trimmedMean(0), TypeError, 'numeric');
  });
});
