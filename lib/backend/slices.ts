/** Cuts memory into slices, each of which the core can copy or scan in well under a millisecond. */

import type { Cells, NativeColumn, NativeType } from './cells.js';

export const SLICE_LENGTH = 1 << 17;

/** Elements in one piece of memory, with their bitmap of nulls. */
export interface Piece {
  readonly traits: { readonly nativeType: NativeType; readonly stride: number };
  readonly cells: Cells;
  readonly length: number;
  readonly validity: Cells | null;
  readonly offset: number;
}

/** Describes the slice that begins at `start` to the core. Throws if the memory has been detached. */
export function sliceOf(op: string, piece: Piece, start: number): NativeColumn {
  const { traits, cells, length, validity, offset } = piece;
  if (cells.length === 0 || validity?.length === 0) {
    throw new TypeError(`${op}: the input was detached from its buffer during the call`);
  }
  const end = Math.min(start + SLICE_LENGTH, length);
  const values = length <= SLICE_LENGTH ? cells : cells.subarray(start * traits.stride, end * traits.stride);
  if (validity === null) return values;
  const bitmap = validity.subarray(Math.floor((offset + start) / 8), Math.ceil((offset + end) / 8));
  return [null, false, values, bitmap, (offset + start) % 8];
}

/** Describing a piece to the core takes as long as scanning hundreds of elements. */
const MOST_JOINED_PIECES = 512;

export interface JoinedSlice {
  /** The positions of the slice among the elements of all the pieces. */
  readonly start: number;
  readonly end: number;
  /** Describes the slice to the core. Throws if the memory has been detached. */
  describe(): NativeColumn;
}

/** Cuts `pieces` into slices, and joins those of short pieces, for work that has a high cost for each slice. */
export function* joinedSlicesOf(op: string, pieces: readonly Piece[]): Generator<JoinedSlice> {
  let members: [piece: Piece, start: number][] = [];
  let [start, end] = [0, 0];
  const take = (): JoinedSlice => {
    const own = members;
    const describe = (): NativeColumn => {
      const slices = own.map(([piece, from]) => sliceOf(op, piece, from));
      return [
        null,
        false,
        ...slices.flatMap((slice) => (Array.isArray(slice) ? slice.slice(2) : [slice, null, 0])),
      ];
    };
    const joined = { start, end, describe };
    [members, start] = [[], end];
    return joined;
  };
  for (const piece of pieces) {
    for (let from = 0; from < piece.length; from += SLICE_LENGTH) {
      const length = Math.min(SLICE_LENGTH, piece.length - from);
      if (end - start + length > SLICE_LENGTH || members.length === MOST_JOINED_PIECES) yield take();
      members.push([piece, from]);
      end += length;
    }
  }
  if (members.length > 0) yield take();
}
