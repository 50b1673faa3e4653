/** Seeded properties. `RUNS=1000 npm test` lengthens them all. */
import fc from 'fast-check';
import { SEED } from './seed.js';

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
