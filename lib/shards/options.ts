import { type AbortOptions, readSignal } from '../backend/background.js';
import { checkFunction } from '../checks/arguments.js';
import { checkChoice, checkOptions } from '../checks/options.js';
import { wrongNumber } from '../checks/refusals.js';
import { NAN_POLICIES, type NanPolicy } from '../columns/input.js';
import type { QuantileMethod } from '../statistics/methods.js';
import { readQuantileRules } from '../statistics/options.js';

/** The options of every search over chunks or shards, by key or not. */
export interface SearchOptions extends AbortOptions {
  /** One of numpy's methods; `'linear'` by default. */
  method?: QuantileMethod | undefined;
  /** Whether a NaN makes every result NaN (the default), is left out, or is a RangeError. */
  nan?: 'propagate' | 'omit' | 'raise' | undefined;
  /** The most bytes that the search may hold; 64 MiB by default. Less means more passes, never an estimate. */
  memory?: number | undefined;
  /** Called after each chunk or reply, with the pass (from 1) and the elements of that pass so far. */
  onProgress?: ((progress: { pass: number; count: number }) => void) | undefined;
}

export interface SearchRules {
  readonly method: number;
  readonly nan: NanPolicy;
  readonly memory: number;
  readonly signal: AbortSignal | undefined;
  readonly onProgress: SearchOptions['onProgress'];
}

const SEARCH_KEYS = ['method', 'nan', 'memory', 'signal', 'onProgress'] as const;
const DEFAULT_MEMORY = 64 << 20;

export function readSearchRules(op: string, options: SearchOptions | undefined): SearchRules {
  const given = checkOptions(op, options, SEARCH_KEYS);
  const { method, nan = 'propagate', memory = DEFAULT_MEMORY, onProgress } = given;
  if (!Number.isSafeInteger(memory) || memory < 1) wrongNumber(op, 'memory', 'a positive integer', memory);
  if (onProgress !== undefined) checkFunction(op, 'onProgress', onProgress);
  return {
    method: readQuantileRules(op, { method }).method,
    nan: checkChoice(op, 'nan', nan, NAN_POLICIES),
    memory,
    signal: readSignal(op, given),
    onProgress,
  };
}
