/** The calls of the core that work on parts. native/binding/parts/ reads their arguments. */

import type { NativeColumn, NativeType } from './cells.js';
import type { RankRules } from './ranks.js';

/** The values are those of `Tag` in native/binding/parts/cuts.cc. */
export const CutTag = { rows: 0, segments: 1, groups: 2, rolling: 3, rollingBy: 4, within: 5 } as const;

export type NativeGroups = [type: NativeType, ids: ArrayBufferView, count: number];

export type NativeSlices =
  | [tag: typeof CutTag.rows, width: number]
  | [tag: typeof CutTag.segments, offsets: ArrayBufferView]
  | [tag: typeof CutTag.groups, ...NativeGroups];

export type NativeWindows =
  | [tag: typeof CutTag.rolling, before: number, after: number, minCount: number]
  | [
      tag: typeof CutTag.rollingBy,
      type: NativeType,
      times: ArrayBufferView,
      span: number,
      reach: ArrayBufferView,
      closedLeft: boolean,
      closedRight: boolean,
      minCount: number,
    ];

export type NativeCut =
  NativeSlices | NativeWindows | [tag: typeof CutTag.within, ...NativeSlices, ...NativeWindows];

/** Takes a column, arguments of its own, the array for the results, and the cut. */
export type OfEach<Own extends unknown[] = []> = (
  type: NativeType,
  column: NativeColumn,
  ...rest: [...Own, out: ArrayBufferView, ...NativeCut]
) => void;

export interface PartsCalls {
  /** Replaces each code by its id, of the narrowest type for `count` groups, at the start of the same memory. */
  renumberCodes(codes: Uint32Array, idOfCode: Uint32Array, count: number): void;
  /** Gives equal strings equal codes, as native/parts/groups/strings.h describes. Returns how many, or -1. */
  encodeStrings(
    typeOfOffsets: NativeType,
    offsets: ArrayBufferView,
    bytes: Uint8Array,
    validity: Uint8Array,
    firstBit: number,
    codes: Uint32Array,
    firstRows: Uint32Array,
  ): number;

  countEach: OfEach;
  momentOfEach: OfEach<[kind: number, ddof: number]>;
  /** lib/parts/integers.ts says what these two store for integers. */
  sumEach: OfEach<[exact: boolean, withRemainders: boolean]>;
  extremeOfEach: OfEach<[greatest: boolean, withRemainders: boolean]>;
  extremeIndexOfEach: OfEach<[greatest: boolean]>;
  madOfEach: OfEach;
  /** `out` gets all the results for one p, then all those for the next. */
  quantilesOfEach: OfEach<[method: number, count: number, buffer: Float64Array]>;
  /** Likewise, and fills the head of the quantile buffer. */
  weightedQuantilesOfEach: OfEach<
    [
      method: number,
      count: number,
      buffer: Float64Array,
      weighting: number,
      type: NativeType,
      weights: ArrayBufferView,
    ]
  >;
  /** `out` gets the offsets of each part in `indices`. */
  firstIndicesOfEach: OfEach<[k: number, descending: boolean, indices: ArrayBufferView]>;
  /** `out` gets the rank of each element, not of each part. */
  ranksOfEach: OfEach<RankRules>;
  /** Gives each element of `out` the one of `results` that belongs to its slice. */
  broadcast(results: Float64Array, out: Float64Array, ...slices: NativeSlices): void;

  /** Returns the position of the first element that is NaN or less than the one before it, or else the length. */
  findFall(type: NativeType, cells: ArrayBufferView): number;
  /** The same, but compares each element with the one before it in its slice. */
  findFallWithin(type: NativeType, cells: ArrayBufferView, ...slices: NativeSlices): number;
  /** Returns a number of ids that is very likely enough for `assignGroups` to work with, judged by a sample. */
  guessIdCount(type: NativeType, keys: NativeColumn): number;
  /**
   * Numbers the distinct keys in ascending order. The id of each row goes to the start of `idRoom`, in the narrowest
   * type that holds them all, and the keys go to `distinct` if they fit. `counts` gets the number of groups, and then
   * the number of those that are null: 0 or 1. Returns 1, or 0 if `idRoom` proves too narrow, which 32 bits never are.
   */
  assignGroups(
    type: NativeType,
    keys: NativeColumn,
    roomType: NativeType,
    idRoom: ArrayBufferView,
    distinct: ArrayBufferView,
    counts: Uint32Array,
  ): number;
  /** Writes such ids for the pairs of an outer and an inner id. Returns the number of groups. */
  refineGroups(
    idRoom: Uint32Array,
    ...outerAndInner: [...NativeGroups, ...NativeGroups, outerIds: ArrayBufferView, innerIds: ArrayBufferView]
  ): number;
  /** Copies the present elements to `out`, group by group, and stores where each group starts and the last ends. */
  scatterGroups(
    type: NativeType,
    column: NativeColumn,
    ...rest: [...NativeGroups, out: ArrayBufferView, offsets: ArrayBufferView]
  ): void;
  /** Stores one key of each group in `out`. */
  findKeys(
    type: NativeType,
    keys: NativeColumn,
    idType: NativeType,
    ids: ArrayBufferView,
    out: ArrayBufferView,
  ): void;
}
