/**
 * The arguments that have an element for each row of the values: masks, weights and times. Each takes whatever
 * `column` takes. The core wants them in one piece with no bitmap, so all but vectors and typed arrays are copied.
 */

import { wrongType } from '../checks/refusals.js';
import type { KindName, NumericKindName, StorageOf } from '../storage/elements.js';
import { isVector } from '../storage/handles.js';
import { allocate } from '../storage/memory.js';
import { type ReadableVector, TRAITS, type Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import { type Chunk, checkAttached, forEachNull } from './chunks.js';
import { chunksOfPieces, piecesOfRows } from './sources.js';
import type { TimeUnit } from './time.js';

/** Elements in one piece: the user's own vector or typed array, or an immutable copy. `valuesOf` reaches them. */
export type Contiguous = ReadableVector | StorageOf<NumericKindName>;

interface Companion {
  readonly chunks: readonly Chunk[];
  /** Whether the one chunk is already a copy that nobody else holds. */
  readonly isCopy: boolean;
}

function readCompanion(op: string, what: string, source: unknown, length: number): Companion {
  const pieces = piecesOfRows(op, what, source, length);
  const chunks = chunksOfPieces(op, pieces);
  checkAttached(op, chunks);
  return { chunks, isCopy: pieces.length === 1 && pieces[0].form === 'array' };
}

/** The elements as an immutable vector, with zero for each null. */
function joined(op: string, { chunks, isCopy }: Companion, length: number): Vector<KindName> {
  const { traits } = chunks[0];
  const cells = isCopy ? chunks[0].cells : allocate(op, traits, length);
  const zero = traits.family === 'bigint' ? 0n : 0;
  let start = 0;
  for (const chunk of chunks) {
    if (!isCopy) cells.set(chunk.cells, start * traits.stride);
    forEachNull(chunk, (i) => traits.store(cells, start + i, zero as never));
    start += chunk.length;
  }
  return traits.immutable(cells);
}

function contiguousNumbers(
  op: string,
  what: string,
  source: unknown,
  read: Companion,
  length: number,
): Contiguous {
  if (read.chunks[0].traits.family === 'boolean') {
    wrongType(op, what, 'of a numeric kind (to leave rows out, see where)', source);
  }
  return isVector(source) || ArrayBuffer.isView(source) ? (source as Contiguous) : joined(op, read, length);
}

/** Reads a mask for `length` rows. A null becomes false. Reading the result again costs nothing. */
export function readMask(op: string, what: string, source: unknown, length: number): ReadableVector<'Bool'> {
  if (isVector(source) && source[TRAITS].name === 'Bool' && source.length === length) {
    return source as ReadableVector<'Bool'>;
  }
  const read = readCompanion(op, what, source, length);
  const { traits, isUntyped } = read.chunks[0];
  if (isUntyped) return traitsOf('Bool').immutable(allocate(op, traitsOf('Bool'), length));
  if (traits.name !== 'Bool') {
    throw new TypeError(
      `${op}: ${what} must hold booleans, but is of kind ${traits.name}; map it to true and false`,
    );
  }
  return joined(op, read, length) as Vector<'Bool'>;
}

/** Reads weights or counts for `length` rows. A null becomes 0, which leaves its row out. */
export function readWeights(op: string, what: string, source: unknown, length: number): Contiguous {
  return contiguousNumbers(op, what, source, readCompanion(op, what, source, length), length);
}

/** Reads the times of `length` rows, and their unit if they have one. A null is a TypeError. */
export function readTimes(
  op: string,
  what: string,
  source: unknown,
  length: number,
): { times: Contiguous; unit: TimeUnit | undefined } {
  const read = readCompanion(op, what, source, length);
  let start = 0;
  for (const chunk of read.chunks) {
    forEachNull(chunk, (i) => {
      throw new TypeError(
        `${op}: ${what} must hold no null, but row ${start + i} is one; filter such rows out first`,
      );
    });
    start += chunk.length;
  }
  return { times: contiguousNumbers(op, what, source, read, length), unit: read.chunks[0].unit };
}
