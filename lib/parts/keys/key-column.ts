/** Groups rows by one column of keys, by the method that suits their type. */

import { type ArrowBatch, ArrowTypeId } from '../../columns/arrow-batches.js';
import { chunksOfPieces, type Piece, piecesOfBatches } from '../../columns/sources.js';
import { groupDictionaryBatches } from './arrow-dictionaries.js';
import { holdsArrowStrings } from './arrow-strings.js';
import type { Grouping } from './grouping.js';
import { groupChunks } from './numbers.js';
import { type CodedType, groupByCodes } from './strings.js';

/** The type of the keys, if they are strings or if one is a bigint that Int64 cannot hold. */
function codedTypeOf(pieces: readonly Piece[]): CodedType | undefined {
  for (const piece of pieces) {
    if (holdsArrowStrings(piece)) return 'string';
    if (piece.form !== 'array') continue;
    for (let row = 0; row < piece.length; row++) {
      const key = piece.values[row];
      if (typeof key === 'string') return 'string';
      if (typeof key === 'bigint') {
        if (BigInt.asIntN(64, key) !== key) return 'bigint';
      } else if (key !== null && key !== undefined) return undefined;
    }
  }
  return undefined;
}

function dictionaryBatchOf(piece: Piece): ArrowBatch | undefined {
  return piece.form === 'arrow' && piece.batch.type.typeId === ArrowTypeId.Dictionary
    ? piece.batch
    : undefined;
}

export function groupPieces(op: string, what: string, pieces: readonly Piece[]): Grouping {
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  if (pieces.some(dictionaryBatchOf)) {
    const batches = pieces.map((piece) => {
      const batch = dictionaryBatchOf(piece);
      if (batch !== undefined) return batch;
      throw new TypeError(
        `${op}: ${piece.what} must be an Arrow dictionary, as another chunk of these keys is`,
      );
    });
    const name = `the dictionary of ${what}`;
    return groupDictionaryBatches(op, what, batches, length, (entries) =>
      groupPieces(op, name, piecesOfBatches(name, entries)),
    );
  }
  const type = codedTypeOf(pieces);
  return type === undefined
    ? groupChunks(op, chunksOfPieces(op, pieces, false))
    : groupByCodes(op, pieces, length, type);
}
