/** Groups by the keys that no typed array holds: strings, in plain arrays or in Arrow, and bigints past 64 bits. */

import { wrongType } from '../../checks/refusals.js';
import { ArrowTypeId } from '../../columns/arrow-batches.js';
import type { Piece } from '../../columns/sources.js';
import { zeros } from '../../storage/memory.js';
import { traitsOf } from '../../storage/registry.js';
import { codeArrowStrings, holdsArrowStrings } from './arrow-strings.js';
import { allocateIds, type Grouping } from './grouping.js';
import { KeyCoder } from './key-coder.js';

/** The `typeof` of the keys that are grouped here. */
export type CodedType = 'string' | 'bigint';

/** Stores the code of every row in `codes`, where a null keeps its 0. */
function codeArray(
  op: string,
  what: string,
  keys: ArrayLike<unknown>,
  type: CodedType,
  coder: KeyCoder,
  codes: Uint32Array,
): void {
  const { known } = coder;
  for (let row = 0; row < codes.length; row++) {
    const key = keys[row];
    const code = known.get(key);
    if (code !== undefined) codes[row] = code;
    else if (typeof key === type) codes[row] = coder.codeOf(key as string | bigint);
    else if (key === null || key === undefined) coder.hasNull = true;
    else wrongType(op, `row ${row} of ${what}`, `a ${type}, as the rows before it are, or null`, key);
  }
}

/** Groups `length` rows, whose keys are all of one `type` or null. */
export function groupByCodes(
  op: string,
  pieces: readonly Piece[],
  length: number,
  type: CodedType,
): Grouping {
  const coder = new KeyCoder();
  const allCodes = allocateIds(op, length);
  const longestBatch = pieces.reduce(
    (most, piece) => Math.max(most, piece.form === 'arrow' ? piece.length : 0),
    0,
  );
  const scratch = zeros(op, traitsOf('Uint32'), longestBatch) as Uint32Array;
  let start = 0;
  for (const piece of pieces) {
    const codes = allCodes.subarray(start, start + piece.length);
    start += piece.length;
    if (piece.form === 'array') codeArray(op, piece.what, piece.values, type, coder, codes);
    else if (piece.form === 'arrow' && type === 'string' && holdsArrowStrings(piece)) {
      codeArrowStrings(op, piece.what, piece.batch, coder, codes, scratch);
    } else if (piece.form === 'arrow' && piece.batch.type.typeId === ArrowTypeId.Null) {
      coder.hasNull ||= piece.length > 0;
    } else {
      throw new TypeError(
        `${op}: ${piece.what} must hold plain ${type}s, as another chunk of these keys does`,
      );
    }
  }
  return coder.group(op, allCodes);
}
