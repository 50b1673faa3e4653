/** Dictionary-encodes the keys that JavaScript has to group: strings, and bigints of any size. */

import { allocateIds, type Grouping, type Key, renumber } from './grouping.js';

/** V8 hashes a longer string by its length alone. */
const LONGEST_HASHED = 16_383;
/** V8 hashes a shorter numeral by its value, with no seed. */
const LONGEST_NUMERAL = 10;
/** Past this many keys, new ones are no longer remembered, since a `Map` or an object cannot hold many more. */
const MOST_REMEMBERED = 2 ** 22;

const NULL_CODE = 0;

function mayBeNumeral(key: string): boolean {
  const first = key.charCodeAt(0);
  return key.length <= LONGEST_NUMERAL && first >= 0x30 && first <= 0x39;
}

/**
 * Gives each key a small integer, its code, and at the end sorts one key for each code. Equal keys need not share a code,
 * since that sort merges them. Keys that could be chosen to collide in a `Map` therefore stay out of it.
 */
export class KeyCoder {
  /** Whoever leaves a row with the code of null, which is 0, sets this. */
  hasNull = false;
  /** This map holds most of the keys that have a code. Looking here first saves a call of `codeOf`. */
  readonly known = new Map<unknown, number>();
  /** Numerals are kept in an object, which unlike a `Map` hashes them with a seed. */
  readonly #numerals: Record<string, number | undefined> = Object.create(null);
  /** The entry at index `i` is the key whose code is `i + 1`. */
  readonly #entries: (string | bigint)[] = [];

  codeOf(key: string | bigint): number {
    if (typeof key !== 'string' || key.length > LONGEST_HASHED) return this.#entries.push(key);
    const isNumeral = mayBeNumeral(key);
    const found = isNumeral ? this.#numerals[key] : this.known.get(key);
    if (found !== undefined) return found;
    const code = this.#entries.push(key);
    if (code > MOST_REMEMBERED) return code;
    if (isNumeral) this.#numerals[key] = code;
    else this.known.set(key, code);
    return code;
  }

  /** Sorts the keys, and turns the codes of the rows into the ids of their groups, in place. */
  group(op: string, codes: Uint32Array): Grouping {
    const entries = this.#entries;
    const order = Array.from(entries.keys()).sort((i, j) =>
      entries[i] < entries[j] ? -1 : entries[i] === entries[j] ? 0 : 1,
    );
    const keys: Key[] = [];
    const idOfCode = allocateIds(op, entries.length + 1);
    for (const i of order) {
      if (entries[i] !== keys.at(-1)) keys.push(entries[i]);
      idOfCode[i + 1] = keys.length - 1;
    }
    idOfCode[NULL_CODE] = keys.length;
    if (this.hasNull) keys.push(null);
    return renumber(codes, idOfCode, keys);
  }
}
