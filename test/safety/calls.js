/** Valid arguments for every public method, by signature. A new method fails the suite until it has a row. */
import { column, Float64Vector, Uint8MVector, Uint8Vector } from 'unboxed-vector';
import { IS_WASM } from '../support/addon.js';
import { KIND } from '../support/kinds.js';

const ITERATOR = 'Symbol(Symbol.iterator)';

const ascending = (a, b) => (a > b) - (a < b);
const always = () => true;
const never = () => false;
const first = (x) => x;

/** Each row is some names, and a function from a `Scene` to the arguments of each. */
function table(...rows) {
  return Object.fromEntries(rows.flatMap(([names, args]) => names.split(/\s+/).map((name) => [name, args])));
}

const none = () => [];
const positions = (s) => [s.frozen(KIND.Uint32)];

const SEQUENCE = table(
  [`toArray toJSON ${ITERATOR}`, none],
  ['read at take drop splitAt', () => [1]],
  ['sliceN subarray', () => [1, 2]],
  ['forEach filter', () => [always]],
  ['foldl', () => [first, 0]],
  ['mapTo', () => [Float64Vector, () => 1]],
);

const READABLE = table(
  [
    `address toTypedArray toReversed product and or head last tail init
     uncons unsnoc force uniq nub sortUniq group indexed stream`,
    none,
  ],
  [
    'minimum maximum minIndex maxIndex count sum mean variance standardDeviation',
    (s) => [{ where: s.frozen(KIND.Bool) }],
  ],
  ['cdf', (s) => [2, { where: s.frozen(KIND.Bool) }]],
  ['topK bottomK topKIndices bottomKIndices', (s) => [2, { where: s.frozen(KIND.Bool) }]],
  ['unsafeRead kthSmallest', () => [2]],
  ['cons snoc elemIndices binarySearch binarySearchR', (s) => [s.x]],
  ['includes indexOf lastIndexOf', (s) => [s.x, 1]],
  ['overlaps equals compare concat', (s) => [s.frozen()]],
  ['backpermute', positions],
  ['convert', (s) => [s.kind.Vector]],
  ['toSorted argsort toSortedAsync argsortAsync', () => [{ descending: true }]],
  ['ranks', () => [{ descending: true, ties: 'dense' }]],
  ['bucket', () => [2, { origin: 4 }]],
  ['summary', () => [['count', 'mean', 'p90'], { nan: 'omit' }]],
  ['histogram', () => [[0, 2, 9], { nan: 'raise' }]],
  ['searchSorted', (s) => [s.frozen(KIND.Int16), { side: 'right' }]],
  ['compress', (s) => [s.frozen(KIND.Bool), { where: s.frozen(KIND.Bool) }]],
  ['median mad', () => [{ nan: 'omit' }]],
  ['mode countDistinct', () => [{ nan: 'omit' }]],
  ['trimmedMean', () => [0.25, { nan: 'omit' }]],
  ['quantileElements', (s) => [[0.1, 0.9], { counts: s.mutable(KIND.Uint8) }]],
  ['byKey', (s) => [s.frozen()]],
  ['rows', () => [1]],
  ['segments', (s) => [s.frozen(KIND.Uint32, 1)]],
  ['rolling', () => [2, { center: true }]],
  ['rollingBy', (s) => [new Int32Array(s.length), 2, { closed: 'both' }]],
  ['quantile', () => [0.5, { method: 'hazen' }]],
  ['quantiles quantilesAsync', () => [[0.1, 0.9], { method: 'hazen' }]],
  ['partition findIndices every takeWhile dropWhile span spanR groupBy', () => [always]],
  [
    'some find findLast findIndex findLastIndex break breakR binarySearchP gallopingSearchLeftP',
    () => [never],
  ],
  ['gallopingSearchRightP', () => [always]],
  ['map mapMaybe foldl1 foldr1 scanl1 scanr1 minimumOn maximumOn', () => [first]],
  ['flatMap', () => [(x) => [x, x]]],
  ['foldr scanl prescanl postscanl scanr prescanr postscanr', (s) => [first, s.x]],
  ['toSortedBy argsortBy nubBy sortUniqBy minimumBy maximumBy minIndexBy maxIndexBy', () => [ascending]],
  ['binarySearchBy binarySearchRBy', (s) => [s.x, ascending]],
  ['zipWith', (s) => [s.frozen(), first]],
  ['equalsBy', (s) => [s.frozen(), always]],
  ['compareBy', (s) => [s.frozen(), ascending]],
  ['update', (s) => [[[1, s.x]]]],
  ['accumulate', (s) => [first, [[1, s.x]]]],
);

const IMMUTABLE = table(
  ['thaw unsafeThaw unsafeView', none],
  ['withMutations', () => [(v) => v.reverse()]],
  ['unsafeCast', () => [Uint8Vector]],
);

const MUTABLE = table(
  ['view freeze unsafeFreeze clone reverse nextPermutation prevPermutation', none],
  ['write unsafeWrite exchange unsafeExchange', (s) => [2, s.x]],
  ['swap unsafeSwap', () => [0, 1]],
  ['modify unsafeModify', (s) => [2, () => s.x]],
  ['fill', (s) => [s.x]],
  ['grow growFront', () => [2]],
  ['copyFrom moveFrom', (s) => [s.frozen()]],
  ['unsafeCast', () => [Uint8MVector]],
  ['sort', (s) => [{ descending: true, carry: [s.mutable(KIND.Int16)] }]],
  ['select partialSort', (s) => [1, { carry: [s.mutable(KIND.Int16)] }]],
  ['sortBy heapify heapPop nextPermutationBy prevPermutationBy', () => [ascending]],
  ['selectBy partialSortBy', () => [1, ascending]],
  ['heapInsert heapReplace', (s) => [s.x, ascending]],
  ['mapInPlace', (s) => [() => s.x]],
);

const STATICS = table(
  ['from', (s) => [s.frozen(), first, { nulls: 'omit' }]],
  ['chunksOf', () => [[new Uint8Array(8)]]],
  ['fromAsync', (s) => [[s.x, s.x]]],
  ['of', (s) => [s.x, s.x]],
  ['concat', (s) => [[s.frozen(), s.mutable()]]],
  ['replicate', (s) => [3, s.x]],
  ['generate', (s) => [3, () => s.x]],
  ['enumFromN enumFromTo', (s) => [s.x, 3]],
  ['enumFromStepN enumFromThenTo', (s) => [s.x, 2, 5]],
  ['iterateN', (s) => [3, first, s.x]],
  ['unfoldr', (s) => [(seed) => (seed === 0 ? [s.x, 1] : undefined), 0]],
  ['unfoldrN', (s) => [3, (seed) => [s.x, seed], 0]],
);

const storage = (s) => [new s.kind.Storage(3)];
const IMMUTABLE_STATICS = table(
  ['create', () => [3, (v) => v.reverse()]],
  ['constructN constructrN', (s) => [3, () => s.x]],
  ['builder', () => [3]],
  ['unsafeWrap', storage],
);

const STREAM = table(
  [`toVector count sum ${ITERATOR}`, none],
  ['take drop', () => [2]],
  ['map scanl1 foldl1', () => [first]],
  ['filter takeWhile every forEach', () => [always]],
  ['dropWhile find some', () => [never]],
  ['foldl scanl prescanl postscanl', (s) => [first, s.x]],
  ['mapTo', () => [Float64Vector, () => 1]],
  ['zipWith', (s) => [s.frozen(), first]],
);

const BUILDER = table(
  ['clear view finish', none],
  ['push', (s) => [s.x]],
  ['dropFront', () => [1]],
  ['append', (s) => [s.frozen()]],
);

const frozenTuples = (s) => s.zipped(s.frozen(), s.frozen(KIND.Int16));
const TUPLES = table(['unzip', none], ['equals', (s) => [frozenTuples(s)]], ['backpermute', positions]);
const MUTABLE_TUPLES = table(
  ['clone freeze unsafeFreeze', none],
  ['write', (s) => [2, [s.x, 9]]],
  ['swap', () => [0, 1]],
);

function filledBuilder(s) {
  const builder = s.kind.Vector.builder();
  builder.push(s.x);
  return builder;
}

const SHARED_WITH_COLUMNS = Object.entries(READABLE).filter(([name]) =>
  Object.hasOwn(Object.getPrototypeOf(column([])), name),
);
const COLUMN = { ...Object.fromEntries(SHARED_WITH_COLUMNS), toVector: () => [{ nulls: 'omit' }] };

/** Each thing that has methods: how a `Scene` makes one, and the arguments of its methods. */
export const SUBJECTS = {
  'an immutable vector': [(s) => s.frozen(), { ...SEQUENCE, ...READABLE, ...IMMUTABLE }],
  'a mutable vector': [(s) => s.mutable(), { ...SEQUENCE, ...READABLE, ...MUTABLE }],
  'an immutable class': [(s) => s.kind.Vector, { ...STATICS, ...IMMUTABLE_STATICS }],
  'a mutable class': [(s) => s.kind.MVector, { ...STATICS, wrap: storage }],
  'a column': [(s) => s.column(), COLUMN],
  'a stream': [(s) => s.mutable().stream(), STREAM],
  'a builder': [filledBuilder, BUILDER],
  'an immutable tuple vector': [frozenTuples, { ...SEQUENCE, ...TUPLES, thaw: none, unsafeThaw: none }],
  'a mutable tuple vector': [
    (s) => s.zipped(s.mutable(), s.mutable(KIND.Int16)),
    { ...SEQUENCE, ...TUPLES, ...MUTABLE_TUPLES },
  ],
};

const BOOL_ONLY = /^(and|or)$/;
const NUMBERS_ONLY =
  /^(sum|mean|cdf|variance|standardDeviation|histogram|bucket|searchSorted|product|median|mad|trimmedMean|quantile|enumFrom)/;

export function offers(kind, name) {
  if (IS_WASM && name === 'address') return false;
  return !(kind.name === 'Bool' ? NUMBERS_ONLY : BOOL_ONLY).test(name);
}

/** The keys of the methods of `subject`, own or inherited, by name. */
export function methodsOf(subject) {
  const methods = new Map();
  for (let o = subject; o !== Object.prototype && o !== Function.prototype; o = Object.getPrototypeOf(o)) {
    // Its members only refuse the methods of arrays.
    if (Object.hasOwn(o, 'reduce')) continue;
    for (const key of Reflect.ownKeys(o)) {
      const isMethod = typeof Object.getOwnPropertyDescriptor(o, key).value === 'function';
      if (isMethod && key !== 'constructor' && (typeof key === 'string' || key === Symbol.iterator)) {
        methods.set(String(key), key);
      }
    }
  }
  return methods;
}
