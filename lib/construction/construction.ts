import type { Cells } from '../backend/cells.js';
import { checkFunction, isList } from '../checks/arguments.js';
import { listWithin } from '../checks/limits.js';
import { wrongType } from '../checks/refusals.js';
import { specialized } from '../loops/copies.js';
import { fillCells } from '../storage/bulk.js';
import { type InputOf, type KindName, wrongElement } from '../storage/elements.js';
import { handleLike, isVector, readableArgument } from '../storage/handles.js';
import { allocate } from '../storage/memory.js';
import { type ReadableVector, TRAITS, type Traits } from '../storage/primitives.js';
import { StaticTopic } from '../storage/topic.js';
import { converted, readingOf } from './conversion.js';
import type { NullsOptions } from './nulls.js';

const MOST_JOINED = 2 ** 24;

/** What `from` reads. */
type List<T> = Iterable<T> | ArrayLike<T>;
/** What `fromAsync` reads. */
type AsyncList<T> = AsyncIterable<T> | Iterable<T | PromiseLike<T>>;
/** What a vector accepts, and for a numeric kind any bigint that it holds exactly. */
type Value<K extends KindName> = InputOf<K> | (K extends 'Bool' ? never : bigint);
/** A value, or a null. */
type Nullable<K extends KindName> = Value<K> | null | undefined;

function generateLoop<K extends KindName>(
  op: string,
  { admit, store }: Traits<K>,
  out: Cells,
  n: number,
  f: (i: number) => unknown,
): void {
  for (let i = 0; i < n; i++) store(out, i, admit(op, f(i), i));
}

export function concatenated<K extends KindName>(
  op: string,
  traits: Traits<K>,
  vectors: readonly ReadableVector<K>[],
): Cells {
  const parts = vectors.map((vector) => readableArgument(op, 'each vector', vector, traits.name));
  const out = allocate(op, traits, parts.reduce((sum, part) => sum + part.length, 0) / traits.stride);
  let end = 0;
  for (const part of parts) {
    out.set(part, end);
    end += part.length;
  }
  return out;
}

/** Ways to make a `V`, mutable or not. */
export abstract class Construction<K extends KindName, V> extends StaticTopic<K> {
  /**
   * O(n), a copy. The elements of `source`, or what `accessor` gives for each item and its index. A bigint serves
   * wherever the kind holds it exactly, and `options.nulls` says what `null` and `undefined` become. Throws, naming
   * the position, at a value that the kind cannot hold.
   *
   * @example
   * ```js
   * const flights = [{ delay: 12 }, { delay: null }, { delay: -3 }];
   * IntVector.from(flights, (flight) => flight.delay, { nulls: 'omit' }).toArray(); // => [12, -3]
   * Float64Vector.from([1n, null], { nulls: 'nan' }).toArray(); // => [1, NaN]
   * ```
   */
  from<T>(source: List<T>, accessor: (item: T, index: number) => Nullable<K>, options?: NullsOptions): V;
  from(source: List<Nullable<K>>, options: NullsOptions | undefined): V;
  from(source: List<Value<K>>, options?: NullsOptions): V;
  from(source: List<unknown>, second?: unknown, third?: unknown): V {
    return handleLike(this, converted(readingOf('from', this[TRAITS], second, third), source));
  }

  /**
   * O(n), a copy. `from`, with each item and each result of `accessor` awaited, and stored as it comes. Every error
   * is a rejection.
   */
  fromAsync<T>(
    source: AsyncList<T>,
    accessor: (item: T, index: number) => Nullable<K> | PromiseLike<Nullable<K>>,
    options?: NullsOptions,
  ): Promise<V>;
  fromAsync(source: AsyncList<Nullable<K>>, options: NullsOptions | undefined): Promise<V>;
  fromAsync(source: AsyncList<Value<K>>, options?: NullsOptions): Promise<V>;
  async fromAsync(source: AsyncList<unknown>, second?: unknown, third?: unknown): Promise<V> {
    if (
      typeof source !== 'object' ||
      source === null ||
      !(Symbol.asyncIterator in source || Symbol.iterator in source)
    ) {
      wrongType('fromAsync', 'source', 'an iterable or async iterable object', source);
    }
    const out = this[TRAITS].collector('fromAsync', 0);
    const reading = readingOf('fromAsync', this[TRAITS], second, third);
    const { accessor } = reading;
    let i = 0;
    for await (const item of source) {
      const x = accessor(item, i);
      reading.pushTo(out, typeof x === 'object' ? await x : x, i++);
    }
    return handleLike(this, out.release());
  }

  /** O(n). The given elements. Throws at one that the kind cannot hold. */
  of(...elements: InputOf<K>[]): V {
    const out = this[TRAITS].collector('of', elements.length);
    out.append(elements);
    return handleLike(this, out.release());
  }

  /** O(n). `n` copies of `x`. Throws if the kind cannot hold `x`. */
  replicate(n: number, x: InputOf<K>): V {
    const traits = this[TRAITS];
    if (!traits.accepts(x)) wrongElement('replicate', traits, x);
    const cells = allocate('replicate', traits, n);
    fillCells(traits, cells, x);
    return handleLike(this, cells);
  }

  /**
   * O(n). `f(0)` to `f(n - 1)`, stored as they come. Throws at one that the kind cannot hold.
   *
   * @example
   * ```js
   * IntVector.generate(4, (i) => i * i).toArray(); // => [0, 1, 4, 9]
   * ```
   */
  generate(n: number, f: (i: number) => InputOf<K>): V {
    checkFunction('generate', 'f', f);
    const traits = this[TRAITS];
    const out = allocate('generate', traits, n);
    specialized(generateLoop, n, traits.name, f)('generate', traits, out, n, f);
    return handleLike(this, out);
  }

  /** O(n), a copy. The elements of each of `vectors` in turn. Throws a TypeError at one of another kind. */
  concat(vectors: Iterable<ReadableVector<K>>): V {
    if (!isList(vectors) || isVector(vectors)) wrongType('concat', 'vectors', 'a list of vectors', vectors);
    const parts = Array.from(listWithin('concat', 'vectors', vectors, MOST_JOINED), (vector) => {
      readableArgument('concat', 'each part', vector, this[TRAITS].name);
      return vector;
    });
    return handleLike(this, concatenated('concat', this[TRAITS], parts));
  }
}

declare module '../storage/primitives.js' {
  interface VectorClass<K> extends Construction<K, Vector<K>> {}
  interface MVectorClass<K> extends Construction<K, MVector<K>> {}
}
