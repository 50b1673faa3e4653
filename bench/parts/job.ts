/** A statistic of each part of random doubles, and the contenders that compute it. */
import { max, mean, median, quantile, variance } from 'd3-array';
import { Float64MVector, type MVector, type Parts, type ReadableVector } from 'unboxed-vector';
import type { Contender, Entry } from '../harness/case.js';
import { makeInput, type Pattern, randomBelow, seededRandom } from '../patterns.js';
import { python } from '../peers/python.js';

export const N = 1e6;
export const P = 0.99;

export type Statistic = 'median' | 'quantile' | 'maximum' | 'mean' | 'variance' | 'mad';

function madOf(part: Float64Array): number | undefined {
  const centre = median(part) as number;
  return median(part, (x) => Math.abs(x - centre));
}

/** Only the moments and the maximum take these. */
type Options = { into: MVector<'Float64'> | undefined; nan: 'omit' | undefined };

/** The library's call, and a model of it for one part. */
const STATISTICS: Record<
  Statistic,
  [(parts: Parts, options: Options) => ReadableVector<'Float64'>, (part: Float64Array) => unknown]
> = {
  median: [(parts) => parts.median(), median],
  quantile: [(parts) => parts.quantile(P), (part) => quantile(part, P)],
  maximum: [(parts, options) => parts.maximum(options), max],
  mean: [(parts, options) => parts.mean(options), mean],
  variance: [(parts, options) => parts.variance(options), variance],
  mad: [(parts) => parts.mad(), madOf],
};

/** One way to cut the values. `Extra` is what it needs besides them, which Python peers get by name. */
export interface Cutter<Extra extends Record<string, unknown>> {
  extra(seed: number): Extra;
  cut(values: ReadableVector<'Float64'>, extra: Extra): Parts;
  /** The values of one part, by the definition. */
  part(values: Float64Array, extra: Extra, index: number): Float64Array;
  /** The first part that all contenders define alike. */
  readonly first?: number;
}

/** A model costs up to a pass for each part, so a check draws this many. */
const CHECKED_PARTS = 4;

export class Job<Extra extends Record<string, unknown>> {
  #turn!: { seed: number; values: Float64Array; extra: Extra };

  /** With `gaps`, about so many of the values are NaN, and are omitted. */
  constructor(
    readonly cutter: Cutter<Extra>,
    readonly statistic: Statistic,
    readonly gaps = 0,
  ) {}

  #load(seed: number, pattern: Pattern): { values: Float64Array; extra: Extra } {
    this.#turn = { seed, values: makeInput('Float64', pattern, N, seed), extra: this.cutter.extra(seed) };
    const random = seededRandom(-seed);
    for (let gap = 0; gap < this.gaps; gap++) this.#turn.values[randomBelow(random, N)] = Number.NaN;
    return this.#turn;
  }

  #passes(results: ArrayLike<number>): boolean {
    const { seed, values, extra } = this.#turn;
    const { first = 0, part } = this.cutter;
    const random = seededRandom(seed);
    return Array.from(
      { length: CHECKED_PARTS },
      () => first + randomBelow(random, results.length - first),
    ).every((index) => {
      const own = part(values, extra, index);
      const expected = STATISTICS[this.statistic][1](own) as number;
      return own.length === 0 || Math.abs(results[index] - expected) < 1e-9 * Math.max(1, Math.abs(expected));
    });
  }

  /**
   * The whole job is timed: cutting, and the statistic. As a Python peer does, the library works on its own copy of the
   * values, and the second call counts.
   */
  ours(
    name: string,
    pattern: Pattern = 'random',
    into?: MVector<'Float64'>,
  ): Contender<ReadableVector<'Float64'>> {
    let values: ReadableVector<'Float64'>;
    const run = (): ReadableVector<'Float64'> =>
      STATISTICS[this.statistic][0](this.cutter.cut(values, this.#turn.extra), {
        into,
        nan: this.gaps > 0 ? 'omit' : undefined,
      });
    return {
      name,
      prepare: (seed) => {
        values = Float64MVector.from(this.#load(seed, pattern).values);
        run();
      },
      run,
      check: (result) => this.#passes(result.toTypedArray()),
    };
  }

  /** `operation` is a function of parts_peer.py. */
  peer(
    name: string,
    operation: string,
    parameters: Record<string, unknown> = {},
    pattern: Pattern = 'random',
  ): Entry {
    return python(name, {
      script: 'parts_peer.py',
      operation,
      inputs: (seed) => {
        const { values, extra } = this.#load(seed, pattern);
        return { values, ...extra, ...parameters };
      },
      check: (answer) => this.#passes(answer),
    });
  }
}
