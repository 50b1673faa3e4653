import { clampCount } from '../checks/arguments.js';
import type { InputOf, KindName } from '../storage/elements.js';
import { copyOf } from '../storage/memory.js';
import type { MVector, Vector } from '../storage/primitives.js';
import type { Collector, Elements } from './collector.js';

/** Refuses `push(a, b)`, which on an array would add both. */
export function refuseSecondElement(): never {
  throw new TypeError('push: takes one element; for more, use append');
}

/** Collects elements that arrive over time, unboxed. `KVector.builder()` makes one. */
export abstract class Builder<K extends KindName = KindName> {
  readonly #collector: Collector<K>;

  /** @hidden */
  constructor(collector: Collector<K>) {
    this.#collector = collector;
  }

  /** O(1). The number of elements held. */
  get length(): number {
    return this.#collector.length;
  }

  /** Amortised O(1). Adds `x` at the end. Throws if the kind cannot hold it. */
  abstract push(x: InputOf<K>): void;

  /** Amortised O(m), a copy. Adds the m elements of `source`. Throws, adding none, if one does not fit the kind. */
  append(source: Elements<K>): void {
    this.#collector.append(source);
  }

  /** O(1). Forgets the elements, and keeps their memory for the next ones. */
  clear(): void {
    this.#collector.start = this.#collector.end = 0;
  }

  /**
   * Amortised O(1). Forgets the oldest `n` elements, or as many as there are. Later ones reuse their memory.
   *
   * @example
   * ```js
   * const recent = Float64Vector.builder();
   * recent.append([9, 1, 2, 3]);
   * recent.dropFront(recent.length - 3);
   * recent.view().median(); // => 2
   * ```
   */
  dropFront(n: number): void {
    this.#collector.start += clampCount('dropFront', 'n', n, this.length);
  }

  /** O(1), a view. The elements held now. It is valid until the builder next changes, and must not be used later. */
  view(): MVector<K> {
    const cells = this.#collector.held('view');
    this.#collector.isLent = true;
    return this.#collector.traits.mutable(cells);
  }

  /**
   * O(1), or O(n) and a copy if a `view` could still write to the result. Hands the elements over as a vector, and
   * starts again empty. `force` frees spare capacity.
   */
  finish(): Vector<K> {
    const { traits, isLent } = this.#collector;
    const held = this.#collector.held('finish');
    const cells = isLent ? copyOf('finish', traits, held) : held;
    this.#collector.restart();
    return traits.immutable(cells);
  }
}

declare module '../storage/primitives.js' {
  interface Traits<K> {
    builder(capacity: number): Builder<K>;
  }
}
