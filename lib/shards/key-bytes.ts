/**
 * Group keys as strings of bytes that compare as `byKey` orders the keys. docs/shards.md gives the encoding, and
 * native/shards/group_keys.cc checks it.
 */

import { timeOfDate } from '../columns/time.js';
import type { Key } from '../parts/keys/grouping.js';

/** The first byte of each column of a key. `end` follows the last column. */
const Tag = { end: 0, boolean: 1, number: 2, bigint: 3, string: 4, date: 5, null: 6 } as const;

/** In a string, this byte comes before the two bytes of a code unit that does not fit in one. */
const WIDE_UNIT = 0x80;

const SIGN = 2 ** 31;

/** A step encodes or decodes about this many bytes, which takes under a millisecond. */
const BYTES_PER_STEP = 16 << 10;

export class KeyWriter {
  #bytes = new Uint8Array(1024);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;

  /**
   * Encodes a step's worth of the keys in `columns`, from row `start`. Returns the row that it stopped before, and
   * bytes that are valid until the next call.
   */
  encodeFrom(columns: readonly (readonly Key[])[], start: number): [end: number, bytes: Uint8Array] {
    this.#length = 0;
    let row = start;
    for (; row < columns[0].length && this.#length < BYTES_PER_STEP; row++) {
      for (const column of columns) this.#putColumn(column[row]);
      this.#begin(Tag.end, 0);
    }
    return [row, this.#bytes.subarray(0, this.#length)];
  }

  #putColumn(key: Key): void {
    if (typeof key === 'string') this.#putString(key);
    else if (typeof key === 'number') this.#putDouble(Tag.number, key);
    else if (typeof key === 'bigint') this.#putBigint(key);
    else if (key === null) this.#begin(Tag.null, 0);
    else if (typeof key === 'object') this.#putDouble(Tag.date, timeOfDate(key) as number);
    else {
      this.#begin(Tag.boolean, 1);
      this.#bytes[this.#length++] = Number(key);
    }
  }

  /** Writes a tag, and makes room for `most` bytes after it. */
  #begin(tag: number, most: number): void {
    if (this.#length + 1 + most > this.#bytes.length) {
      const larger = new Uint8Array(2 * this.#length + 1 + most);
      larger.set(this.#bytes.subarray(0, this.#length));
      this.#bytes = larger;
      this.#view = new DataView(larger.buffer);
    }
    this.#bytes[this.#length++] = tag;
  }

  #putString(key: string): void {
    this.#begin(Tag.string, 3 * key.length + 1);
    const bytes = this.#bytes;
    let at = this.#length;
    for (let i = 0; i < key.length; i++) {
      const unit = key.charCodeAt(i);
      if (unit + 1 < WIDE_UNIT) {
        bytes[at++] = unit + 1;
      } else {
        bytes[at++] = WIDE_UNIT;
        bytes[at++] = unit >> 8;
        bytes[at++] = unit;
      }
    }
    bytes[at] = 0;
    this.#length = at + 1;
  }

  #putDouble(tag: number, key: number): void {
    this.#begin(tag, 8);
    const [view, at] = [this.#view, this.#length];
    // Adding zero turns -0 into +0.
    view.setFloat64(at, key + 0);
    // A NaN may have any bits, so all are set.
    const isNan = Number.isNaN(key);
    const flip = key < 0 ? -1 : 0;
    view.setInt32(at, isNan ? -1 : view.getInt32(at) ^ (flip | SIGN));
    view.setInt32(at + 4, isNan ? -1 : view.getInt32(at + 4) ^ flip);
    this.#length += 8;
  }

  #putBigint(key: bigint): void {
    const flip = key < 0n ? 0xff : 0;
    const digits = (key < 0n ? -key : key).toString(16);
    const length = Math.ceil(digits.length / 2);
    const hex = digits.padStart(2 * length, '0');
    this.#begin(Tag.bigint, 4 + length);
    this.#view.setUint32(this.#length, SIGN + (key < 0n ? -length : length));
    this.#length += 4;
    for (let i = 0; i < hex.length; i += 2)
      this.#bytes[this.#length++] = Number.parseInt(hex.slice(i, i + 2), 16) ^ flip;
  }
}

/** Reads keys whose structure the core has checked. */
export class KeyReader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #double = new DataView(new ArrayBuffer(8));
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Adds a step's worth of keys to `keys`, up to `count` in all. A key of several columns is an array. */
  decodeInto(keys: unknown[], count: number): void {
    const end = this.#at + BYTES_PER_STEP;
    while (keys.length < count && this.#at < end) {
      const columns = [this.#takeColumn()];
      while (this.#bytes[this.#at] !== Tag.end) columns.push(this.#takeColumn());
      this.#at++;
      // The copy has no spare room, where an array that has grown has much.
      keys.push(columns.length === 1 ? columns[0] : columns.slice());
    }
  }

  #takeColumn(): Key {
    switch (this.#bytes[this.#at++]) {
      case Tag.string:
        return this.#takeString();
      case Tag.number:
        return this.#takeDouble();
      case Tag.date:
        return new Date(this.#takeDouble());
      case Tag.bigint:
        return this.#takeBigint();
      case Tag.boolean:
        return this.#bytes[this.#at++] !== 0;
      default:
        return null;
    }
  }

  #takeString(): string {
    const bytes = this.#bytes;
    const characters: string[] = [];
    for (let byte = bytes[this.#at++]; byte !== 0; byte = bytes[this.#at++]) {
      const unit = byte === WIDE_UNIT ? (bytes[this.#at++] << 8) | bytes[this.#at++] : byte - 1;
      characters.push(String.fromCharCode(unit));
    }
    return characters.join('');
  }

  #takeDouble(): number {
    const high = this.#view.getInt32(this.#at);
    const flip = high < 0 ? 0 : -1;
    this.#double.setInt32(0, high ^ (flip | SIGN));
    this.#double.setInt32(4, this.#view.getInt32(this.#at + 4) ^ flip);
    this.#at += 8;
    return this.#double.getFloat64(0);
  }

  #takeBigint(): bigint {
    const length = this.#view.getUint32(this.#at) - SIGN;
    const flip = length < 0 ? 0xff : 0;
    const start = this.#at + 4;
    this.#at = start + Math.abs(length);
    let hex = '0x0';
    for (let i = start; i < this.#at; i++) hex += (this.#bytes[i] ^ flip).toString(16).padStart(2, '0');
    return length < 0 ? -BigInt(hex) : BigInt(hex);
  }
}
