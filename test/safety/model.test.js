/** Random programs of slices, casts, writes, freezes and thaws, against a model made of typed arrays. */
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { assertRefused, assertSameBits, bytesOf } from '../support/assertions.js';
import { KIND, NUMERIC_KINDS } from '../support/kinds.js';
import { range } from '../support/model.js';
import { forAll } from '../support/property.js';

// Casts would make NaNs, whose order is open.
const INTEGER_KINDS = NUMERIC_KINDS.filter(({ isFloat }) => !isFloat);

const cellOf = ({ array }, n) => (array.BYTES_PER_ELEMENT === 8 ? BigInt(n) : n);
const classOf = (kind, mutable) => (mutable ? kind.MVector : kind.Vector);

// A handle is `{ vector, kind, mutable, array, revokedBy }`. Its `array` aliases as its `vector` should.
// A step takes a handle and two random numbers, and returns any new handle.

const ANY_STEPS = {
  sliceN(h, a, b) {
    const start = a % (h.array.length + 1);
    const end = h.array.length - ((b % (h.array.length - start + 1)) >> 2);
    return { ...h, vector: h.vector.sliceN(start, end - start), array: h.array.subarray(start, end) };
  },
  unsafeCast(h, a) {
    const { buffer, byteOffset, byteLength } = h.array;
    const kind = INTEGER_KINDS[a % INTEGER_KINDS.length];
    const cast = () => h.vector.unsafeCast(classOf(kind, h.mutable));
    const divides = byteOffset % kind.width === 0 && byteLength % kind.width === 0;
    if (!divides && !h.revokedBy) return assertRefused(cast, RangeError);
    return {
      ...h,
      kind,
      vector: cast(),
      array: new kind.Storage(buffer, byteOffset, byteLength / kind.width),
    };
  },
  copy(h) {
    const vector = h.mutable ? h.vector.freeze() : h.vector.thaw();
    return { ...h, vector, mutable: !h.mutable, array: h.array.slice() };
  },
  convert(h) {
    const method = h.mutable ? 'unsafeFreeze' : 'unsafeThaw';
    const converted = { ...h, vector: h.vector[method](), mutable: !h.mutable };
    h.revokedBy = method;
    return converted;
  },
};

const MUTABLE_STEPS = {
  write(h, a, b) {
    const i = a % (h.array.length + 1);
    const write = () => h.vector.write(i, b % 128);
    if (i === h.array.length && !h.revokedBy) return assertRefused(write, RangeError);
    write();
    h.array[i] = cellOf(h, b % 128);
  },
  fill(h, a) {
    h.vector.fill(a % 128);
    h.array.fill(cellOf(h, a % 128));
  },
  reverse(h) {
    h.vector.reverse();
    h.array.reverse();
  },
  sort(h) {
    h.vector.sort();
    h.array.sort();
  },
  moveFrom(h, a) {
    const by = a % (h.array.length + 1);
    h.vector.drop(by).moveFrom(h.vector.take(h.array.length - by));
    h.array.copyWithin(by, 0);
  },
  grow(h, a) {
    const array = new h.kind.Storage(h.array.length + (a % 9));
    array.set(h.array);
    return { ...h, vector: h.vector.grow(a % 9), array };
  },
};

function assertAgrees({ vector, kind, mutable, array, revokedBy }) {
  assert.deepEqual([vector.constructor, vector.length], [classOf(kind, mutable), array.length]);
  if (!revokedBy) assertSameBits(bytesOf(mutable ? vector.view() : vector.unsafeView()), array);
}

it('handles agree with a model through any program of slices, casts, writes, freezes and thaws', () => {
  const steps = { ...ANY_STEPS, ...MUTABLE_STEPS };
  const step = fc.tuple(
    fc.constantFrom(...Object.keys(steps), 'sliceN', 'unsafeCast'),
    fc.nat(),
    fc.nat(),
    fc.nat(),
  );
  forAll(fc.nat(100), fc.array(step, { maxLength: 200, size: 'max' }), (words, program) => {
    const array = Uint8Array.from(range(8 * words), (i) => i * 37);
    const handles = [{ vector: KIND.Uint8.MVector.from(array), kind: KIND.Uint8, mutable: true, array }];
    for (const [name, pick, a, b] of program) {
      const h = handles[pick % handles.length];
      if (name in MUTABLE_STEPS && !h.mutable) continue;
      const run = () => steps[name](h, a, b);
      const made = h.revokedBy ? assertRefused(run, TypeError, h.revokedBy) : run();
      if (made) handles.push(made);
      handles.forEach(assertAgrees);
    }
  });
});
