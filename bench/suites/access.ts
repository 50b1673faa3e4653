/** A user's loop of reads and writes, after every kind has been used and frozen. */
import { type Case, type Contender, sizeName } from '../harness/case.js';
import { allocatesAtMost, within } from '../harness/targets.js';
import type { Check } from '../order/checks.js';
import { KEY_KINDS, type KeyArray, type KeyKind, type Keys, Workload } from '../order/workload.js';
import { useEveryKind } from '../specialisation/every-kind.js';

/** Fits the cache, so that waiting for memory hides no overhead. */
const N = 1e5;

/** Anything allocated per element would come to a thousand times more. */
const NOTHING = 1000;

// Each loop moves every element one place up, and the last to the front. It reads the length once: Node 20 is slow
// to read that of a typed array, which would flatter the vectors.

function rotateUnsafe(v: Keys): undefined {
  const n = v.length;
  let previous = v.unsafeRead(n - 1);
  for (let i = 0; i < n; i++) {
    const x = v.unsafeRead(i);
    v.unsafeWrite(i, previous);
    previous = x;
  }
}

function rotateChecked(v: Keys): undefined {
  const n = v.length;
  let previous = v.read(n - 1);
  for (let i = 0; i < n; i++) {
    const x = v.read(i);
    v.write(i, previous);
    previous = x;
  }
}

function rotateArray(v: KeyArray): undefined {
  const n = v.length;
  let previous = v[n - 1];
  for (let i = 0; i < n; i++) {
    const x = v[i];
    v[i] = previous;
    previous = x;
  }
}

const isRotated: Check = (input, output) => output.every((x, i) => x === input[(i || input.length) - 1]);

function contenders(kind: KeyKind): Contender[] {
  useEveryKind();
  const work = new Workload(kind, 'random', N);
  // Without the library, safe integers would be kept in a Float64Array.
  const raw = kind === 'Int' ? new Workload('Float64', 'random', N) : work;
  return [
    work.onVectors('unsafe', isRotated, rotateUnsafe),
    work.onVectors('checked', isRotated, rotateChecked),
    raw.onArrays('typed array', isRotated, rotateArray),
  ];
}

export const ACCESS: Case[] = KEY_KINDS.map((kind) => ({
  name: `access/${kind}/${sizeName(N)}`,
  n: N,
  targets: [
    within('unsafe', 'typed array', kind === 'Int' ? 8 : 1.2),
    within('checked', 'typed array', kind === 'Int' ? 10 : 1.8),
    allocatesAtMost(['unsafe', 'checked'], NOTHING),
  ],
  contenders: () => contenders(kind),
}));
