/** Turns a batch of an Arrow column into a chunk: a view if the type stores its values as numbers, or else a copy. */

import type { Cells, CellsConstructor } from '../backend/cells.js';
import { checkCount } from '../checks/arguments.js';
import { wrongValue } from '../checks/refusals.js';
import type { KindName } from '../storage/elements.js';
import { allocate, isTypedArray, viewAs } from '../storage/memory.js';
import { traitsOf } from '../storage/registry.js';
import { type ArrowBatch, ArrowTypeId, firstBitOf, nameOfArrowType, validityOf } from './arrow-batches.js';
import { decodeDecimals, decodeFloat16 } from './arrow-numbers.js';
import { allNull, type Chunk, hasBit, isValid, type Values, valuesOf, withNulls } from './chunks.js';
import type { TimeUnit } from './time.js';

const HALF_PRECISION = 0;
/** These two lists are in the order of the format's `DateUnit` and `TimeUnit`. */
const DATE_UNITS = ['d', 'ms'] as const;
const TIME_UNITS = ['s', 'ms', 'us', 'ns'] as const;

/** A table lengthens a short column with nulls, and stores nothing under them. Any other shortfall is an error. */
function checkStored(op: string, what: string, chunk: Chunk, stored: number): void {
  for (let i = stored; i < chunk.length; i++) {
    if (isValid(chunk, i)) wrongValue(op, `the length of ${what}.values`, `at least ${i + 1}`, stored);
  }
}

function withNullsOf(op: string, what: string, batch: ArrowBatch, values: Values): Chunk {
  return withNulls(op, what, values, validityOf(batch), firstBitOf(batch));
}

/** A chunk of `kind`, whose first cells `fill` computes from the `stored` elements that the batch holds. */
function copied(
  op: string,
  what: string,
  batch: ArrowBatch,
  kind: KindName,
  stored: number,
  fill: (out: Cells) => void,
): Chunk {
  const { length } = batch;
  const traits = traitsOf(kind);
  const chunk = withNullsOf(op, what, batch, { traits, cells: allocate(op, traits, length), length });
  checkStored(op, what, chunk, stored);
  fill(chunk.cells.subarray(0, stored));
  // A copy must not see later changes to the nulls, since it cannot see the values that go with them.
  return { ...chunk, validity: chunk.validity && (Uint8Array.from(chunk.validity as Uint8Array) as Cells) };
}

function viewed(op: string, what: string, batch: ArrowBatch, array: unknown): Chunk {
  const { length } = batch;
  const { traits, cells } = valuesOf(op, `${what}.values`, array);
  if (cells.length < length)
    return copied(op, what, batch, traits.name, cells.length, (out) => out.set(cells));
  const chunk = withNullsOf(op, what, batch, { traits, cells: cells.subarray(0, length), length });
  return { ...chunk, offset: firstBitOf(batch), batch };
}

/** Up to version 15, apache-arrow holds each 64-bit date or timestamp as two 32-bit halves. */
function as64Bits(values: ArrayBufferView): unknown {
  const isHalves = isTypedArray(Int32Array as unknown as CellsConstructor, values);
  if (!isHalves) return values;
  const aligned = values.byteOffset % 8 === 0 ? values : (values as unknown as Int32Array).slice();
  return new BigInt64Array(aligned.buffer, aligned.byteOffset, Math.floor(aligned.byteLength / 8));
}

function viewedTimes(op: string, what: string, batch: ArrowBatch, unit: TimeUnit, is64Bits: boolean): Chunk {
  return { ...viewed(op, what, batch, is64Bits ? as64Bits(batch.values) : batch.values), unit };
}

function copiedBooleans(op: string, what: string, batch: ArrowBatch): Chunk {
  const { cells: bits } = valuesOf(op, `${what}.values`, batch.values);
  const first = firstBitOf(batch);
  return copied(op, what, batch, 'Bool', Math.max(8 * bits.length - first, 0), (out) => {
    for (let i = 0; i < out.length; i++) out[i] = hasBit(bits, first + i) ? 1 : 0;
  });
}

function copiedFloat16(op: string, what: string, batch: ArrowBatch): Chunk {
  const bits = viewAs<Uint16Array>(Uint16Array as unknown as CellsConstructor, batch.values);
  return copied(op, what, batch, 'Float64', bits.length, (out) => {
    for (let i = 0; i < out.length; i++) out[i] = decodeFloat16(bits[i]);
  });
}

function copiedDecimals(op: string, what: string, batch: ArrowBatch): Chunk {
  const { scale, bitWidth } = batch.type;
  const words = viewAs<Int32Array>(Int32Array as unknown as CellsConstructor, batch.values);
  const stored = Math.floor(words.length / (bitWidth / 32));
  return copied(op, what, batch, 'Float64', stored, (out) =>
    decodeDecimals(words, bitWidth / 32, scale, out),
  );
}

/** Throws a TypeError that names the type, unless it holds numbers, times or booleans. */
export function chunkOfArrow(op: string, what: string, batch: ArrowBatch): Chunk {
  const { typeId, precision, unit } = batch.type;
  checkCount(op, `${what}.length`, batch.length, traitsOf('Float64').maxLength);
  switch (typeId) {
    case ArrowTypeId.Null:
      return allNull(op, batch.length);
    case ArrowTypeId.Bool:
      return copiedBooleans(op, what, batch);
    case ArrowTypeId.Int:
      return viewed(op, what, batch, batch.values);
    case ArrowTypeId.Float:
      return precision === HALF_PRECISION
        ? copiedFloat16(op, what, batch)
        : viewed(op, what, batch, batch.values);
    case ArrowTypeId.Decimal:
      return copiedDecimals(op, what, batch);
    case ArrowTypeId.Date:
      return viewedTimes(op, what, batch, DATE_UNITS[unit], DATE_UNITS[unit] === 'ms');
    case ArrowTypeId.Time:
    case ArrowTypeId.Timestamp:
    case ArrowTypeId.Duration:
      return viewedTimes(op, what, batch, TIME_UNITS[unit], typeId === ArrowTypeId.Timestamp);
    default: {
      const allowed =
        'a number, boolean, date, time, timestamp or duration (to read text, spread it into an array)';
      throw new TypeError(
        `${op}: the Arrow type of ${what} must be ${allowed}, got ${nameOfArrowType(batch)}`,
      );
    }
  }
}

/** `chunk` with the nulls that its Arrow batch has now. A batch gets its bitmap only with its first null. */
export function withCurrentNulls(op: string, what: string, chunk: Chunk): Chunk {
  const { batch } = chunk;
  if (batch === undefined) return chunk;
  const bitmap = validityOf(batch);
  const isSame =
    bitmap?.buffer === chunk.validity?.buffer && bitmap?.byteOffset === chunk.validity?.byteOffset;
  return isSame ? chunk : { ...chunk, validity: withNullsOf(op, what, batch, chunk).validity };
}
