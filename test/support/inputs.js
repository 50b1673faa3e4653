/** Seeded inputs too long for fast-check. */
import { makeInput, PATTERNS, randomBelow, seededRandom } from '../../out/bench/patterns.js';
import { SEED } from './seed.js';

export { PATTERNS, randomBelow };

export const randomWords = (salt = 0) => seededRandom(SEED + salt);

/** A typed array for `kind.MVector.wrap`. */
export const storageOf = ({ name }, pattern, n) => makeInput(name, pattern, n, SEED + n);

export const vectorOf = (kind, pattern, n) => kind.MVector.wrap(storageOf(kind, pattern, n));

/** Shuffles an array or typed array in place. */
export function shuffle(array, random = randomWords()) {
  for (let i = array.length - 1; i > 0; i--) {
    const j = randomBelow(random, i + 1);
    [array[i], array[j]] = [array[j], array[i]];
  }
  return array;
}
