/** A quantile after every push, from a sliding window and from a sorted array. */
import { Float64Vector, slidingWindow } from 'unboxed-vector';
import type { Contender } from '../harness/case.js';

/** Gives the values of a stream, by their position in it. */
export type Stream = (position: number) => number;

interface Window {
  push(x: number): void;
  quantile(p: number): number;
}

/** What a user writes by hand: a sorted array, in which one `copyWithin` makes room and closes the gap. */
export class SortedArray implements Window {
  readonly #ring: Float64Array;
  readonly #sorted: Float64Array;
  #oldest = 0;

  constructor(values: Float64Array) {
    this.#ring = values;
    this.#sorted = values.toSorted();
  }

  push(x: number): void {
    const sorted = this.#sorted;
    const from = this.#placeOf(this.#ring[this.#oldest]);
    const to = this.#placeOf(x);
    if (to > from) sorted.copyWithin(from, from + 1, to);
    else sorted.copyWithin(to + 1, to, from);
    sorted[to > from ? to - 1 : to] = x;
    this.#ring[this.#oldest] = x;
    if (++this.#oldest === sorted.length) this.#oldest = 0;
  }

  /** It does not interpolate, so `p` must fall on a rank. */
  quantile(p: number): number {
    return this.#sorted[(this.#sorted.length - 1) * p];
  }

  #placeOf(x: number): number {
    let low = 0;
    for (let high = this.#sorted.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.#sorted[middle] < x) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

export function windowOf(values: Float64Array): Window {
  const window = slidingWindow({ size: values.length });
  window.append(values);
  return window;
}

let compiled = 0;

/** A loop of its own for each contender, as a user's would meet one class. */
function newLoop(): (window: Window, values: Float64Array, p: number) => number {
  const body =
    'let last = 0; for (let i = 0; i < xs.length; i++) { w.push(xs[i]); last = w.quantile(p); } return last;';
  return new Function('w', 'xs', 'p', `${body} // ${compiled++}`) as ReturnType<typeof newLoop>;
}

export interface Job {
  readonly stream: Stream;
  readonly size: number;
  readonly p: number;
  /** The pushes of one run. */
  readonly pushes: number;
}

/** Each run carries on where the last one stopped, so it times a full window in its steady state. */
export function afterEachPush(
  name: string,
  make: typeof windowOf,
  { stream, size, p, pushes }: Job,
): Contender<number> {
  const run = (start: number, length: number): Float64Array =>
    new Float64Array(length).map((_, i) => stream(start + i));
  const window = make(run(0, size));
  const loop = newLoop();
  let end = size;
  let values: Float64Array;
  return {
    name,
    prepare() {
      values = run(end, pushes);
      end += pushes;
    },
    run: () => loop(window, values, p),
    check: (last) => last === Float64Vector.unsafeWrap(run(end - size, size)).quantile(p),
  };
}
