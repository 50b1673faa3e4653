/** Filling a vector directly, against going through an array of boxed values. */
import { IntVector } from 'unboxed-vector';
import { type Case, type Contender, sizeName } from '../harness/case.js';

const element = (i: number): number => i * 1_000_003;

function* elements(n: number): Generator<number> {
  for (let i = 0; i < n; i++) yield element(i);
}

function filling(name: string, n: number, run: () => IntVector): Contender<IntVector> {
  const check = (vector: IntVector): boolean => {
    for (let i = 0; i < n; i++) if (vector.read(i) !== element(i)) return false;
    return vector.length === n;
  };
  return { name, run, check };
}

export const FILLING: Case[] = [1e6, 1e7].map((n) => ({
  name: `fill/Int/${sizeName(n)}`,
  n,
  peak: true,
  contenders: () => [
    filling('generate', n, () => IntVector.generate(n, element)),
    filling('from a generator', n, () => IntVector.from(elements(n))),
    filling('through an array', n, () => IntVector.from(Array.from({ length: n }, (_, i) => element(i)))),
  ],
}));
