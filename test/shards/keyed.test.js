import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import {
  answerShard,
  BoolVector,
  column,
  Float64Vector,
  Int64Vector,
  IntVector,
  quantilesOfChunks,
  quantilesOfChunksByKey,
  quantilesOfShards,
  quantilesOfShardsByKey,
} from 'unboxed-vector';
import { PATTERNS, randomWords, vectorOf } from '../support/inputs.js';
import { itForEach, KIND, NUMERIC_KINDS } from '../support/kinds.js';
import { forAllAsync } from '../support/property.js';
import { chunksOfRows, method, probabilities, rowsOf } from '../support/quantiles.js';

const PS = [0, 0.01, 0.5, 0.95, 0.99];

const local = (source) => (request) => answerShard(request, source);

/** Both searches, as functions of a list of `Groups`. */
const SEARCHES = {
  quantilesOfChunksByKey: (chunks, ...rest) => quantilesOfChunksByKey(() => chunks, ...rest),
  quantilesOfShardsByKey: (chunks, ...rest) => quantilesOfShardsByKey(chunks.map(local), ...rest),
};

const plain = ({ keys, counts, quantiles }) => [keys, counts.toArray(), quantiles.map((v) => v.toArray())];

function expectedOf(groups, ps, options = {}) {
  const counts = groups.count({ nan: options.nan });
  return plain({ keys: groups.keys, counts, quantiles: groups.quantiles(ps, options) });
}

/** Cuts rows into `count` chunks, and groups each. */
function cut(v, keys, count) {
  return Array.from({ length: count }, (_, i) => {
    const [start, end] = [i, i + 1].map((j) => Math.floor((v.length * j) / count));
    return v.sliceN(start, end - start).byKey(keys.slice(start, end));
  });
}

function randomKeys(length, count) {
  const random = randomWords();
  return Uint32Array.from({ length }, () => random() % count);
}

const codeUnit = fc.oneof(
  fc.constantFrom(0, 1, 0x7e, 0x7f, 0x80, 0x8000, 0xd800, 0xdc00, 0xffff),
  fc.nat(0xffff),
);
const KEY_TYPES = [
  fc.array(codeUnit, { maxLength: 3 }).map((units) => String.fromCharCode(...units)),
  fc.oneof(fc.double(), fc.constantFrom(NaN, -0, 0, Infinity, -Infinity)),
  fc.oneof(fc.bigInt(-300n, 300n), fc.bigInt()),
  fc.boolean(),
  fc.date({ noInvalidDate: true }),
];
/** For each key column, the few keys that its rows choose from. */
const keyChoices = fc.array(
  fc.oneof(...KEY_TYPES.map((key) => fc.array(fc.option(key), { minLength: 1, maxLength: 8 }))),
  { minLength: 1, maxLength: 3 },
);

for (const [name, search] of Object.entries(SEARCHES)) {
  /** Checks a search of `v` in four chunks, and resolves to the number of passes. */
  const check = async (v, keys, options, label) => {
    let passes = 0;
    const onProgress = ({ pass }) => (passes = pass);
    const found = await search(cut(v, keys, 4), PS, { ...options, nan: 'omit', onProgress });
    assert.deepEqual(plain(found), expectedOf(v.byKey(keys), PS, { nan: 'omit' }), label);
    return passes;
  };

  describe(name, () => {
    it('joins the keys of all the chunks', async () => {
      const chunks = [
        IntVector.of(1, 2, 10).byKey(['a', 'a', 'b']),
        IntVector.of().byKey([]),
        IntVector.of(30, 7).byKey(['b', 'c']),
      ];
      const found = await search(chunks, [0.5]);
      assert.deepEqual(found, {
        keys: ['a', 'b', 'c'],
        counts: Float64Vector.of(2, 2, 1),
        quantiles: [Float64Vector.of(1.5, 20, 7)],
      });
      assert.deepEqual(plain(await search([], [0.5])), [[], [], [[]]]);
      assert.deepEqual(plain(await search(chunks, [])), [['a', 'b', 'c'], [2, 2, 1], []]);
    });

    itForEach(NUMERIC_KINDS, 'equals byKey of the rows joined, for keys of every type', (kind) =>
      forAllAsync(
        rowsOf(kind),
        keyChoices,
        fc.infiniteStream(fc.nat()),
        probabilities,
        fc.record({ method, nan: fc.constantFrom('omit', 'propagate') }),
        async (rows, choices, picks, ps, options) => {
          const chunks = chunksOfRows(kind, rows).map((chunk) => column(chunk));
          const keysOf = ({ length }) =>
            choices.map((keys) => Array.from({ length }, () => keys[picks.next().value % keys.length]));
          const keys = chunks.map(keysOf);
          const joined = column(chunks).byKey(...choices.map((_, i) => keys.flatMap((own) => own[i])));
          const found = await search(
            chunks.map((chunk, i) => chunk.byKey(...keys[i])),
            ps,
            options,
          );
          assert.deepEqual(plain(found), expectedOf(joined, ps, options));
        },
      ),
    );

    itForEach([KIND.Int16, KIND.Float64], 'does so for every pattern, in any memory', async (kind) => {
      const keys = randomKeys(120_001, 12);
      for (const pattern of PATTERNS) {
        const v = vectorOf(kind, pattern, keys.length);
        for (const memory of [1, 300_000, undefined])
          await check(v, keys, { memory }, `${pattern}, ${memory}`);
      }
    });

    it('takes two passes, sorted by key, by value or not at all, and more in less memory', async () => {
      const keys = randomKeys(600_000, 20);
      const v = vectorOf(KIND.Float64, 'random', keys.length);
      assert.equal(await check(v, keys), 2);
      assert.equal(await check(v, keys.toSorted()), 2);
      assert.equal(await check(v.toSorted(), keys), 2);
      assert.ok((await check(v, keys, { memory: 100_000 })) > 2);
    });

    it('settles small groups in the first pass, and takes two for a giant among them', async () => {
      const small = Uint32Array.from({ length: 300_000 }, (_, i) => i % 100_000);
      assert.equal(await check(vectorOf(KIND.Float32, 'random', small.length), small), 1);
      const mixed = Uint32Array.from({ length: 3e6 }, (_, i) => (i % 10 === 0 ? small[i / 10] : 1e6));
      assert.equal(await check(vectorOf(KIND.Float32, 'random', mixed.length), mixed), 2);
    });

    it('reads a column of many short chunks, and one that is all null', async () => {
      const keys = randomKeys(150_000, 5);
      const v = vectorOf(KIND.Int64, 'random', keys.length);
      const pieces = Array.from({ length: 1500 }, (_, i) => v.sliceN(100 * i, 100));
      const chunks = [column([null, null]).byKey([0, 9]), column(pieces).byKey(keys)];
      const joined = column([[null, null], v]).byKey([0, 9, ...keys]);
      assert.deepEqual(plain(await search(chunks, PS)), expectedOf(joined, PS));
    });

    it('carries a very long key', async () => {
      const keys = ['é'.repeat(200_000), `${'é'.repeat(200_000)}\0`, '__proto__'];
      assert.deepEqual((await search([IntVector.of(1, 2, 3).byKey(keys)], PS)).keys, keys.toSorted());
    });

    it('says how much memory the keys need, and works in that much', async () => {
      const keys = Uint32Array.from({ length: 20_000 }, (_, i) => i % 2000);
      const groups = vectorOf(KIND.Float64, 'random', keys.length).byKey(keys);
      let [memory, found] = [50_000];
      // A shard does not know the probabilities, so its figure is a little low.
      for (let refusals = 0; found === undefined; refusals++) {
        assert.ok(refusals <= 2);
        found = await search([groups], PS, { memory }).catch((error) => {
          assert.equal(error.name, 'RangeError');
          memory = Number(/keys alone do not fit.* at least (\d+) bytes/.exec(error.message)[1]);
        });
      }
      assert.ok(memory > 50_000 && memory < 400 * 2000, `${memory}`);
      assert.deepEqual(plain(found), expectedOf(groups, PS));
    });

    it('rejects keys of different types, and chunks that are not numeric groups', async () => {
      const v = IntVector.of(1);
      for (const [chunks, name, message, options] of [
        [[v.byKey(['1']), v.byKey([null]), v.byKey([1])], 'Error', /keys of another type/],
        [[v.byKey([1]), v.byKey([1n])], 'Error', /keys of another type/],
        [[v.byKey([0]), v.byKey([new Date(0)])], 'Error', /keys of another type/],
        [[v.byKey([1]), v.byKey([1], [1])], 'Error', /another number of key columns/],
        [[v.byKey([1]), Float64Vector.of(1).byKey([1])], /Error/, /kind Int|another type of element/],
        [[v], 'TypeError', /must be the result of byKey/],
        [[v.rows(1)], 'TypeError', /must be the result of byKey/],
        [[BoolVector.of(true).byKey([1])], 'TypeError', /numeric kind/],
        [[Float64Vector.of(NaN).byKey([1])], 'RangeError', /holds 1/, { nan: 'raise' }],
        [[], 'TypeError', /weights/, { weights: v }],
      ]) {
        await assert.rejects(search(chunks, PS, options), { name, message });
      }
    });

    it('reports its progress, and stops at an abort', async () => {
      const chunks = cut(vectorOf(KIND.Float64, 'random', 200_000), randomKeys(200_000, 3), 2);
      const reports = [];
      await search(chunks, PS, { onProgress: (report) => reports.push(report) });
      assert.deepEqual(
        reports,
        [1, 2].flatMap((pass) => [1e5, 2e5].map((count) => ({ pass, count }))),
      );
      const controller = new AbortController();
      const options = { signal: controller.signal, onProgress: () => controller.abort() };
      await assert.rejects(search(chunks, PS, options), { name: 'AbortError' });
    });
  });
}

describe('a search by key', () => {
  const keys = randomKeys(200_000, 3).with(0, 77).with(1, 0).with(2, 1);
  const v = vectorOf(KIND.Float64, 'random', keys.length);

  it('rejects data that changes between passes, even in a group that is settled', async () => {
    for (const [changed, message] of [
      [v.byKey(keys.with(0, 78)), /changed between passes: its keys differ/],
      [v.byKey(keys.with(0, 1)), /changed between passes: its keys differ/],
      [v.byKey(keys.with(1, 1).with(2, 0)), /changed between passes: its count or checksum/],
      [column(v.toTypedArray().with(0, 0.125)).byKey(keys), /changed between passes: its count or checksum/],
    ]) {
      const opener = (passes) => () => [passes.shift()];
      await assert.rejects(quantilesOfChunksByKey(opener([v.byKey(keys), changed]), PS), {
        name: 'Error',
        message,
      });
      const shard = local(opener([v.byKey(keys), changed]));
      await assert.rejects(quantilesOfShardsByKey([shard], PS), { name: 'Error', message });
    }
  });

  it('closes its source before it rejects', async () => {
    let isOpen = true;
    async function* open() {
      try {
        yield* [v.byKey(keys), v];
      } finally {
        isOpen = await setImmediate(false);
      }
    }
    await assert.rejects(quantilesOfChunksByKey(open, PS), /chunk 1 must be the result of byKey/);
    assert.equal(isOpen, false);
  });

  it('refuses an Int that is not safe', async () => {
    const unsafe = Int64Vector.of(2n ** 60n).unsafeCast(IntVector);
    await assert.rejects(
      quantilesOfChunksByKey(() => [unsafe.byKey([0])], PS),
      { name: 'RangeError', message: /safe integer/ },
    );
  });

  it('is named by an unkeyed search that is given groups', async () => {
    const refused = { name: 'TypeError', message: /use quantilesOfChunksByKey or quantilesOfShardsByKey/ };
    await assert.rejects(
      quantilesOfChunks(() => [v.byKey(keys)], PS),
      refused,
    );
    await assert.rejects(quantilesOfShards([local(v.byKey(keys))], PS), refused);
  });

  it('sends under a fifth of the values of large groups', async () => {
    const chunks = cut(vectorOf(KIND.Float64, 'random', 1e6), randomKeys(1e6, 10), 4);
    let bytes = 0;
    const shards = chunks.map((groups) => async (request) => {
      const reply = await answerShard(request, groups);
      bytes += reply.length;
      return reply;
    });
    await quantilesOfShardsByKey(shards, [0.5, 0.95, 0.99]);
    assert.ok(bytes > 0.05 * 8e6 && bytes < 0.2 * 8e6, `${bytes} bytes`);
  });
});
