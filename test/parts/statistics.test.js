/** Every statistic of every kind of part, against the vector's own method on each part. */
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Float64MVector } from 'unboxed-vector';
import { itForEach, NUMERIC_KINDS } from '../support/kinds.js';
import { forAll } from '../support/property.js';
import { assertAgrees, expectedOf } from './model.js';
import { listOf, scenes, slicings, stage, upTo, windowings } from './scenes.js';

const METHODS = ['linear', 'inverted_cdf', 'averaged_inverted_cdf', 'hazen', 'nearest', 'median_unbiased'];
const probability = fc.oneof(fc.constantFrom(0, 0.5, 1), fc.double({ min: 0, max: 1, noNaN: true }));

/** `find` gives the integers `expected` as a column of kind `name`, with null for NaN, or throws if one does not fit. */
function assertBigints(find, expected, name) {
  const integers = expected.filter((x) => !Number.isNaN(x)).map(BigInt);
  const wrap = name === 'Uint64' ? BigInt.asUintN : BigInt.asIntN;
  if (integers.some((x) => wrap(64, x) !== x)) return assert.throws(find, /RangeError.* the range of/);
  const results = find();
  assert.equal(results.kind.name, name);
  assert.deepEqual(results.toVector({ nulls: 'omit' }).toArray(), integers);
  assert.deepEqual(
    results.rows(1).count().toArray(),
    expected.map((x) => Number(!Number.isNaN(x))),
  );
}

describe('parts against the methods of a vector', () => {
  itForEach(NUMERIC_KINDS, 'each statistic of each part', (kind) => {
    const anyScene = scenes(kind, (n) => [...slicings(n), ...windowings(n)]);
    forAll(anyScene, probability, fc.constantFrom(...METHODS), upTo(2), (scene, p, method, ddof) => {
      const { vector, parts, options, positions, minCount } = stage(kind, scene);
      assert.equal(parts.length, positions.length);
      const calls = [
        ...'count sum mean minimum maximum minIndex maxIndex median mad'.split(' ').map((name) => [name, {}]),
        ['sum', { exact: true }],
        ['variance', { ddof }],
        ['standardDeviation', { ddof }],
        ['quantile', p, { method }],
      ];
      for (const [statistic, ...args] of calls) {
        const find = (more) =>
          parts[statistic](...args.slice(0, -1), { ...args.at(-1), ...options, ...more });
        const vectors = positions.map((own) => vector.backpermute(own));
        const expected = vectors.map((part, i) => expectedOf(part, positions[i], minCount, statistic, args));
        if (!kind.name.startsWith('Float') && /^(sum|m..imum)$/.test(statistic))
          assertBigints(() => find({ bigint: true }), expected, kind.name === 'Uint64' ? 'Uint64' : 'Int64');
        if (expected.some((x) => typeof x === 'bigint' && BigInt(Number(x)) !== x)) {
          assert.throws(() => find(), { name: 'RangeError', message: /bigint: true/ });
          continue;
        }
        const results = find();
        assert.equal(results.length, positions.length);
        for (const [i, part] of vectors.entries())
          assertAgrees(results.read(i), expected[i], part, statistic, `part ${i}`);
        if (results.kind.name !== 'Float64') continue;
        const into = Float64MVector.replicate(positions.length, 12.34);
        assert.equal(find({ into }), into);
        assert.deepEqual(into.toArray(), results.toArray());
      }
      assert.deepEqual(
        parts.quantiles([p, 0.5, p], { method, ...options }).map((results) => results.toArray()),
        [p, 0.5, p].map((each) => parts.quantile(each, { method, ...options }).toArray()),
      );
    });
  });

  itForEach(NUMERIC_KINDS, 'the top and the bottom k of each slice', (kind) => {
    forAll(
      scenes(kind, slicings),
      upTo(60),
      fc.constantFrom('topKIndices', 'bottomKIndices'),
      (scene, k, name) => {
        const { vector, parts, options, positions } = stage(kind, scene);
        const { indices, offsets } = parts[name](k, options);
        const expected = positions.map((own) => Array.from(vector.backpermute(own)[name](k), (i) => own[i]));
        assert.deepEqual(indices.toArray(), expected.flat());
        assert.deepEqual(offsets.toArray(), [
          0,
          ...expected.map((_, i) => expected.slice(0, i + 1).flat().length),
        ]);
      },
    );
  });

  itForEach(NUMERIC_KINDS, 'weighted quantiles of each slice', (kind) => {
    const weighting = fc.constantFrom(['counts', 1], ['weights', 0.1]);
    forAll(
      scenes(kind, slicings),
      listOf(upTo(3), 70),
      weighting,
      probability,
      (scene, all, [name, unit], p) => {
        const { vector, parts, options, positions } = stage(kind, scene);
        const weigh = (own) => ({ [name]: Float64Array.from(own, (i) => all[i] * unit) });
        assert.deepEqual(
          parts.quantile(p, { ...options, ...weigh(scene.elements.keys()) }).toArray(),
          positions.map((own) => vector.backpermute(own).quantile(p, weigh(own))),
        );
      },
    );
  });
});
