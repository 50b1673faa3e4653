/** The addon's exports, called directly. Its checks must hold without those of the library. */
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { runtimeInfo, setThreads } from 'unboxed-vector';
import { addon, IS_WASM, itOnAddon } from '../support/addon.js';
import { detach } from '../support/assertions.js';
import { forAll } from '../support/property.js';

const [INT32, UINT32, FLOAT64] = [4, 5, 9];
const N = 200;
const SENTINEL = 0xa5;
const MARGIN = 128;

/** Hands out typed arrays between sentinels, and callbacks to wait for. */
class Arena {
  #buffers = [];
  #pending = [];
  #jobs = [];

  array(Type, length, valueAt = (i) => (i * 7) % length) {
    const bytes = new Uint8Array(2 * MARGIN + length * Type.BYTES_PER_ELEMENT).fill(SENTINEL);
    this.#buffers.push(bytes);
    const array = new Type(bytes.buffer, MARGIN, length);
    array.set(Array.from({ length }, (_, i) => valueAt(i)));
    return array;
  }

  done() {
    let done;
    this.#pending.push(new Promise((resolve) => (done = resolve)));
    return done;
  }

  job(...steps) {
    const job = addon.openJob();
    this.#jobs.push(job);
    for (const step of steps) step(job);
    return job;
  }

  /** Runs whatever has been prepared. */
  closeJobs() {
    for (const job of this.#jobs) {
      try {
        addon.runJob(job);
      } catch (error) {
        assert.match(error.message, /closed or busy/);
      }
      addon.closeJob(job);
    }
  }

  finished() {
    return Promise.all(this.#pending);
  }

  assertIntact(label) {
    const margins = this.#buffers.flatMap((bytes) => [bytes.subarray(0, MARGIN), bytes.subarray(-MARGIN)]);
    assert.ok(
      margins.every((margin) => margin.every((byte) => byte === SENTINEL)),
      label,
    );
  }
}

const keys = (arena) => [INT32, arena.array(Int32Array, N)];
const column = (arena) => [FLOAT64, arena.array(Float64Array, N)];
/** Two chunks under a mask, the first with a bitmap. */
const chunks = (arena) => [
  FLOAT64,
  [
    arena.array(Uint8Array, N),
    true,
    ...[arena.array(Float64Array, 61), arena.array(Uint8Array, 8, () => 0xb7), 3],
    ...[arena.array(Float64Array, N - 61), null, 0],
  ],
];
const [LINEAR, NO_WEIGHTS, COUNTS] = [6, 0, 1];
const quantileBuffer = (arena) => [LINEAR, 3, arena.array(Float64Array, 7, (i) => i / 8)];
const counts = (arena) => [COUNTS, ...keys(arena)];
const bucketStarts = (arena) => [arena.array(Float64Array, N), arena.array(Uint8Array, Math.ceil(N / 8))];

const ids = (arena) => [UINT32, arena.array(Uint32Array, N, (i) => i % 3)];
const CUTS = {
  within: (a) => [5, ...CUTS.groups(a), ...CUTS.rollingBy(a)],
  rows: () => [0, 10],
  segments: (a) => [1, a.array(Uint32Array, 5, (i) => 50 * i)],
  groups: (a) => [2, ...ids(a), 3],
  rolling: () => [3, 4, 2, 7],
  rollingBy: (a) => [4, INT32, a.array(Int32Array, N, (i) => i), 9, a.array(Uint32Array, 2), false, true, 1],
};
const doublesFor = (arena, results, cut) => [arena.array(Float64Array, results), ...CUTS[cut](arena)];

/** Steps in the life of a job. */
const reserved = (job) => addon.reserveForJob(job, 0, INT32, N);
const filled = (job) => reserved(job) ?? addon.appendToJob(job, 0, INT32, new Int32Array(N).fill(7));
const sorting = (job) => addon.prepareSortJob(job, false);
const searching =
  (shards, isKeyed = false) =>
  (job) =>
    addon.beginSearchJob(job, true, ...quantileBuffer(new Arena()), isKeyed, 1e6, shards, 7);
/** The encodings of the keys false and true. */
const BOOLEAN_KEYS = [1, 0, 0, 1, 1, 0];
const named = (job) =>
  searching(0, true)(job) ?? addon.nameGroupsForJob(job, 0, Uint8Array.from(BOOLEAN_KEYS));
const grouped = (job) => addon.scanGroupsForJob(job, ...keys(new Arena()), ...ids(new Arena()), true);

const VALID_ARGUMENTS = {
  instructionSets: () => [],
  useInstructionSet: () => [runtimeInfo().simd],
  setThreads: () => [runtimeInfo().threads],
  scratchBytes: () => [],
  address: (a) => [a.array(Int32Array, N)],
  adviseHugePages: (a) => [a.array(Int32Array, N)],
  fill: keys,
  reverse: keys,
  gather: (a) => [...keys(a), a.array(Uint32Array, 50), a.array(Int32Array, 50)],
  select: (a) => [...keys(a), 5, false, ...column(a)],
  sort: (a) => [...keys(a), N, false, ...column(a)],
  kthSmallest: (a) => [...keys(a), false, 90],
  quantile: (a) => [...keys(a), 0.5, false, true],
  quantiles: (a) => [...keys(a), ...quantileBuffer(a), ...counts(a)],
  quantileElements: (a) => [...keys(a), a.array(Int32Array, 3), ...quantileBuffer(a), ...counts(a)],
  mad: (a) => [...keys(a), a.array(Float64Array, 5)],
  locateQuantile: (a) => [4, 9, 0.25, a.array(Float64Array, 2)],
  interpolate: () => [-1, 3, 0.25, 0],
  firstValues: (a) => [...keys(a), true, a.array(Int32Array, 9)],
  firstIndices: (a) => [...keys(a), true, a.array(Uint32Array, 9)],
  extremeIndex: (a) => [...keys(a), true],
  count: chunks,
  compress: (a) => [...chunks(a), a.array(Float64Array, 50)],
  fillNulls: (a) => [...chunks(a), a.array(Float64Array, N)],
  sum: keys,
  exactSum: chunks,
  weightedMoment: (a) => [...chunks(a), 2, 1, a.array(Float64Array, 4), ...counts(a)],
  weightedMomentOfEach: (a) => [
    ...chunks(a),
    1,
    0,
    a.array(Float64Array, 4),
    ...counts(a),
    ...doublesFor(a, 3, 'groups'),
  ],
  cdf: (a) => [...chunks(a), FLOAT64, a.array(Float64Array, 1)],
  cdfOfEach: (a) => [...chunks(a), FLOAT64, a.array(Float64Array, 1), ...doublesFor(a, 3, 'groups')],
  moment: (a) => [...chunks(a), 3, 1],
  rankElements: (a) => [...chunks(a), false, 0, true, a.array(Float64Array, N)],
  range: (a) => [...chunks(a), a.array(Float64Array, 2)],
  histogram: (a) => [...chunks(a), a.array(Float64Array, 5, (i) => 9 * i), a.array(Uint32Array, 4)],
  roundDownDoubles: (a) => [...chunks(a), 1, 2.5, ...bucketStarts(a)],
  roundDownIntegers: (a) => [
    ...keys(a),
    a.array(Uint32Array, 4, (i) => (i === 2 ? 7 : 0)),
    ...bucketStarts(a),
  ],
  roundDownToEdges: (a) => [
    ...chunks(a),
    FLOAT64,
    a.array(Float64Array, 5, (i) => 9 * i),
    a.array(Float64Array, 4),
    ...bucketStarts(a),
  ],
  encodeStrings: (a) => [
    INT32,
    a.array(Int32Array, 17, (i) => (i * i) >> 1),
    a.array(Uint8Array, 128),
    a.array(Uint8Array, 3, () => 0xb7),
    3,
    a.array(Uint32Array, 16),
    a.array(Uint32Array, 16),
  ],
  searchSorted: (a) => [...chunks(a), ...keys(a), true, a.array(Uint32Array, N)],
  countEach: (a) => [...chunks(a), a.array(Uint32Array, 20), ...CUTS.rows(a)],
  sumEach: (a) => [...column(a), true, false, ...doublesFor(a, N, 'rollingBy')],
  momentOfEach: (a) => [...column(a), 3, 1, ...doublesFor(a, N, 'rolling')],
  extremeOfEach: (a) => [...keys(a), true, true, ...doublesFor(a, 8, 'segments')],
  extremeIndexOfEach: (a) => [...chunks(a), true, ...doublesFor(a, 3, 'groups')],
  mode: chunks,
  countDistinct: keys,
  trimmedMean: (a) => [...chunks(a), 0.2],
  modeOfEach: (a) => [...keys(a), true, ...doublesFor(a, 8, 'segments')],
  countDistinctInEach: (a) => [...chunks(a), a.array(Uint32Array, 20), ...CUTS.rows(a)],
  trimmedMeanOfEach: (a) => [...chunks(a), 0.2, ...doublesFor(a, 3, 'groups')],
  madOfEach: (a) => [...column(a), ...doublesFor(a, N, 'rollingBy')],
  quantilesOfEach: (a) => [...column(a), ...quantileBuffer(a), ...doublesFor(a, 60, 'rows')],
  weightedQuantilesOfEach: (a) => [
    ...column(a),
    ...quantileBuffer(a),
    ...counts(a),
    ...doublesFor(a, 9, 'groups'),
  ],
  firstIndicesOfEach: (a) => [
    ...keys(a),
    2,
    true,
    a.array(Uint32Array, 8),
    a.array(Uint32Array, 5),
    ...CUTS.segments(a),
  ],
  ranksOfEach: (a) => [...chunks(a), true, 3, true, ...doublesFor(a, N, 'within')],
  broadcast: (a) => [a.array(Float64Array, 3), ...doublesFor(a, N, 'groups')],
  findFallWithin: (a) => [...keys(a), ...CUTS.groups(a)],
  findFall: keys,
  guessIdCount: keys,
  assignGroups: (a) => [...keys(a), ...ids(a), a.array(Int32Array, 3), a.array(Uint32Array, 2)],
  refineGroups: (a) => [
    a.array(Uint32Array, N),
    ...ids(a),
    3,
    ...ids(a),
    3,
    a.array(Uint32Array, 9),
    a.array(Uint32Array, 9),
  ],
  scatterGroups: (a) => [
    ...chunks(a),
    ...ids(a),
    3,
    a.array(Float64Array, N + 4096),
    a.array(Uint32Array, 4),
  ],
  renumberCodes: (a) => [a.array(Uint32Array, N), a.array(Uint32Array, 5), 300],
  findKeys: (a) => [...keys(a), ...ids(a), a.array(Int32Array, 3)],
  openJob: () => [],
  closeJob: (a) => [a.job()],
  reserveForJob: (a) => [a.job(), 0, INT32, N],
  prepareTouchJob: (a) => [a.job(reserved), 0],
  appendToJob: (a) => [a.job(reserved), 0, ...keys(a)],
  runJob: (a) => [a.job(filled, sorting)],
  startJob: (a) => [a.job(filled, sorting), a.done()],
  readJob: (a) => [a.job(filled, sorting, addon.runJob), 8, a.array(Uint8Array, N)],
  prepareSortJob: (a) => [a.job(filled), true],
  prepareArgsortJob: (a) => [a.job(filled), true, true],
  prepareQuantilesJob: (a) => [a.job(filled), true, ...quantileBuffer(a), NO_WEIGHTS],
  beginSearchJob: (a) => [a.job(), true, ...quantileBuffer(a), false, 1e6, 2, 7],
  prepareAnswerJob: (a) => [a.job(filled)],
  isKeyedJob: (a) => [a.job(searching(0))],
  bytesOfGroupsInJob: (a) => [a.job(named)],
  nameGroupsForJob: (a) => [a.job(named, grouped), 1, a.array(Uint8Array, 6, (i) => BOOLEAN_KEYS[i])],
  scanGroupsForJob: (a) => [a.job(named), ...keys(a), ...ids(a), true],
  continueScanForJob: (a) => [a.job(named, grouped)],
  scanForJob: (a) => [a.job(searching(0)), ...keys(a)],
  requestOfJob: (a) => [a.job(searching(2)), 1],
  countOfJob: (a) => [a.job(searching(2))],
  prepareMergeJob: (a) => [a.job(searching(2), filled), 1],
  prepareAdvanceJob: (a) => [a.job(searching(0))],
  prepareReplyJob: (a) => [a.job(filled, addon.prepareAnswerJob, addon.runJob), 0],
};

/** On WebAssembly these are JavaScript, or absent. */
const ADDON_ONLY = /^(useInstructionSet|setThreads|address|adviseHugePages|fill|reverse|startJob)$/;

const WRONG_TYPES = [undefined, null, '1', 1n, {}, [1, 2], Symbol('x'), new ArrayBuffer(8)];
const NUMBERS = [-1, 0, 1, 2, 3, 6, 7, 9, 10, 0.5, N - 1, N, N + 1, 2 ** 31, 2 ** 32, 2 ** 53, NaN, Infinity];

/** Right in type but perhaps wrong in size, alignment, contents or state. */
function awkwardValues(arena, args) {
  const detached = new Int32Array(N);
  detach(detached);
  const resizable = new ArrayBuffer(4 * N, { maxByteLength: 4 * N });
  const shrunk = new Int32Array(resizable, 0, N);
  resizable.resize(8);
  const sizes = [0, 1, 4, N - 1, N + 1, 2 * N];
  return [
    ...NUMBERS,
    ...[Uint8Array, Uint32Array, Float64Array].flatMap((Type) => sizes.map((n) => arena.array(Type, n))),
    ...[3, 50].map((n) => arena.array(Uint32Array, n, (i) => 2 ** 32 - 1 - i)),
    arena.array(Uint32Array, 3, () => N),
    arena.array(Uint8Array, 4 * N + 1).subarray(1),
    arena.array(Uint8Array, 8 * N + 4).subarray(4),
    new DataView(new ArrayBuffer(4 * N)),
    detached,
    shrunk,
    // Another argument's memory, where the two should be distinct.
    ...args.filter(ArrayBuffer.isView),
  ];
}

/** Resolves to whether the call was refused, once any work that it started has ended. */
async function attempt(name, args, arena) {
  try {
    addon[name](...args);
  } catch (error) {
    assert.ok(error instanceof TypeError || error instanceof RangeError, error);
    return true;
  }
  await arena.finished();
  return false;
}

describe('the addon, called directly', () => {
  after(() => setThreads(runtimeInfo().threads));

  itOnAddon('has no export that these tests omit', () => {
    const exported = Object.getOwnPropertyNames(addon).filter((name) => typeof addon[name] === 'function');
    assert.deepEqual(exported.sort(), Object.keys(VALID_ARGUMENTS).sort());
  });

  for (const [name, validArguments] of Object.entries(VALID_ARGUMENTS)) {
    if (IS_WASM && ADDON_ONLY.test(name)) continue;
    it(`${name} refuses wrong types, and stays inside its arrays`, async () => {
      const call = async (change) => {
        const arena = new Arena();
        const refused = await attempt(name, change(validArguments(arena), arena), arena);
        arena.closeJobs();
        arena.assertIntact(`${change}`);
        return refused;
      };
      assert.equal(await call((args) => args), false);
      const valid = validArguments(new Arena());
      if (valid.length > 0)
        assert.ok(await call((args) => args.slice(0, -1)), 'the last argument is missing');
      const awkward = awkwardValues(new Arena(), valid).length;
      for (const i of valid.keys()) {
        for (const x of WRONG_TYPES)
          assert.ok(await call((args) => args.with(i, x)), `argument ${i}: ${typeof x}`);
        for (let j = 0; j < awkward; j++)
          await call((args, arena) => args.with(i, awkwardValues(arena, args)[j]));
      }
    });
  }

  it('checks each item of a list of chunks', async () => {
    const call = async (change) => {
      const arena = new Arena();
      const [type, list, ...rest] = VALID_ARGUMENTS.rankElements(arena);
      const refused = await attempt('rankElements', [type, change(list, arena), ...rest], arena);
      arena.assertIntact(`${change}`);
      return refused;
    };
    const [, valid] = chunks(new Arena());
    for (const i of valid.keys()) {
      assert.ok(await call((list) => list.slice(0, i)), `only ${i} items`);
      for (const x of WRONG_TYPES.filter((x) => x !== null))
        assert.ok(await call((list) => list.with(i, x)), `item ${i}`);
      for (const j of awkwardValues(new Arena(), valid).keys())
        await call((list, arena) => list.with(i, awkwardValues(arena, list)[j]));
    }
    assert.ok(await call((list) => list.with(4, 4)), 'the bitmap is a bit short');
    assert.ok(await call((list) => list.with(0, list[0].subarray(1))), 'the mask is short');
    const detaching = (list) => Object.defineProperty(list, 7, { get: () => detach(list[2]) ?? 0 });
    assert.ok(await call((list) => detaching(list.with(2, list[2].slice()))), 'a getter detaches a chunk');
  });

  itOnAddon('lets a busy job be closed, twice, and nothing else', async () => {
    const arena = new Arena();
    const job = arena.job(filled, sorting);
    addon.startJob(job, arena.done());
    assert.throws(() => reserved(job), { name: 'RangeError', message: /busy/ });
    addon.closeJob(job);
    addon.closeJob(job);
    await arena.finished();
    assert.throws(() => addon.runJob(job), { name: 'RangeError', message: /closed/ });
  });

  it('takes the steps of a job in any order', () => {
    const names = Object.keys(VALID_ARGUMENTS).filter((name) => /^(?!open|close|start).*Job$/.test(name));
    forAll(fc.array(fc.constantFrom(...names), { minLength: 30, maxLength: 60 }), (steps) => {
      const arena = new Arena();
      const job = arena.job();
      for (const name of steps) {
        try {
          addon[name](...VALID_ARGUMENTS[name](arena).with(0, job));
        } catch (error) {
          assert.ok(error instanceof RangeError, error);
        }
      }
      arena.closeJobs();
      arena.assertIntact();
    });
  });
});
