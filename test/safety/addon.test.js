/** The addon's exports, called directly. Its checks must hold without those of the library. */
import assert from 'node:assert/strict';
import { runtimeInfo, setThreads } from 'unboxed-vector';
import { addon } from '../support/addon.js';
import { detach } from '../support/assertions.js';

const [INT32, FLOAT64] = [4, 9];
const N = 200;
const SENTINEL = 0xa5;
const MARGIN = 128;

/** Hands out typed arrays between sentinels, and callbacks to wait for. */
class Arena {
  #buffers = [];
  #pending = [];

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
const query = (arena) => [arena.array(Uint32Array, 3, (i) => 90 * i), 3, arena.array(Int32Array, 3)];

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
  select: (a) => [...keys(a), 5, ...column(a)],
  sort: (a) => [...keys(a), N, false, ...column(a)],
  ranks: (a) => [...keys(a), ...query(a)],
  firstValues: (a) => [...keys(a), true, a.array(Int32Array, 9)],
  firstIndices: (a) => [...keys(a), true, a.array(Uint32Array, 9)],
  extremeIndex: (a) => [...keys(a), true],
  sum: keys,
  sortAsync: (a) => [...keys(a), false, a.array(Int32Array, N), a.done()],
  argsortAsync: (a) => [...keys(a), false, a.array(Uint32Array, N), a.done()],
  ranksAsync: (a) => [...keys(a), ...query(a), a.done()],
};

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

  it('has no export that these tests omit', () => {
    const exported = Object.getOwnPropertyNames(addon).filter((name) => typeof addon[name] === 'function');
    assert.deepEqual(exported.sort(), Object.keys(VALID_ARGUMENTS).sort());
  });

  for (const [name, validArguments] of Object.entries(VALID_ARGUMENTS)) {
    it(`${name} refuses wrong types, and stays inside its arrays`, async () => {
      const call = async (change) => {
        const arena = new Arena();
        const refused = await attempt(name, change(validArguments(arena), arena), arena);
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

  it('does not write to an output that was detached during async work', async () => {
    const out = new Int32Array(1e5);
    const finished = new Promise((done) =>
      addon.sortAsync(INT32, new Int32Array(1e5).fill(7), false, out, done),
    );
    const moved = structuredClone(out, { transfer: [out.buffer] });
    await finished;
    assert.equal(moved.includes(7), false);
  });

  it('lets work be cancelled twice, and after its end', async () => {
    const arena = new Arena();
    const cancel = addon.sortAsync(...VALID_ARGUMENTS.sortAsync(arena));
    cancel();
    cancel();
    await arena.finished();
    cancel();
    arena.assertIntact();
  });
});
