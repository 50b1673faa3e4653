/** The options of selection, sorting and statistics. */
import type { Carry } from '../addon.js';
import { checkChoice, checkFlag, checkOptions, wrongType, wrongValue } from '../checks.js';
import { isVector, writable } from '../core/handles.js';
import { MUTABLE, type ReadPrimitives, TRAITS } from '../core/primitives.js';
import { alias } from '../core/storage.js';
import type { KindName } from '../elements.js';
import type { MVector } from '../fronts.js';
import { QUANTILE_METHODS, type QuantileMethod } from './positions.js';

export interface OrderOptions {
  /** Greatest first. NaN still comes last. */
  descending?: boolean | undefined;
}

export interface CarryOptions {
  /** Mutable vectors, of any kind and the same length, whose elements move with the keys. None may overlap. */
  carry?: readonly MVector[] | undefined;
}

export interface QuantileOptions {
  /** One of numpy's methods; `'linear'` by default. */
  method?: QuantileMethod | undefined;
  /** Whether a NaN makes the result NaN (the default), is left out, or is a RangeError. */
  nan?: 'propagate' | 'omit' | 'raise' | undefined;
}

export interface AbortOptions {
  /** Stops the work, and rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface QuantileRules {
  readonly method: QuantileMethod;
  readonly nan: NonNullable<QuantileOptions['nan']>;
}

const NAN_POLICIES = ['propagate', 'omit', 'raise'] as const;
const NO_VECTORS: readonly MVector[] = [];

export function readDescending(op: string, options: OrderOptions | undefined): boolean {
  if (typeof options === 'function')
    throw new TypeError(`${op}: takes options, not a comparator; see sortBy`);
  return checkFlag(op, 'descending', checkOptions(op, options).descending);
}

export function readQuantileRules(op: string, options: QuantileOptions | undefined): QuantileRules {
  const { method = 'linear', nan = 'propagate' } = checkOptions(op, options);
  return {
    method: checkChoice(op, 'method', method, QUANTILE_METHODS),
    nan: checkChoice(op, 'nan', nan, NAN_POLICIES),
  };
}

export function readSignal(op: string, options: AbortOptions | undefined): AbortSignal | undefined {
  const { signal } = checkOptions(op, options);
  if (signal !== undefined && !(signal instanceof AbortSignal))
    wrongType(op, 'signal', 'an AbortSignal', signal);
  return signal;
}

export function readCarry(op: string, options: CarryOptions | undefined): readonly MVector[] {
  const { carry } = checkOptions(op, options);
  if (carry === undefined) return NO_VECTORS;
  if (!Array.isArray(carry)) wrongType(op, 'carry', 'an array of mutable vectors', carry);
  return Array.from(carry, (vector: MVector, i) => {
    if (!isVector(vector) || !vector[MUTABLE]) wrongType(op, `carry[${i}]`, 'a mutable vector', vector);
    return vector;
  });
}

/** Checks the vectors that move with `keys`, and lists them as the native core takes them. */
export function carriedColumns(op: string, keys: ReadPrimitives<KindName>, carry: readonly MVector[]): Carry {
  const seen = [writable(op, keys)];
  const columns: Carry = [];
  carry.forEach((vector, i) => {
    const cells = writable(op, vector);
    if (vector.length !== keys.length)
      wrongValue(op, `the length of carry[${i}]`, `${keys.length}`, vector.length);
    if (seen.some((other) => alias(cells, other))) {
      throw new RangeError(`${op}: carry[${i}] must not overlap the keys or another carried vector`);
    }
    seen.push(cells);
    columns.push(vector[TRAITS].nativeType, cells);
  });
  return columns;
}
