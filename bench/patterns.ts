/** Seeded inputs of any kind, for the benchmarks and the tests. */
import type { KindName, StorageOf } from 'unboxed-vector';

/** Returns 32 random bits, unsigned, at each call. */
export type Random = () => number;

/** Chris Doty-Humphrey's Small Fast Chaotic generator, sfc32. */
export function seededRandom(seed: number): Random {
  const state = Int32Array.of(seed / 2 ** 32, seed, 0x9e3779b9, 1);
  const next = (): number => {
    const result = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result >>> 0;
  };
  // Neighbouring seeds need a few rounds to drift apart.
  for (let i = 0; i < 15; i++) next();
  return next;
}

/** A whole number from 0 to `bound - 1`. */
export function randomBelow(random: Random, bound: number): number {
  return Math.floor(random() * 2 ** -32 * bound);
}

/** Fills `keys` with safe integers, which `ENCODINGS` then scales to a kind without changing their order. */
type Shape = (keys: Float64Array, random: Random) => void;

const KEY_LIMIT = 2 ** 53;
const FEW = 16;

function randomKey(random: Random): number {
  return Math.max(((random() | 0) >> 10) * 2 ** 32 + random(), 1 - KEY_LIMIT);
}

/** A shape given as ranks from 0 to n - 1, which are spread evenly over the whole range of keys. */
function ranked(rankAt: (i: number, n: number, random: Random) => number): Shape {
  return (keys, random) => {
    const n = keys.length;
    const step = 2 * Math.floor((KEY_LIMIT - 1) / (n + 2));
    const shift = randomBelow(random, step / 2);
    for (let i = 0; i < n; i++) keys[i] = (rankAt(i, n, random) - (n >>> 1)) * step + shift;
  };
}

/** David Musser's permutation, on which a median-of-three pivot splits off two keys at a time. */
function medianOfThreeKiller(i: number, n: number): number {
  const half = 2 * (n >>> 2);
  if (i >= 2 * half) return i;
  if (i >= half) return 2 * (i - half) + 1;
  return i % 2 === 0 ? i : half + i - 1;
}

const ascending = ranked((i) => i);

const SHAPES = {
  random(keys, random) {
    for (let i = 0; i < keys.length; i++) keys[i] = randomKey(random);
  },
  sorted: ascending,
  reversed: ranked((i, n) => n - 1 - i),
  'organ-pipe': ranked((i, n) => Math.min(2 * i, 2 * (n - i) - 1)),
  'few-distinct'(keys, random) {
    const values = Float64Array.from({ length: FEW }, () => randomKey(random));
    for (let i = 0; i < keys.length; i++) keys[i] = values[randomBelow(random, FEW)];
  },
  'all-equal'(keys, random) {
    keys.fill(randomKey(random));
  },
  // Rank r comes up in proportion to about 1 / (r + 1).
  zipf: ranked((_, n, random) => Math.floor(Math.exp(random() * 2 ** -32 * Math.log(n + 1))) - 1),
  // Sorted, then one swap of two random places for each hundred keys.
  'nearly-sorted'(keys, random) {
    ascending(keys, random);
    for (let swaps = Math.ceil(keys.length / 100); swaps > 0; swaps--) {
      const i = randomBelow(random, keys.length);
      const j = randomBelow(random, keys.length);
      [keys[i], keys[j]] = [keys[j], keys[i]];
    }
  },
  'quickselect-killer': ranked(medianOfThreeKiller),
} satisfies Record<string, Shape>;

/** A standard normal number, by Box and Muller's method. */
function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log((random() + 1) * 2 ** -32)) * Math.cos(2 * Math.PI * random() * 2 ** -32);
}

/** Series as programs measure them. These are values, which no kind scales. */
const MEASUREMENTS = {
  // Whole milliseconds around a median of 20, with a long tail. A million take about 500 distinct values.
  latencies(values, random) {
    for (let i = 0; i < values.length; i++) values[i] = Math.round(20 * Math.exp(0.8 * normal(random)));
  },
  // Prices from 0.00 to 99.99, which as floats take 10,000 distinct values.
  prices(values, random) {
    for (let i = 0; i < values.length; i++) values[i] = randomBelow(random, 10_000) / 100;
  },
  'random-walk'(values, random) {
    for (let i = 0, x = 1e4; i < values.length; i++) values[i] = x += normal(random);
  },
  trend(values, random) {
    for (let i = 0; i < values.length; i++) values[i] = 1000 + i / 100 + 50 * normal(random);
  },
} satisfies Record<string, Shape>;

export type Pattern = keyof typeof SHAPES | keyof typeof MEASUREMENTS;
/** The patterns that try an algorithm, in every kind. */
export const PATTERNS = Object.keys(SHAPES) as Pattern[];
/** The patterns that users have, for kinds of 32 bits or more. */
export const REALISTIC_PATTERNS = Object.keys(MEASUREMENTS) as Pattern[];

/** Keeps the top bits of each key. */
function narrowed<T extends { [i: number]: number }>(Type: new (n: number) => T, bits: number, bias = 0) {
  const scale = 2 ** (bits - 1) / KEY_LIMIT;
  return (keys: Float64Array): T => {
    const out = new Type(keys.length);
    for (let i = 0; i < keys.length; i++) out[i] = Math.floor(keys[i] * scale) + bias;
    return out;
  };
}

/** Stores each key as 64 bits, by little-endian halves: a bigint for each would cost ten times as much. */
function widened(keys: Float64Array, shift: number, signBit = 0): ArrayBuffer {
  const halves = new Int32Array(2 * keys.length);
  const scale = 2 ** (shift - 32);
  // The low bits repeat in the space that the shift opens, so that the value does not fit a double.
  const repeated = 2 ** shift - 1;
  for (let i = 0; i < keys.length; i++) {
    halves[2 * i] = (keys[i] << shift) | (keys[i] & repeated);
    halves[2 * i + 1] = Math.floor(keys[i] * scale) ^ signBit;
  }
  return halves.buffer;
}

function toUnitRange(keys: Float64Array): Float64Array {
  for (let i = 0; i < keys.length; i++) keys[i] /= KEY_LIMIT;
  return keys;
}

const ENCODINGS: { [K in KindName]: (keys: Float64Array) => StorageOf<K> } = {
  Int: (keys) => new BigInt64Array(widened(keys, 0)),
  Int8: narrowed(Int8Array, 8),
  Int16: narrowed(Int16Array, 16),
  Int32: narrowed(Int32Array, 32),
  Int64: (keys) => new BigInt64Array(widened(keys, 10)),
  Uint8: narrowed(Uint8Array, 8, 2 ** 7),
  Uint16: narrowed(Uint16Array, 16, 2 ** 15),
  Uint32: narrowed(Uint32Array, 32, 2 ** 31),
  Uint64: (keys) => new BigUint64Array(widened(keys, 10, 2 ** 31)),
  Float32: (keys) => new Float32Array(toUnitRange(keys)),
  Float64: toUnitRange,
  Bool: narrowed(Uint8Array, 1, 1),
};

/** Stores values as they are, or rounded if the kind is of integers. */
function unscaled(kind: KindName, values: Float64Array): StorageOf<KindName> {
  if (kind === 'Float64') return values;
  if (kind === 'Float32') return new Float32Array(values);
  const whole = values.map(Math.round);
  if (kind === 'Int32') return new Int32Array(whole);
  if (kind === 'Uint32') return new Uint32Array(whole);
  if (kind === 'Int' || kind === 'Int64') return new BigInt64Array(widened(whole, 0));
  if (kind === 'Uint64') return new BigUint64Array(widened(whole, 0));
  throw new RangeError(`${kind} is too narrow for a realistic pattern`);
}

export const KIND_NAMES = Object.keys(ENCODINGS) as KindName[];

/**
 * A new typed array of `n` elements, ready for the kind's `wrap`. In each of `PATTERNS`, integers span the
 * kind's whole range, and floats lie from -1 to 1, with no NaN or -0.
 */
export function makeInput<K extends KindName>(kind: K, pattern: Pattern, n: number, seed = 1): StorageOf<K> {
  const keys = new Float64Array(n);
  if (pattern in MEASUREMENTS) {
    MEASUREMENTS[pattern as keyof typeof MEASUREMENTS](keys, seededRandom(seed));
    return unscaled(kind, keys) as StorageOf<K>;
  }
  SHAPES[pattern as keyof typeof SHAPES](keys, seededRandom(seed));
  return ENCODINGS[kind](keys);
}
