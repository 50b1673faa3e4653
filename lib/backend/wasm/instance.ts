/** One instance of the core in WebAssembly, and the JavaScript half of its host: see native/binding/wasm/. */

import { instantiate } from './binary.js';

interface Exports {
  readonly memory: { readonly buffer: ArrayBuffer };
  readonly __stack_pointer: { value: number };
  _initialize(): void;
  describe(): void;
  enter(entry: number, count: number): number;
  takeScratchBytes(): number;
}

/** Memory never shrinks, so an instance that has grown past this is dropped. A new one faults its pages in again. */
const MOST_KEPT_BYTES = 64 << 20;

/** Up to this many bytes a loop copies faster than `set`, which needs a view to be made. */
const LONGEST_LOOPED_COPY = 32;

const STORAGE = /^(Int8|Uint8|Int16|Uint16|Int32|Uint32|Float32|Float64|BigInt64|BigUint64)Array$/;

/** The address of each function of the core, by its name. It is the same in every instance. */
const entries = new Map<string, number>();

let scratchBytes = 0;

/** The bytes of scratch that all instances have allocated so far. */
export function allocatedScratch(): number {
  return scratchBytes;
}

function refuse(expected: string): never {
  throw new TypeError(`expected ${expected}`);
}

export class Instance {
  /** The JavaScript values that the core refers to by position: the arguments of the call, and then any others. */
  #values: unknown[] = [];
  /** The bytes of each value that is a typed array, from the time that the core asks for its length. */
  #arrays: Uint8Array[] = [];
  #memory = new Uint8Array();
  #hasLeaked = false;
  readonly #exports = instantiate<Exports>(this.#imports());

  constructor() {
    this.#exports._initialize();
  }

  /** The names of the functions of the core. The first instance must be asked for them before any call. */
  functionNames(): Iterable<string> {
    this.#exports.describe();
    return entries.keys();
  }

  call(name: string, args: unknown[]): unknown {
    const { enter, __stack_pointer: stack } = this.#exports;
    // A getter in a list may make one call inside another.
    const [values, arrays, top] = [this.#values, this.#arrays, stack.value];
    this.#values = args;
    this.#arrays = [];
    try {
      const result = enter(entries.get(name) as number, args.length);
      return result < 0 ? undefined : args[result];
    } catch (error) {
      stack.value = top;
      this.#hasLeaked = true;
      throw error;
    } finally {
      scratchBytes += this.#exports.takeScratchBytes();
      this.#values = values;
      this.#arrays = arrays;
    }
  }

  /** Whether a call has failed. No destructors run then, so the memory that the call held is lost. */
  get hasLeaked(): boolean {
    return this.#hasLeaked;
  }

  /** Whether this instance holds much memory that only dropping it will free. */
  isSpent(): boolean {
    return this.#hasLeaked || this.#bytes().length > MOST_KEPT_BYTES;
  }

  #bytes(): Uint8Array {
    // Growth detaches the old buffer.
    if (this.#memory.length === 0) this.#memory = new Uint8Array(this.#exports.memory.buffer);
    return this.#memory;
  }

  /** Reads an ASCII string that ends with a zero byte. */
  #text(address: number): string {
    const bytes = this.#bytes();
    return String.fromCharCode(...bytes.subarray(address, bytes.indexOf(0, address)));
  }

  #keep(value: unknown): number {
    return this.#values.push(value) - 1;
  }

  #openArray(position: number): Uint8Array {
    const array = this.#values[position];
    if (!ArrayBuffer.isView(array) || !STORAGE.test(Reflect.get(array, Symbol.toStringTag)))
      refuse('a typed array');
    const { buffer, byteOffset, byteLength } = array;
    // No view can be made of a detached buffer.
    this.#arrays[position] =
      byteLength === 0 ? new Uint8Array() : new Uint8Array(buffer, byteOffset, byteLength);
    return this.#arrays[position];
  }

  #copyIn(array: Uint8Array, offset: number, bytes: number, to: number): void {
    const memory = this.#bytes();
    if (bytes > LONGEST_LOOPED_COPY) memory.set(array.subarray(offset, offset + bytes), to);
    else for (let i = 0; i < bytes; i++) memory[to + i] = array[offset + i];
  }

  /** The functions of imports.h. They take values by their positions, and addresses in the core's memory. */
  #imports(): Record<string, (...args: never[]) => unknown> {
    const at = <T>(position: number): T => this.#values[position] as T;
    return {
      define: (name: number, entry: number) => entries.set(this.#text(name), entry),

      isNull: (value: number) => at(value) === null,
      isList: (value: number) => Array.isArray(at(value)),
      lengthOf: (list: number) => at<unknown[]>(list).length,
      itemOf: (list: number, index: number) => {
        const item = at<unknown[]>(list)[index];
        return item === undefined ? refuse('a list without holes') : this.#keep(item);
      },
      numberOf: (value: number) => (typeof at(value) === 'number' ? at(value) : refuse('a number')),
      flagOf: (value: number) => (typeof at(value) === 'boolean' ? at(value) : refuse('a boolean')),
      byteLengthOf: (array: number) => this.#openArray(array).length,
      byteOffsetOf: (array: number) => this.#arrays[array].byteOffset,

      copyIn: (array: number, offset: number, bytes: number, to: number) =>
        this.#copyIn(this.#arrays[array], offset, bytes, to),
      copyOut: (array: number, from: number) =>
        this.#arrays[array].set(this.#bytes().subarray(from, from + this.#arrays[array].length)),

      number: (value: number) => this.#keep(value),
      bigint: (low: bigint, high: bigint) => this.#keep((high << 64n) | BigInt.asUintN(64, low)),

      throwTypeError: (message: number) => {
        throw new TypeError(this.#text(message));
      },
      throwRangeError: (message: number) => {
        throw new RangeError(this.#text(message));
      },
    };
  }
}
