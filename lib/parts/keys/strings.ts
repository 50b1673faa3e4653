/** Groups by the keys that no typed array holds: strings, in plain arrays or in Arrow, and bigints past 64 bits. */

import { wrongType } from '../../checks/refusals.js';
import {
  type ArrowBatch,
  ArrowTypeId,
  firstBitOf,
  stringBuffersOf,
  stringOffsetsOf,
  validityOf,
} from '../../columns/arrow-batches.js';
import { hasBit } from '../../columns/chunks.js';
import type { Piece } from '../../columns/sources.js';
import { allocateIds, type Grouping } from './grouping.js';
import { KeyCoder } from './key-coder.js';
import { Utf8Coder } from './utf8.js';

/** The `typeof` of the keys that are grouped here. */
export type CodedType = 'string' | 'bigint';

/** A Utf8View holds a string of up to this many bytes in the view itself. */
const LONGEST_INLINE = 12;

const STRING_TYPES: readonly number[] = [ArrowTypeId.Utf8, ArrowTypeId.LargeUtf8, ArrowTypeId.Utf8View];

export function holdsArrowStrings(piece: Piece): boolean {
  return piece.form === 'arrow' && STRING_TYPES.includes(piece.batch.type.typeId);
}

/** Each of the next three functions stores the code of every row in `codes`, where a null keeps its 0. */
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
    else if (key !== null && key !== undefined) {
      wrongType(op, `row ${row} of ${what}`, `a ${type}, as the rows before it are, or null`, key);
    }
  }
}

function codeUtf8(batch: ArrowBatch, coder: KeyCoder, codes: Uint32Array): void {
  const [validity, firstBit, offsets] = [validityOf(batch), firstBitOf(batch), stringOffsetsOf(batch)];
  const strings = new Utf8Coder(coder, batch.values as Uint8Array, codes.length);
  for (let i = 0; i < codes.length; i++) {
    if (validity !== null && !hasBit(validity, firstBit + i)) continue;
    codes[i] = strings.codeOf(Number(offsets[i]), Number(offsets[i + 1]));
  }
}

/** A view is four words: a length, and then either the string, or a prefix, a buffer's index and a start in it. */
function codeUtf8Views(batch: ArrowBatch, coder: KeyCoder, codes: Uint32Array): void {
  const [validity, firstBit] = [validityOf(batch), firstBitOf(batch)];
  const bytes = batch.values as Uint8Array;
  const views = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const [inline, ...buffers] = [bytes, ...stringBuffersOf(batch)].map(
    (buffer) => new Utf8Coder(coder, buffer, codes.length),
  );
  for (let i = 0, view = 0; i < codes.length; i++, view += 16) {
    if (validity !== null && !hasBit(validity, firstBit + i)) continue;
    const length = views.getUint32(view, true);
    const start = length <= LONGEST_INLINE ? view + 4 : views.getUint32(view + 12, true);
    const strings = length <= LONGEST_INLINE ? inline : buffers[views.getUint32(view + 8, true)];
    codes[i] = strings.codeOf(start, start + length);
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
  let start = 0;
  for (const piece of pieces) {
    const codes = allCodes.subarray(start, start + piece.length);
    start += piece.length;
    if (piece.form === 'array') codeArray(op, piece.what, piece.values, type, coder, codes);
    else if (piece.form === 'arrow' && type === 'string' && holdsArrowStrings(piece)) {
      (piece.batch.type.typeId === ArrowTypeId.Utf8View ? codeUtf8Views : codeUtf8)(
        piece.batch,
        coder,
        codes,
      );
    } else if (piece.form !== 'arrow' || piece.batch.type.typeId !== ArrowTypeId.Null) {
      throw new TypeError(
        `${op}: ${piece.what} must hold plain ${type}s, as another chunk of these keys does`,
      );
    }
  }
  return coder.group(op, allCodes);
}
