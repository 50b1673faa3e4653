/**
 * The one reader behind `column`, group keys, times, weights, counts and masks. It first splits a source into pieces,
 * which gives the length with no work on the elements, and then makes a chunk of each piece.
 */

import type { CellsConstructor } from '../backend/cells.js';
import { checkLimit, listWithin } from '../checks/limits.js';
import { checkOptions } from '../checks/options.js';
import { wrongType } from '../checks/refusals.js';
import { isVector } from '../storage/handles.js';
import { chunkOfArrow, withCurrentNulls } from './arrow.js';
import { type ArrowBatch, arrowBatchesOf } from './arrow-batches.js';
import { CHUNKS, type Chunk, valuesOf, withNulls, withoutNulls } from './chunks.js';
import { checkArrayLength, chunkOfArray, chunksOfIterable, isIterable } from './rows.js';
import type { ColumnSource, NullableChunk } from './source-types.js';
import { checkSameUnit, timeOfDate } from './time.js';

export type { ColumnSource };

/** One future chunk. `what` names it in messages. */
export type Piece = { readonly what: string; readonly length: number } & (
  | { readonly form: 'chunk'; readonly chunk: Chunk }
  | { readonly form: 'arrow'; readonly batch: ArrowBatch }
  | { readonly form: 'array'; readonly values: ArrayLike<unknown> }
);

/** A chunk takes about 200 bytes and each call lists them all, so columns of columns could otherwise fill the heap. */
const MOST_CHUNKS = 2 ** 20;

const CHUNK_KEYS = ['values', 'validity', 'offset'] as const;

const pieceOfChunk = (what: string, chunk: Chunk): Piece => ({
  form: 'chunk',
  what,
  length: chunk.length,
  chunk,
});

export function piecesOfBatches(what: string, batches: readonly ArrowBatch[]): Piece[] {
  return batches.map((batch) => ({ form: 'arrow', what, length: batch.length, batch }));
}

function pieceOfArray(what: string, values: ArrayLike<unknown>): Piece {
  return { form: 'array', what, length: values.length, values };
}

/** An instance of another library's class may have `values` too, and mark its nulls in some other way. */
function isNullableChunk(source: object): source is NullableChunk {
  const isPlain = Object.getPrototypeOf(Object.getPrototypeOf(source) ?? source) === null;
  return typeof (source as NullableChunk).values === 'object' && (isPlain || 'validity' in source);
}

/** The pieces of anything but an array or another iterable of values, for which it returns `undefined`. */
function typedPiecesOf(op: string, what: string, source: unknown): Piece[] | undefined {
  if (isVector(source) || ArrayBuffer.isView(source)) {
    return [pieceOfChunk(what, withoutNulls(valuesOf(op, what, source)))];
  }
  if (typeof source === 'object' && source !== null) {
    if (CHUNKS in source) {
      const chunks = source[CHUNKS] as readonly Chunk[];
      return chunks.map((chunk) => pieceOfChunk(what, withCurrentNulls(op, what, chunk)));
    }
    const batches = arrowBatchesOf(source);
    if (batches !== undefined) return piecesOfBatches(what, batches);
    if (isIterable(source)) return undefined;
    if (isNullableChunk(source)) {
      const { values, validity, offset = 0 } = checkOptions(op, source, CHUNK_KEYS);
      return [
        pieceOfChunk(what, withNulls(op, what, valuesOf(op, `${what}.values`, values), validity, offset)),
      ];
    }
  }
  const allowed = 'a vector, typed array, array, column, Arrow column or { values, validity }';
  return wrongType(op, what, `${allowed} (to read objects, write column(rows, field))`, source);
}

/** An array is a list of chunks if its first item is an object other than a `Date`, and otherwise holds values. */
function isListOfChunks(source: unknown): source is readonly unknown[] {
  const first: unknown = Array.isArray(source) ? source[0] : undefined;
  return typeof first === 'object' && first !== null && timeOfDate(first) === undefined;
}

/** The pieces of `source`, or `undefined` if it is an iterable whose length is not known. */
function piecesOf(op: string, what: string, source: unknown): Piece[] | undefined {
  if (!isListOfChunks(source)) {
    return Array.isArray(source) ? [pieceOfArray(what, source)] : typedPiecesOf(op, what, source);
  }
  checkLimit(op, 'chunks', source.length, MOST_CHUNKS);
  const pieces: Piece[] = [];
  for (let i = 0; i < source.length; i++) {
    const [name, item] = [`${what}[${i}]`, source[i]];
    const found = Array.isArray(item) ? [pieceOfArray(name, item)] : typedPiecesOf(op, name, item);
    if (found === undefined) wrongType(op, name, 'a chunk (spread an iterable into an array)', item);
    checkLimit(op, 'chunks', pieces.length + found.length, MOST_CHUNKS);
    for (const piece of found) pieces.push(piece);
  }
  return pieces;
}

const DROPPED_ROWS =
  "nulls: 'omit' drops rows, so if either was made with it, use column(), which keeps them";

/** The pieces of an argument that must have one element for each of `length` rows. */
export function piecesOfRows(
  op: string,
  what: string,
  source: unknown,
  length: number,
  advice = DROPPED_ROWS,
): Piece[] {
  const pieces = piecesOf(op, what, source) ?? [
    pieceOfArray(what, listWithin(op, `rows of ${what}`, source as Iterable<unknown>, length)),
  ];
  const found = pieces.reduce((sum, piece) => sum + piece.length, 0);
  if (found !== length) {
    throw new RangeError(`${op}: the length of ${what} must be ${length}, got ${found}; ${advice}`);
  }
  for (const piece of pieces) if (piece.form === 'array') checkArrayLength(op, piece.what, piece.length);
  return pieces;
}

/** Gives chunks that are all null the kind and unit of the others, and throws unless those agree. */
function unified(op: string, chunks: readonly Chunk[], nameOf: (i: number) => string): readonly Chunk[] {
  const model = chunks.length > 1 ? chunks.find((chunk) => !chunk.isUntyped) : undefined;
  if (model === undefined) return chunks;
  const { traits, unit } = model;
  return chunks.map((chunk, i) => {
    if (chunk.isUntyped) {
      const cells = new (traits.Cells as CellsConstructor)(
        chunk.cells.buffer,
        0,
        chunk.length * traits.stride,
      );
      return { ...chunk, traits, cells, unit, isUntyped: false };
    }
    if (chunk.unit !== undefined && unit !== undefined) checkSameUnit(op, nameOf(i), chunk.unit, unit);
    if (chunk.traits.name !== traits.name) {
      const kinds = `of kind ${traits.name}, as the chunks before it are, but is of kind ${chunk.traits.name}`;
      throw new TypeError(`${op}: ${nameOf(i)} must be ${kinds}`);
    }
    checkSameUnit(op, nameOf(i), chunk.unit, unit);
    return chunk;
  });
}

/** `unified` for the chunks of one run of rows, which its messages name by their first row. */
export function unifiedRows(op: string, what: string, chunks: readonly Chunk[]): readonly Chunk[] {
  return unified(op, chunks, (i) => `the chunk from row ${i * chunks[0].length} of ${what}`);
}

/** The chunks of `pieces`, all of one kind and unit. Unless `parsesText`, a string is a TypeError. */
export function chunksOfPieces(op: string, pieces: readonly Piece[], parsesText = true): readonly Chunk[] {
  const chunks = pieces.map((piece) => {
    if (piece.form === 'chunk') return piece.chunk;
    if (piece.form === 'arrow') return chunkOfArrow(op, piece.what, piece.batch);
    return chunkOfArray({ op, what: piece.what, firstRow: 0, parsesText }, piece.values);
  });
  return unified(op, chunks, (i) => pieces[i].what);
}

/** The chunks of the argument `what`, all of one kind and unit. An empty iterable may have none. */
export function chunksOf(op: string, what: string, source: unknown): readonly Chunk[] {
  const pieces = piecesOf(op, what, source);
  if (pieces !== undefined) return chunksOfPieces(op, pieces);
  return unifiedRows(op, what, chunksOfIterable(op, what, source as Iterable<unknown>));
}
