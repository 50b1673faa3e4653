/** Statistics of the columns that users bring: in chunks, with nulls, under a mask, or still in objects. */
import { BoolMVector, column, Float64Vector, Int32Vector, type ReadableVector } from 'unboxed-vector';
import { type Case, type Contender, type Entry, sizeName } from '../harness/case.js';
import { asFastAs, type Target, within } from '../harness/targets.js';
import { againstPeers, type Input, inputs } from '../order/cases.js';
import { type Check, isQuantiles, isTop } from '../order/checks.js';
import { isHistogram, isMean, isRanking, isVariance } from '../order/statistic-checks.js';
import type { Workload } from '../order/workload.js';
import { makeInput, randomBelow, seededRandom } from '../patterns.js';
import { bareRead } from '../peers/native.js';
import { python } from '../peers/python.js';

const CHUNKS = 16;
const TOP = 100;
const BINS = 100;

function peer(work: Workload, operation: string, check: Check, others: object = {}): Entry {
  return python(operation.replace('_', ' '), {
    script: 'columns_peer.py',
    operation,
    inputs(seed) {
      work.load(seed);
      return { values: work.array, ...others };
    },
    check: (answer) => work.passes(check, answer),
  });
}

/** A tenth of the elements, drawn at random, to leave out; in each of the forms that can say so. */
class Gaps {
  readonly flags: Uint8Array;
  readonly validity: Uint8Array;
  readonly where: ReadableVector<'Bool'>;

  constructor(n: number) {
    const random = seededRandom(n);
    this.flags = Uint8Array.from({ length: n }, () => +(randomBelow(random, 10) > 0));
    this.validity = new Uint8Array(Math.ceil(n / 8));
    for (let i = 0; i < n; i++) this.validity[i >> 3] |= this.flags[i] << (i & 7);
    this.where = BoolMVector.wrap(this.flags);
  }

  /** `check`, of the elements that remain. */
  without(check: Check): Check {
    const remaining = new Float64Array(this.flags.length + 1);
    return (input, output) => {
      let count = 0;
      for (let i = 0; i < input.length; count += this.flags[i++]) remaining[count] = input[i];
      return check(remaining.subarray(0, count), output);
    };
  }

  /** `contender`, with `filler` applied to each gap. All contenders do this, so that each finds the same in the cache. */
  punched(contender: Contender, array: Float64Array, filler: (x: number) => number): Contender {
    const prepare = (seed: number): void => {
      contender.prepare?.(seed);
      for (let i = 0; i < array.length; i++) if (this.flags[i] === 0) array[i] = filler(array[i]);
    };
    return { ...contender, prepare };
  }
}

function medians(work: Workload): Entry[] {
  const gaps = new Gaps(work.n);
  const { where, validity } = gaps;
  const isMedian = isQuantiles([0.5]);
  const check = gaps.without(isMedian);
  const size = work.n / CHUNKS;
  const chunks = Array.from({ length: CHUNKS }, (_, i) => ({
    values: work.keys.sliceN(i * size, size),
    validity,
    offset: i * size,
  }));
  const chunked = column(chunks);
  const omitting = work.onVectors('NaN omitted', check, (keys) => keys.median({ nan: 'omit' }));
  return [
    ...[
      work.onVectors('plain', isMedian, (keys) => keys.median()),
      work.onVectors('chunks and nulls', check, () => chunked.median()),
      work.onVectors('that, and making the column', check, () => column(chunks).median()),
      work.onVectors('where', check, (keys) => keys.median({ where })),
    ].map((contender) => gaps.punched(contender, work.array, (x) => x)),
    ...(work.kind === 'Float64' ? [gaps.punched(omitting, work.array, () => Number.NaN)] : []),
    peer(work, 'polars_median', check, { present: gaps.flags }),
  ];
}

function tops(work: Workload): Entry[] {
  const gaps = new Gaps(work.n);
  return [
    work.onVectors('plain', isTop(TOP), (keys) => keys.topK(TOP)),
    work.onVectors('where', gaps.without(isTop(TOP)), (keys) => keys.topK(TOP, { where: gaps.where })),
  ].map((contender) => gaps.punched(contender, work.array, (x) => x));
}

const ranks = (work: Workload): Entry[] => [
  work.onVectors('ranks', isRanking, (keys) => keys.ranks()),
  peer(work, 'polars_rank', isRanking),
  peer(work, 'pandas_rank', isRanking),
  peer(work, 'scipy_rank', isRanking),
];

const histograms = (work: Workload): Entry[] => [
  work.onVectors('histogram', isHistogram(BINS), (keys) => keys.histogram(BINS).counts),
  peer(work, 'numpy_histogram', isHistogram(BINS), { bins: BINS }),
];

const isCdf =
  (x: number): Check =>
  (input, [fraction]) =>
    fraction === input.reduce((count, each) => count + Number(each <= x), 0) / input.length;

const moments = (work: Workload): Entry[] => [
  bareRead(work),
  work.onVectors('mean', isMean, (keys) => keys.mean()),
  work.onVectors('variance', isVariance, (keys) => keys.variance()),
  work.onVectors('cdf', isCdf(0), (keys) => keys.cdf(0)),
  peer(work, 'numpy_mean', isMean),
  peer(work, 'polars_mean', isMean),
  peer(work, 'numpy_variance', isVariance),
  peer(work, 'polars_variance', isVariance),
];

function fromObjects({ kind, n }: Input): Case {
  const Class = (kind === 'Float64' ? Float64Vector : Int32Vector) as typeof Float64Vector;
  const Storage = kind === 'Float64' ? Float64Array : Int32Array;
  const contenders = (): Contender<Iterable<number>>[] => {
    const values = makeInput(kind, 'random', n) as Float64Array;
    const rows = Array.from(values, (delay, id) => ({ id, delay }));
    const check = (found: Iterable<number>): boolean =>
      Buffer.from(Storage.from(found).buffer).equals(Buffer.from(values.buffer));
    function byHand(): Iterable<number> {
      const out = new Storage(rows.length);
      for (let i = 0; i < rows.length; i++) out[i] = rows[i].delay;
      return out;
    }
    return [
      { name: 'by hand', run: byHand, check },
      { name: 'from', run: () => Class.from(rows, (row) => row.delay), check },
    ];
  };
  return {
    name: `from-objects/${kind}/${sizeName(n)}`,
    n,
    targets: [within('from', 'by hand', 1.5)],
    contenders,
  };
}

const of = (n: number): Input[] => inputs([n]).filter(({ kind }) => kind !== 'Int');

function medianTargets({ kind }: Input): Target[] {
  const forms = ['chunks and nulls', 'where', ...(kind === 'Float64' ? ['NaN omitted'] : [])];
  return forms.map((form) => within(form, 'plain', 1.4));
}

export const COLUMNS: Case[] = [
  ...of(1e6).flatMap((input) => [
    againstPeers('column-median', input, medians, medianTargets(input)),
    againstPeers('column-topK', input, tops, [within('where', 'plain', 1.5)]),
    againstPeers('ranks', input, ranks, [asFastAs('ranks', 'polars rank', 4)]),
    againstPeers('histogram', input, histograms, [asFastAs('histogram', 'numpy histogram', 4)]),
    fromObjects(input),
  ]),
  ...of(1e7).map((input) =>
    againstPeers('moments', input, moments, [
      within('mean', 'bare read', 1.3),
      within('variance', 'bare read', 2.2),
      within('cdf', 'bare read', 1.3),
    ]),
  ),
];
