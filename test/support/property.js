/** Seeded randomness. `SEED=123 npm test` repeats a run, and `RUNS=1000` lengthens every property. */
import fc from 'fast-check';

export const SEED = Number(process.env.SEED ?? Math.floor(Math.random() * 2 ** 31));
// Child processes and workers inherit it.
process.env.SEED = String(SEED);

const parameters = { seed: SEED, numRuns: Number(process.env.RUNS ?? 40), includeErrorInReport: true };

/** Checks that the last argument throws for no values of the arbitraries before it. */
export function forAll(...args) {
  const body = args.pop();
  fc.assert(
    fc.property(...args, (...values) => void body(...values)),
    parameters,
  );
}

export function forAllAsync(...args) {
  const body = args.pop();
  return fc.assert(
    fc.asyncProperty(...args, async (...values) => void (await body(...values))),
    parameters,
  );
}

/** Returns a source of 32-bit unsigned integers (Marsaglia's xorshift), for inputs too long for fast-check. */
export function randomWords(salt = 0) {
  let state = Math.imul(SEED + salt, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
}

/** Shuffles an array or typed array in place. */
export function shuffle(array, next = randomWords()) {
  for (let i = array.length - 1; i > 0; i--) {
    const j = next() % (i + 1);
    [array[i], array[j]] = [array[j], array[i]];
  }
  return array;
}
