/** Codes strings that Arrow stores as UTF-8 bytes. Decoding a string costs more than grouping it, so few are decoded. */

import type { KeyCoder } from './key-coder.js';

const MOST_SLOTS = 2 ** 16;

/** Codes the strings in one buffer through a direct-mapped cache, in which a collision only costs another decoding. */
export class Utf8Coder {
  readonly #keys: KeyCoder;
  readonly #bytes: Uint8Array;
  readonly #decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  readonly #shift: number;
  /** Each slot of the cache is three numbers: the start, the length and the code of a string. */
  readonly #slots: Uint32Array;

  constructor(keys: KeyCoder, bytes: Uint8Array, strings: number) {
    this.#keys = keys;
    this.#bytes = bytes;
    this.#shift = Math.clz32(Math.min(4 * strings, bytes.length, MOST_SLOTS - 1) | 1);
    this.#slots = new Uint32Array(3 * 2 ** (32 - this.#shift));
  }

  /** Returns the code of the string whose bytes run from `start` to `end`. */
  codeOf(start: number, end: number): number {
    const bytes = this.#bytes;
    const slots = this.#slots;
    let hash = 0;
    for (let i = start; i < end; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ bytes[i], 0x9e3779b1);
    const slot = 3 * (hash >>> this.#shift);

    if (slots[slot + 2] !== 0 && slots[slot + 1] === end - start) {
      let i = start;
      for (let j = slots[slot]; i < end && bytes[i] === bytes[j]; j++) i++;
      if (i === end) return slots[slot + 2];
    }
    slots[slot] = start;
    slots[slot + 1] = end - start;
    slots[slot + 2] = this.#keys.codeOf(this.#decoder.decode(bytes.subarray(start, end)));
    return slots[slot + 2];
  }
}
