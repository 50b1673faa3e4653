/** Every statistic of every kind of part, against the vector's own method on each part. */
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { BoolVector, column, Float64MVector } from 'unboxed-vector';
import { itForEach, NUMERIC_KINDS } from '../support/kinds.js';
import { forAll } from '../support/property.js';
import { assertAgrees, expectedOf, POSITIONS } from './model.js';

const METHODS = ['linear', 'inverted_cdf', 'averaged_inverted_cdf', 'hazen', 'nearest', 'median_unbiased'];
const upTo = (max, min = 0) => fc.integer({ min, max });
const listOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const ascending = (numbers) => numbers.toSorted((a, b) => a - b);
const probability = fc.oneof(fc.constantFrom(0, 0.5, 1), fc.double({ min: 0, max: 1, noNaN: true }));

/** Each is an arbitrary of the name of a method, then its arguments. */
const slicings = (n) => [
  upTo(12, 1).map((width) => ['rows', n % width === 0 ? width : Math.max(n, 1)]),
  fc.array(upTo(n), { minLength: 1, maxLength: 30 }).map((offsets) => ['segments', ascending(offsets)]),
  upTo(40).chain((most) => listOf(upTo(most), n).map((keys) => ['byKey', keys])),
];
const windowings = (n) => [
  fc
    .tuple(fc.oneof(upTo(9, 1), upTo(n + 5, 1)), fc.boolean(), fc.option(upTo(3), { nil: undefined }))
    .map(([size, center, least]) => ['rolling', size, { center, minCount: least && Math.min(least, size) }]),
  fc
    .tuple(listOf(upTo(n), n), upTo(40, 1), fc.constantFrom('right', 'left', 'both', 'neither'), upTo(3))
    .map(([times, halves, closed, minCount]) => [
      'rollingBy',
      ascending(times),
      halves / 2,
      { closed, minCount },
    ]),
];

/** Elements, some of which a bitmap, a mask or the option `nan` leaves out, and a cut of them. */
const scenes = (kind, cuts) =>
  kind.elements({ maxLength: 70 }).chain((elements) => {
    const n = elements.length;
    const flags = fc.option(
      listOf(
        upTo(4).map((x) => x > 0),
        n,
      ),
      { nil: undefined, freq: 2 },
    );
    const nan = fc.constantFrom('omit', 'propagate');
    const cut = fc.oneof(...cuts(n));
    return fc.record({
      elements: fc.constant(elements),
      valid: flags,
      mask: flags,
      nan,
      split: upTo(n),
      cut,
    });
  });

function stage(kind, { elements, valid, mask, nan, split, cut: [method, ...args] }) {
  const vector = kind.Vector.from(elements);
  const n = vector.length;
  const validity = new Uint8Array(Math.ceil(n / 8));
  for (let i = 0; i < n; i++) validity[i >> 3] |= (valid?.[i] ?? 1) << (i % 8);
  const chunks = [
    { values: vector.take(split), validity },
    { values: vector.drop(split), validity, offset: split },
  ];
  const isPresent = (i) =>
    valid?.[i] !== false && mask?.[i] !== false && !(nan === 'omit' && Number.isNaN(elements[i]));
  return {
    vector,
    parts: (valid ? column(chunks) : vector)[method](...args),
    options: { nan, where: mask && BoolVector.from(mask) },
    positions: POSITIONS[method](n, ...args).map((all) => all.filter(isPresent)),
    minCount: args.at(-1).minCount ?? (method === 'rolling' ? args[0] : 0),
  };
}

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
