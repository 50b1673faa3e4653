/** The twelve kinds as the documentation states them, with values for tests to use. */
import fc from 'fast-check';
import * as library from 'unboxed-vector';

const classes = { ...library };

const NOT_NUMBERS = [null, undefined, '3', true, {}, [1], Symbol('x')];

/** Wide values find faults of range, and narrow ones faults among ties. */
function mixOf(wide, narrow, edges) {
  return fc.oneof(wide, narrow, fc.constantFrom(...edges));
}

function integers(min, max) {
  const edges = [min, min + 1, 0, 1, max - 1, max];
  return {
    min,
    max,
    edges,
    element: mixOf(fc.integer({ min, max }), fc.integer({ min: Math.max(min, -3), max: 3 }), edges),
    wrongValues: [min - 1, max + 1, 0.5, Number.NaN, Number.POSITIVE_INFINITY],
    wrongTypes: [...NOT_NUMBERS, 1n],
    of: Number,
  };
}

function bigints(min, max) {
  const edges = [min, min + 1n, 0n, 2n ** 32n, 2n ** 53n + 1n, max - 1n, max];
  return {
    min,
    max,
    edges,
    element: mixOf(fc.bigInt({ min, max }), fc.bigInt({ min: min < 0n ? -3n : 0n, max: 3n }), edges),
    wrongValues: [min - 1n, max + 1n, 0.5, 2 ** 53, Number.NaN, ...(min === 0n ? [-1] : [])],
    wrongTypes: NOT_NUMBERS,
    of: BigInt,
  };
}

function floats(wide, least, greatest) {
  const edges = [Number.NaN, ...[0, least, greatest, Number.POSITIVE_INFINITY].flatMap((x) => [x, -x])];
  return {
    min: Number.NEGATIVE_INFINITY,
    max: Number.POSITIVE_INFINITY,
    greatest,
    edges,
    element: mixOf(wide, fc.integer({ min: -3, max: 3 }), edges),
    wrongValues: [],
    wrongTypes: [...NOT_NUMBERS, 1n],
    of: Number,
  };
}

const booleans = {
  min: false,
  max: true,
  edges: [false, true],
  element: fc.boolean(),
  wrongValues: [],
  wrongTypes: [null, undefined, 'true', 0, 1, 1n, {}],
  of: (n) => n % 2 !== 0,
};

const TABLE = {
  Int: [BigInt64Array, integers(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)],
  Int8: [Int8Array, integers(-(2 ** 7), 2 ** 7 - 1)],
  Int16: [Int16Array, integers(-(2 ** 15), 2 ** 15 - 1)],
  Int32: [Int32Array, integers(-(2 ** 31), 2 ** 31 - 1)],
  Int64: [BigInt64Array, bigints(-(2n ** 63n), 2n ** 63n - 1n)],
  Uint8: [Uint8Array, integers(0, 2 ** 8 - 1)],
  Uint16: [Uint16Array, integers(0, 2 ** 16 - 1)],
  Uint32: [Uint32Array, integers(0, 2 ** 32 - 1)],
  Uint64: [BigUint64Array, bigints(0n, 2n ** 64n - 1n)],
  Float32: [Float32Array, floats(fc.float(), 2 ** -149, 2 ** 128 - 2 ** 104)],
  Float64: [Float64Array, floats(fc.double(), Number.MIN_VALUE, Number.MAX_VALUE)],
  Bool: [Uint8Array, booleans],
};

/**
 * Besides its classes and storage, each kind has `element` and `elements(constraints)`, arbitraries;
 * `of(n)`, the element for an integer from 0 to 127; and `wrongValues` and `wrongTypes`, which it refuses.
 */
export const KINDS = Object.entries(TABLE).map(([name, [Storage, values]]) => ({
  name,
  Vector: classes[`${name}Vector`],
  MVector: classes[`${name}MVector`],
  Storage,
  width: Storage.BYTES_PER_ELEMENT,
  isFloat: name.startsWith('Float'),
  // Long enough to cross from the JavaScript loops to the native ones.
  elements: (constraints) => fc.array(values.element, { maxLength: 150, size: 'max', ...constraints }),
  ...values,
}));

export const KIND = Object.fromEntries(KINDS.map((kind) => [kind.name, kind]));
export const NUMERIC_KINDS = KINDS.filter(({ name }) => name !== 'Bool');
export const FLOAT_KINDS = KINDS.filter(({ isFloat }) => isFloat);

/** Declares a test that runs `body` on each of `kinds`. */
export function itForEach(kinds, title, body) {
  describe(title, () => {
    for (const kind of kinds) it(kind.name, () => body(kind));
  });
}
