/** The O(1) operations, at any length and any depth of nesting. */
import { Int32MVector, type MVector, Uint32MVector } from 'unboxed-vector';
import type { Case, Contender } from '../harness/case.js';
import { within } from '../harness/targets.js';

type Step = (vector: Int32MVector) => Int32MVector;

/** Enough that every turn pays for some collections, and not just an unlucky few. */
const CALLS = 100_000;

/** "The same cost", with room for noise. A cost that grew with length or depth would be thousands of times more. */
const SAME = 1.25;

const STEPS: Record<string, Step> = {
  'freeze-thaw': (vector) => vector.unsafeFreeze().unsafeThaw(),
  slice: (vector) => vector.sliceN(0, vector.length),
  cast: (vector) => vector.unsafeCast(Uint32MVector).unsafeCast(Int32MVector),
};

const SHAPES: Record<string, [length: number, depth: number]> = {
  'length 10': [10, 0],
  'length 1e4': [1e4, 0],
  'length 1e7': [1e7, 0],
  'depth 1e5': [10, 1e5],
};

function contender(name: string, step: Step): Contender<MVector<'Int32'>> {
  const [length, depth] = SHAPES[name];
  let vector = new Int32MVector(length);
  const address = vector.address();
  for (let i = 0; i < depth; i++) vector = STEPS.cast(STEPS.slice(vector));
  // Each call starts from the same depth. A freeze revokes its handle, so it gets one of its own.
  let handles: Int32MVector[] = [];
  return {
    name,
    prepare() {
      handles = Array.from({ length: CALLS }, () => STEPS.slice(vector));
    },
    run() {
      let result = vector;
      for (let i = 0; i < CALLS; i++) result = step(handles[i]);
      return result;
    },
    check: (result) => result !== vector && result.length === length && result.address() === address,
  };
}

const [SMALLEST, ...OTHERS] = Object.keys(SHAPES);

export const VIEWS: Case[] = Object.entries(STEPS).map(([name, step]) => ({
  name: `views/${name}`,
  n: 1,
  calls: CALLS,
  targets: [within(OTHERS, SMALLEST, SAME)],
  contenders: () => Object.keys(SHAPES).map((shape) => contender(shape, step)),
}));
