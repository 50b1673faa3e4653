/** Whole programs on a vector and on a typed array, in a process that has used every kind. */
import { throws } from 'node:assert/strict';
import type { Case, Contender } from '../harness/case.js';
import { geometricMean, type Target, within, worstOf } from '../harness/targets.js';
import { CLASSES, KEY_KINDS, type KeyKind, type Keys } from '../order/workload.js';
import { randomBelow, seededRandom } from '../patterns.js';
import { COMPARING, PROGRAMS, type Program } from '../programs/programs.js';
import { useEveryKind } from '../specialisation/every-kind.js';

/** Fits the cache, so that waiting for memory hides no overhead. */
const N = 4 ** 8;

/** Enough for V8 to leave the code that it compiled in mid-loop, on either side. */
const WARM_UP_RUNS = 12;

/** A time in milliseconds since 1970, which needs 41 bits. */
const WIDE = 1.7e12;

const NAMES = Object.keys(PROGRAMS);
const onArray = (name: string): string => `${name}, typed array`;
const unsafe = (name: string): string => `${name}, unsafe`;

function inputOf(seed: number): number[] {
  const random = seededRandom(seed);
  return Array.from({ length: N }, () => randomBelow(random, N));
}

async function contendersOf(
  kind: KeyKind,
  name: string,
  program: Program,
  offset: number,
): Promise<Contender[]> {
  const { CHECKED, compile, INDEX_OPERATOR, shifted, UNSAFE } = await import('../programs/compile.js');
  // A program that computes with its values, or uses them as positions, takes the offset off and puts it back.
  const isShifted = offset !== 0 && !COMPARING.includes(program);
  const compiled = (style: typeof CHECKED): ReturnType<typeof compile> =>
    compile(program, isShifted ? shifted(style, offset) : style);
  const reference = compiled(INDEX_OPERATOR);

  function contender<T extends Iterable<number>>(
    title: string,
    style: typeof CHECKED,
    from: (elements: number[]) => T,
  ): Contender {
    const run = compiled(style);
    let input: number[][];
    let memory: T[] = [];
    const prepare = (seed: number): void => {
      input = [inputOf(seed).map((x) => x + offset), new Array(N).fill(offset)];
      memory = input.map(from);
    };
    for (let seed = 0; seed < WARM_UP_RUNS; seed++) {
      prepare(seed);
      run(memory[0], memory[1]);
    }
    return {
      name: title,
      prepare,
      run: () => run(memory[0], memory[1]),
      check() {
        reference(input[0], input[1]);
        return memory.every((part, p) => Array.from(part).every((x, i) => x === input[p][i]));
      },
    };
  }

  const Class = CLASSES[kind];
  const Storage = kind === 'Float64' || offset !== 0 ? Float64Array : Int32Array;
  return [
    contender(name, CHECKED, (elements) => Class.from(elements)),
    contender(unsafe(name), UNSAFE, (elements) => Class.from(elements)),
    contender(onArray(name), INDEX_OPERATOR, (elements) => new Storage(elements)),
  ];
}

type History = (vector: Keys) => void;

function failEachAccess(vector: Keys): void {
  for (const access of [() => vector.read(1), () => vector.write(-1, 0), () => vector.swap(0, 1)]) {
    throws(access, RangeError);
  }
}

function useWideValues(vector: Keys): void {
  for (let i = 0; i < 2000; i++) {
    vector.write(0, 2 ** 40 + i);
    vector.unsafeWrite(0, vector.read(0) + vector.unsafeRead(0));
  }
}

async function contenders(kind: KeyKind, offset: number, history?: History): Promise<Contender[]> {
  useEveryKind();
  history?.(new CLASSES[kind](1));
  const all: Contender[] = [];
  for (const [name, program] of Object.entries(PROGRAMS))
    all.push(...(await contendersOf(kind, name, program, offset)));
  return all;
}

function targets(mean: number, worst: number): Target[] {
  return Object.entries({ checked: (name: string) => name, unsafe }).flatMap(([access, nameOf]) => {
    const ratios = NAMES.map((name) => within(nameOf(name), onArray(name)));
    const label = `time of ${access} access / typed array`;
    return [geometricMean(label, ratios, mean), worstOf(label, ratios, worst)];
  });
}

function programsCase(name: string, kind: KeyKind, history?: History): Case {
  return {
    name: `programs/${name}`,
    n: N,
    targets: kind === 'Int' ? targets(2.8, 4) : targets(1.4, 2.2),
    contenders: () => contenders(kind, 0, history),
  };
}

export const USER_PROGRAMS: Case[] = [
  ...KEY_KINDS.flatMap((kind) => [
    programsCase(kind, kind),
    programsCase(`${kind}/after-errors`, kind, failEachAccess),
  ]),
  programsCase('Int/after-wide-values', 'Int', useWideValues),
  { name: 'programs/Int/wide', n: N, targets: targets(3.6, 7), contenders: () => contenders('Int', WIDE) },
];
