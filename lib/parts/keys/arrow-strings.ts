/**
 * Codes the strings that Arrow stores as UTF-8. Decoding a string costs far more than comparing its bytes, so the core
 * finds the equal ones in each batch, and only the first of each is decoded.
 */

import { backend } from '../../backend/backend.js';
import { type Cells, NativeType } from '../../backend/cells.js';
import {
  type ArrowBatch,
  ArrowTypeId,
  firstBitOf,
  stringBuffersOf,
  stringOffsetsOf,
  validityOf,
} from '../../columns/arrow-batches.js';
import { hasBit, valuesOf } from '../../columns/chunks.js';
import type { Piece } from '../../columns/sources.js';
import { allocate } from '../../storage/memory.js';
import { traitsOf } from '../../storage/registry.js';
import { allocateIds } from './grouping.js';
import type { KeyCoder } from './key-coder.js';

/** String i runs from `offsets[i]` up to `offsets[i + 1]` in `bytes`. */
interface Strings {
  readonly bytes: Uint8Array;
  readonly offsets: unknown;
}

const STRING_TYPES: readonly number[] = [ArrowTypeId.Utf8, ArrowTypeId.LargeUtf8, ArrowTypeId.Utf8View];

/** A Utf8View is four words: a length, and then the string if it fits, or else a prefix, a buffer and a start. */
const VIEW_BYTES = 16;
const LONGEST_INLINE = 12;

const NO_BITMAP = new Uint8Array(0);

export function holdsArrowStrings(piece: Piece): boolean {
  return piece.form === 'arrow' && STRING_TYPES.includes(piece.batch.type.typeId);
}

function refuseBounds(op: string, what: string): never {
  throw new RangeError(
    `${op}: ${what} has a string that lies outside its buffer, so its Arrow data is damaged`,
  );
}

/** Copies the strings of a Utf8View batch end to end, as a Utf8 batch holds them. */
function stringsOfViews(op: string, what: string, batch: ArrowBatch): Strings {
  const [validity, firstBit, buffers] = [validityOf(batch), firstBitOf(batch), stringBuffersOf(batch)];
  const inline = batch.values as Uint8Array;
  const views = new DataView(inline.buffer, inline.byteOffset, inline.byteLength);
  const offsets = allocateIds(op, batch.length + 1);
  let total = 0;
  for (let i = 0; i < batch.length; i++) {
    if (validity === null || hasBit(validity, firstBit + i)) total += views.getUint32(VIEW_BYTES * i, true);
    offsets[i + 1] = total;
  }
  const bytes = allocate(op, traitsOf('Uint8'), total) as unknown as Uint8Array;
  for (let i = 0, view = 0; i < batch.length; i++, view += VIEW_BYTES) {
    const [to, length] = [offsets[i], offsets[i + 1] - offsets[i]];
    const source = length <= LONGEST_INLINE ? inline : buffers[views.getUint32(view + 8, true)];
    const from = length <= LONGEST_INLINE ? view + 4 : views.getUint32(view + 12, true);
    if (length > 0 && !(from + length <= source?.length)) refuseBounds(op, what);
    for (let j = 0; j < length; j++) bytes[to + j] = source[from + j];
  }
  return { bytes, offsets };
}

/** Stores the code of every row in `codes`, or 0 for a null. `scratch` is at least as long. */
export function codeArrowStrings(
  op: string,
  what: string,
  batch: ArrowBatch,
  coder: KeyCoder,
  codes: Uint32Array,
  scratch: Uint32Array,
): void {
  if (codes.length === 0) return;
  const strings =
    batch.type.typeId === ArrowTypeId.Utf8View
      ? stringsOfViews(op, what, batch)
      : { bytes: batch.values as Uint8Array, offsets: stringOffsetsOf(batch) };
  const { traits, cells } = valuesOf(op, `the offsets of ${what}`, strings.offsets);
  const offsets = cells.subarray(0, codes.length + 1);
  const firstRows = scratch.subarray(0, codes.length);
  const validity = validityOf(batch) ?? NO_BITMAP;
  const count = backend.encodeStrings(
    traits.nativeType,
    offsets,
    strings.bytes,
    validity,
    firstBitOf(batch),
    codes,
    firstRows,
  );
  if (count < 0) refuseBounds(op, what);
  coder.hasNull ||= validity !== NO_BITMAP && codes.includes(0);

  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const codeOfBatchCode = allocateIds(op, count + 1);
  for (let code = 1; code <= count; code++) {
    const row = firstRows[code - 1];
    const text = decoder.decode(strings.bytes.subarray(Number(offsets[row]), Number(offsets[row + 1])));
    codeOfBatchCode[code] = coder.codeOf(text);
  }
  backend.gather(NativeType.Uint32, codeOfBatchCode as Cells, codes as Cells, codes as Cells);
}
