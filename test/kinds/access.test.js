import assert from 'node:assert/strict';
import fc from 'fast-check';
import { IntMVector } from 'unboxed-vector';
import { assertHolds, assertRefused } from '../support/assertions.js';
import { itForEach, KINDS } from '../support/kinds.js';
import { forAll } from '../support/property.js';

const WRITERS = [
  ['write', 'swap', 'exchange', 'modify'],
  ['unsafeWrite', 'unsafeSwap', 'unsafeExchange', 'unsafeModify'],
];

describe('element access', () => {
  itForEach(KINDS, 'read and unsafeRead see each element', ({ Vector, MVector, elements }) => {
    forAll(fc.constantFrom(Vector, MVector), elements(), (Class, xs) => {
      const v = Class.from(xs);
      assert.equal(v.length, xs.length);
      for (const [i, x] of xs.entries()) assert.deepEqual([v.read(i), v.unsafeRead(i)], [x, x]);
    });
  });

  itForEach(KINDS, 'at is that of Array', ({ Vector, edges }) => {
    const v = Vector.from(edges);
    for (const i of [0, 1, -1, 1.9, -0.5, -1.5, 99, -99, '1', null, undefined, NaN, Infinity, 2 ** 32]) {
      assert.equal(v.at(i), edges.at(i), `at(${i})`);
    }
  });

  for (const [write, swap, exchange, modify] of WRITERS) {
    itForEach(KINDS, `${write}, ${swap}, ${exchange} and ${modify} change only their places`, (kind) => {
      const { MVector, element, elements } = kind;
      forAll(elements({ minLength: 1, maxLength: 9 }), fc.nat(), fc.nat(), element, (xs, a, b, x) => {
        const [i, j] = [a % xs.length, b % xs.length];
        const changedBy = (change) => {
          const v = MVector.from(xs);
          change(v);
          return v.toArray();
        };
        const checkedArguments = (...args) => {
          assert.deepEqual(args, [xs[i], i]);
          return x;
        };
        const stores = [
          (v) => v[write](i, x),
          (v) => assert.equal(v[exchange](i, x), xs[i]),
          (v) => v[modify](i, checkedArguments),
        ];
        for (const store of stores) assert.deepEqual(changedBy(store), xs.with(i, x));
        const swapped = changedBy((v) => v[swap](i, j));
        assert.deepEqual(swapped, xs.with(i, xs[j]).with(j, xs[i]));
      });
    });
  }

  itForEach(KINDS, 'unsafe accessors never reach the neighbours of a slice', ({ MVector, of }) => {
    const whole = MVector.replicate(9, of(1));
    const v = whole.sliceN(3, 3).fill(of(0));
    for (const i of [-1, -0.5, 2.5, 3, 4, 2 ** 31, 2 ** 32 - 1, 2 ** 32 + 3, NaN]) {
      if (whole.kind.name !== 'Bool') assert.notEqual(v.unsafeRead(i), of(1));
      v.unsafeWrite(i, of(0));
    }
    assertHolds(whole, [1, 1, 1, 0, 0, 0, 1, 1, 1].map(of));
  });

  it('an Int is read up to both ends of the safe range, and no further', () => {
    const most = 2n ** 53n - 1n;
    const safe = [most, -most, 2n ** 31n, -(2n ** 31n) - 1n, 2n ** 32n, -(2n ** 32n)];
    for (const x of safe) {
      const v = IntMVector.wrap(BigInt64Array.of(x));
      assert.deepEqual([v.read(0), v.exchange(0, 0)], [Number(x), Number(x)]);
    }
    for (const x of [most + 1n, -most - 1n, most + 2n, -(2n ** 63n)]) {
      const array = BigInt64Array.of(x);
      assertRefused(() => IntMVector.wrap(array).read(0), RangeError, 'safe integer');
      assertRefused(() => IntMVector.wrap(array).exchange(0, 1), RangeError, 'safe integer');
      assert.equal(array[0], x);
    }
  });

  it('the index operator throws, and points to read and write', () => {
    for (const v of [IntMVector.of(7), IntMVector.of(7).freeze()]) {
      assertRefused(() => v[0], TypeError, 'read', 'write');
      assertRefused(() => Object.assign(v, { 0: 1 }), TypeError, 'read', 'write');
      assertHolds(v, [7]);
    }
  });

  it('length cannot be set', () => {
    assertRefused(() => Object.assign(IntMVector.of(7), { length: 0 }), TypeError);
  });

  it('immutable vectors have nothing that writes', () => {
    const v = IntMVector.of(7).freeze();
    const writers = [...WRITERS.flat(), 'fill', 'copyFrom', 'moveFrom', 'reverse', 'sort', 'select', 'view'];
    for (const name of writers) assert.equal(name in v, false, name);
  });
});
