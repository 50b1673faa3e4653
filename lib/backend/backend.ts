/** The one boundary to the core, which does the bulk work. It checks every argument again. */

import { loadAddon, setting } from '../platform/node.js';
import type { Cells, NativeColumn, NativeType } from './cells.js';
import type { DistributionCalls } from './distribution.js';
import type { MomentCalls } from './moments.js';
import type { PartsCalls } from './parts.js';
import type { RankRules } from './ranks.js';
import type { JobCalls, QuantileCalls } from './searches.js';
import { HAS_WASM } from './wasm/binary.js';
import { loadWasm } from './wasm/functions.js';

/** The vectors that move along with the keys. Each is given as its type and then its cells. */
export type Carry = (NativeType | Cells)[];

type BucketStarts = [starts: Cells, validity: Cells];

export interface Backend extends DistributionCalls, QuantileCalls, JobCalls, MomentCalls, PartsCalls {
  /** Lists the instruction sets that this CPU runs, best first. */
  instructionSets(): string[];
  useInstructionSet(name: string): void;
  setThreads(count: number): void;
  /** Returns the bytes of scratch that the process has allocated so far. */
  scratchBytes(): number;

  /** WebAssembly lacks this function. */
  address?(cells: Cells): bigint;
  adviseHugePages(cells: Cells): void;
  /** Copies the first element to all the others. */
  fill(type: NativeType, cells: Cells): void;
  reverse(type: NativeType, cells: Cells): void;
  /** Returns the position of the first index that is out of range, or the number of indices. */
  gather(type: NativeType, cells: Cells, indices: Cells, out: Cells): number;

  select(type: NativeType, cells: Cells, rank: number, descending: boolean, ...carry: Carry): void;
  /** Puts the first `count` elements in order. */
  sort(type: NativeType, cells: Cells, count: number, descending: boolean, ...carry: Carry): void;
  /** Fills `out` with the start of the sorted column. Returns how many it stored: fewer if no more are present. */
  firstValues(type: NativeType, column: NativeColumn, descending: boolean, out: Cells): number;
  /** Fills `out` with the start of the stable argsort, and returns how many positions it stored. */
  firstIndices(type: NativeType, column: NativeColumn, descending: boolean, out: Cells): number;

  /** Counts the elements that are present. */
  count(type: NativeType, column: NativeColumn): number;
  /** Copies the elements that are present, as far as `out` has room. Returns how many it stored. */
  compress(type: NativeType, column: NativeColumn, out: Cells): number;
  /** Copies every element of a column of floats, with NaN for each absent one. */
  fillNulls(type: NativeType, column: NativeColumn, out: Cells): void;
  /** Returns -1 if no element is present. */
  extremeIndex(type: NativeType, column: NativeColumn, greatest: boolean): number;
  rankElements(type: NativeType, column: NativeColumn, ...rest: [...RankRules, out: Cells]): void;
  /** Stores the nearest two doubles that enclose the elements: NaN if one is, the wrong way round if none is present. */
  range(type: NativeType, column: NativeColumn, out: Cells): void;
  histogram(type: NativeType, column: NativeColumn, edges: Cells, counts: Cells): void;
  /** These three store the start of each element's bucket and a validity bitmap, and return the number of nulls. */
  roundDownDoubles(
    type: NativeType,
    column: NativeColumn,
    origin: number,
    width: number,
    ...out: BucketStarts
  ): number;
  /** Returns -1 if a start does not fit. native/statistics/bin_starts.h defines the phase. */
  roundDownIntegers(
    type: NativeType,
    column: NativeColumn,
    phaseAndWidth: BigUint64Array,
    ...out: BucketStarts
  ): number;
  roundDownToEdges(
    type: NativeType,
    column: NativeColumn,
    typeOfEdges: NativeType,
    edges: Cells,
    startOfEachBucket: Cells,
    ...out: BucketStarts
  ): number;
  searchSorted(
    type: NativeType,
    sorted: NativeColumn,
    typeOfValues: NativeType,
    values: Cells,
    afterTies: boolean,
    out: Cells,
  ): void;
}

/** Loads the addon, or else WebAssembly. */
function load(): Backend {
  const forced = setting('UNBOXED_SIMD');
  try {
    if (forced !== 'wasm') return loadAddon();
  } catch (error) {
    if (forced !== undefined || !HAS_WASM) throw error;
  }
  return loadWasm() as unknown as Backend;
}

export const backend: Backend = load();
