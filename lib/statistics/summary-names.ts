/** The names that `summary` knows, and how it computes them on anything that has methods of those names. */

import { checkLimit } from '../checks/limits.js';
import { checkChoice } from '../checks/options.js';
import { wrongType, wrongValue } from '../checks/refusals.js';
import type { StatisticOptions } from '../columns/input.js';
import { QUANTILE_METHODS } from './methods.js';
import type { QuantileOptions } from './options.js';
import { readDdof, type VarianceOptions } from './sums.js';

/** Each name here is that of a method, with the options that it takes besides `nan` and `where`. */
const METHODS = {
  count: [],
  sum: [],
  mean: [],
  variance: ['ddof'],
  standardDeviation: ['ddof'],
  minimum: [],
  maximum: [],
  mad: [],
  mode: [],
  countDistinct: [],
} as const satisfies Record<string, readonly (keyof SummaryOptions)[]>;

/** Like the quantiles, these need the values of each group side by side. The others read them where they lie. */
const ARRANGING: readonly string[] = ['mad', 'mode', 'countDistinct'];

type MethodName = keyof typeof METHODS;

/** The name of a statistic, or `p` and a percentage, such as `p99.9`. */
export type SummaryName = MethodName | 'median' | `p${number}`;

export interface SummaryOptions
  extends StatisticOptions,
    Pick<QuantileOptions, 'method'>,
    Pick<VarianceOptions, 'ddof'> {}

export const SUMMARY_KEYS = ['nan', 'where', 'method', 'ddof'] as const;

/** A vector, a column, slices or a sliding window, each of whose statistics gives a `Result`. */
export type Summarizable<Result> = { [Name in MethodName]: (options?: never) => Result } & {
  quantiles(ps: number[], options?: never): Result[];
};

/** Each name becomes a property of every row. V8 stores more than about this many slowly. */
const MOST_NAMES = 1000;

const PERCENTILE = /^p(\d+(?:\.\d+)?)$/;

/** The probability of a name that stands for a quantile. */
function probabilityOf(name: string): number | undefined {
  const percentage = name === 'median' ? '50' : PERCENTILE.exec(name)?.[1];
  // Parsing rounds once, so `p99.9` is exactly `quantile(0.999)`, which dividing by 100 would miss.
  return percentage === undefined ? undefined : Number(`${percentage}e-2`);
}

/** Throws a TypeError if a name occurs twice. */
export function checkDistinctNames(op: string, names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) wrongType(op, 'each name', 'used only once', name);
    seen.add(name);
  }
}

/** A checked copy of `names`. */
export function readSummaryNames(op: string, names: readonly SummaryName[]): SummaryName[] {
  if (!Array.isArray(names)) wrongType(op, 'names', "an array such as ['count', 'median', 'p99']", names);
  checkLimit(op, 'names', names.length, MOST_NAMES);
  const copy = Array.from(names, (name: unknown, i) => {
    const isText = typeof name === 'string';
    if (isText && (Object.hasOwn(METHODS, name) || (probabilityOf(name) as number) <= 1))
      return name as SummaryName;
    const allowed = `one of ${Object.keys(METHODS).join(', ')}, median, or p and a percentage up to 100, such as p99.9`;
    return (isText ? wrongValue : wrongType)(op, `names[${i}]`, allowed, name);
  });
  checkDistinctNames(op, copy);
  return copy;
}

/** The options for one method, or `undefined` if none is given, which lets a short input take its fast path. */
function optionsFor(options: SummaryOptions, own: readonly (keyof SummaryOptions)[]): never {
  const given = (['nan', 'where', ...own] as const).filter((key) => options[key] !== undefined);
  return (
    given.length === 0 ? undefined : Object.fromEntries(given.map((key) => [key, options[key]]))
  ) as never;
}

/**
 * The result for each of `names`, which `readSummaryNames` has passed. `options.where` must be a vector, since it is
 * read more than once. All the quantiles come from one call. If several calls would each arrange the values of groups,
 * they go instead to the result of `arrange`, which has done that once and has applied `where`.
 */
export function summarize<Result>(
  op: string,
  target: Summarizable<Result>,
  names: readonly SummaryName[],
  options: SummaryOptions,
  arrange?: () => Summarizable<Result>,
): [SummaryName, Result][] {
  readDdof(op, options);
  if (options.method !== undefined) checkChoice(op, 'method', options.method, QUANTILE_METHODS);
  const ps = names.flatMap((name) => probabilityOf(name) ?? []);
  const arrangingCalls = Math.sign(ps.length) + names.filter((name) => ARRANGING.includes(name)).length;
  const [arranged, arrangedOptions] =
    arrange !== undefined && arrangingCalls > 1
      ? [arrange(), { ...options, where: undefined }]
      : [target, options];
  const quantiles = (
    ps.length === 0 ? [] : arranged.quantiles(ps, optionsFor(arrangedOptions, ['method']))
  ).values();
  return names.map((name) => {
    if (!Object.hasOwn(METHODS, name)) return [name, quantiles.next().value as Result];
    const [source, given] = ARRANGING.includes(name) ? [arranged, arrangedOptions] : [target, options];
    return [name, source[name as MethodName](optionsFor(given, METHODS[name as MethodName]))];
  });
}
