/** Copies JavaScript values into a chunk, whose kind is decided by the first value that is not null. */

import type { Cells } from '../backend/cells.js';
import { wrongType, wrongValue } from '../checks/refusals.js';
import type { KindName } from '../storage/elements.js';
import { allocate } from '../storage/memory.js';
import { traitsOf } from '../storage/registry.js';
import { allNull, type Chunk } from './chunks.js';
import { timeOfDate } from './time.js';

/** What an array or a field may hold. A string holds a decimal number, or is blank and so a null. */
export type Value = number | string | bigint | boolean | Date | null | undefined;

type ValueType = 'number' | 'bigint' | 'boolean' | 'Date';

const KIND_OF_TYPE: Readonly<Record<ValueType, KindName>> = {
  number: 'Float64',
  bigint: 'Int64',
  boolean: 'Bool',
  Date: 'Float64',
};

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const WHOLE = /^([+-]?\d+)(\.0*)?$/;

/** Where values come from, for the messages about them, and how strings among them are read. */
export interface ValueSource {
  readonly op: string;
  readonly what: string;
  /** The row of the first value in the argument `what`. */
  readonly firstRow: number;
  /** Whether a string is read as a number. Among keys it is not. */
  readonly parsesText: boolean;
}

export class ChunkWriter {
  /** If a collection found no instance, V8 would forget their shape, and with it the optimised code of each loop. */
  static readonly keptAlive: unknown = new ChunkWriter(
    { op: '', what: '', firstRow: 0, parsesText: true },
    0,
  );

  /** The cells, while they hold plain numbers. A loop may then store a number here itself, and skip `write`. */
  numbers: Float64Array | undefined;
  readonly #source: ValueSource;
  readonly #length: number;
  #type: ValueType | undefined;
  #cells: Cells | undefined;
  #validity: Uint8Array | undefined;

  constructor(source: ValueSource, length: number) {
    this.#source = source;
    this.#length = length;
  }

  /** Stores any value at `i`, or throws an error that names its row. */
  write(i: number, value: unknown): void {
    if (value === null || value === undefined) this.#writeNull(i);
    else if (typeof value === 'number') this.#cellsFor('number', i, value)[i] = value;
    else if (typeof value === 'boolean') this.#cellsFor('boolean', i, value)[i] = value ? 1 : 0;
    else if (typeof value === 'bigint') this.#writeBigint(i, value);
    else if (typeof value === 'string') this.#writeText(i, value);
    else this.#writeDate(i, value);
  }

  /** The chunk, once every element has been written. */
  finish(): Chunk {
    const [type, length] = [this.#type, this.#length];
    if (type === undefined) return allNull(this.#source.op, length);
    return {
      traits: traitsOf(KIND_OF_TYPE[type]),
      cells: this.#cells as Cells,
      length,
      validity: (this.#validity ?? null) as Cells | null,
      offset: 0,
      unit: type === 'Date' ? 'ms' : undefined,
    };
  }

  #refuse(refusal: typeof wrongType, i: number, allowed: string, value: unknown): never {
    const { op, what, firstRow } = this.#source;
    return refusal(op, `row ${firstRow + i} of ${what}`, allowed, value);
  }

  #refuseType(i: number, value: unknown): never {
    const allowed =
      this.#type === undefined
        ? 'a number, string, bigint, boolean, Date or null (to read objects, write column(rows, field))'
        : `a ${this.#type}, as the rows before it are, or null`;
    return this.#refuse(wrongType, i, allowed, value);
  }

  #cellsFor(type: ValueType, i: number, value: unknown): Cells {
    if (type !== this.#type) {
      if (this.#type !== undefined) this.#refuseType(i, value);
      this.#type = type;
      this.#cells = allocate(this.#source.op, traitsOf(KIND_OF_TYPE[type]), this.#length);
      if (type === 'number') this.numbers = this.#cells as unknown as Float64Array;
    }
    return this.#cells as Cells;
  }

  #writeNull(i: number): void {
    this.#validity ??= new Uint8Array(Math.ceil(this.#length / 8)).fill(255);
    this.#validity[i >>> 3] &= ~(1 << (i & 7));
  }

  #writeBigint(i: number, value: bigint): void {
    this.#cellsFor('bigint', i, value)[i] = value;
    if (BigInt.asIntN(64, value) === value) return;
    this.#refuse(
      wrongValue,
      i,
      'within the range of Int64 (for larger ones, use Uint64Vector.from or Number)',
      value,
    );
  }

  #writeDate(i: number, value: unknown): void {
    const time = timeOfDate(value) ?? this.#refuseType(i, value);
    if (Number.isNaN(time)) this.#refuse(wrongValue, i, 'a valid Date, or null', String(value));
    this.#cellsFor('Date', i, value)[i] = time;
  }

  #writeText(i: number, value: string): void {
    if (!this.#source.parsesText) this.#refuseType(i, value);
    const text = value.trim();
    if (text === '') this.#writeNull(i);
    else this.#cellsFor('number', i, value)[i] = this.#parse(i, text);
  }

  #parse(i: number, text: string): number {
    const number = DECIMAL.test(text) ? Number(text) : Number.NaN;
    if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number;
    if (!Number.isFinite(number)) {
      const advice = 'an accessor can turn other text into a number, a Date or null';
      this.#refuse(wrongValue, i, `a decimal number or blank (${advice})`, text);
    }
    const digits = WHOLE.exec(text)?.[1];
    if (digits === undefined || BigInt(digits) === BigInt(number)) return number;
    const advice = 'an accessor can keep it exact with BigInt, or round it with Number';
    return this.#refuse(wrongValue, i, `a whole number that a double holds exactly (${advice})`, text);
  }
}
