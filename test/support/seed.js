/** The seed of all randomness in the tests. `SEED=123 npm test` repeats a run. */
export const SEED = Number(process.env.SEED ?? Math.floor(Math.random() * 2 ** 31));

// Child processes and workers inherit it.
process.env.SEED = String(SEED);
