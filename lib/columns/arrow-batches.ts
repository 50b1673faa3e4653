/**
 * The Arrow columns of the packages apache-arrow and @uwdata/flechette, recognised by their shape so that neither is a
 * dependency. Both hold a list of batches in the Arrow memory format, under slightly different names.
 */

/** The numbers that the Arrow format gives to its types. */
export const ArrowTypeId = {
  Dictionary: -1,
  Null: 1,
  Int: 2,
  Float: 3,
  Utf8: 5,
  Bool: 6,
  Decimal: 7,
  Date: 8,
  Time: 9,
  Timestamp: 10,
  Duration: 18,
  LargeUtf8: 20,
  Utf8View: 24,
} as const;

export interface ArrowType {
  readonly typeId: number;
  readonly precision: number;
  readonly unit: number;
  readonly scale: number;
  readonly bitWidth: number;
}

interface CommonBatch {
  readonly type: ArrowType;
  readonly length: number;
  readonly nullCount: number;
  /** This array may be padded beyond `length`. */
  readonly values: ArrayBufferView & ArrayLike<number | bigint>;
  /** The Arrow column that `values` index, if the type is a dictionary. */
  readonly dictionary?: unknown;
}

/** The class `Data` of apache-arrow. Slicing it cuts its arrays but not its bitmaps, to which `offset` applies. */
interface ApacheBatch extends CommonBatch {
  readonly offset: number;
  readonly nullBitmap?: Uint8Array | null;
  readonly valueOffsets: ArrayLike<number | bigint>;
  readonly variadicBuffers: readonly Uint8Array[];
}

/** The class `Batch` of flechette. */
interface FlechetteBatch extends CommonBatch {
  readonly validity?: Uint8Array | null;
  readonly offsets: ArrayLike<number | bigint>;
  readonly data: readonly Uint8Array[];
}

export type ArrowBatch = ApacheBatch | FlechetteBatch;

type Unknown = Readonly<Record<PropertyKey, unknown>> | null | undefined;

function isBatch(value: unknown): value is ArrowBatch {
  const batch = value as Unknown;
  if (typeof (batch?.type as Unknown)?.typeId !== 'number' || typeof batch?.length !== 'number') return false;
  return batch[Symbol.toStringTag] === 'Batch'
    ? typeof batch.isValid === 'function' && 'validity' in batch
    : typeof batch.getValid === 'function' && typeof batch.stride === 'number';
}

const isApache = (batch: ArrowBatch): batch is ApacheBatch => 'stride' in batch && 'getValid' in batch;

/** The batches of `source`, if it is an Arrow column of any type, or one batch. */
export function arrowBatchesOf(source: unknown): readonly ArrowBatch[] | undefined {
  if (isBatch(source)) return [source];
  const { type, data } = (source ?? {}) as NonNullable<Unknown>;
  const hasBatches = typeof (type as Unknown)?.typeId === 'number' && Array.isArray(data) && isBatch(data[0]);
  return hasBatches ? data : undefined;
}

/** The validity bitmap that `batch` has now, unless it has no nulls. */
export function validityOf(batch: ArrowBatch): Uint8Array | null {
  const bitmap = isApache(batch) ? batch.nullBitmap : batch.validity;
  return bitmap?.length && batch.nullCount !== 0 ? bitmap : null;
}

/** The bit that belongs to the first element, in the validity bitmap and in the values of a Bool batch. */
export function firstBitOf(batch: ArrowBatch): number {
  return isApache(batch) ? batch.offset : 0;
}

/** Where each string of a Utf8 batch starts in its values, and where the last one ends. */
export function stringOffsetsOf(batch: ArrowBatch): ArrayLike<number | bigint> {
  return isApache(batch) ? batch.valueOffsets : batch.offsets;
}

/** The buffers that hold the long strings of a Utf8View batch. */
export function stringBuffersOf(batch: ArrowBatch): readonly Uint8Array[] {
  return isApache(batch) ? batch.variadicBuffers : batch.data;
}

export function nameOfArrowType(batch: ArrowBatch): string {
  if (isApache(batch)) return String(batch.type);
  const { typeId } = batch.type;
  const known = Object.entries(ArrowTypeId).find(([, id]) => id === typeId);
  return known?.[0] ?? `${batch.constructor.name.replace(/Batch$/, '')} (type ${typeId})`;
}
