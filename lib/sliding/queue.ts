/**
 * The values of a sliding window in the order of their arrival. They lie in a list of chunks, so that neither growing
 * nor shrinking copies more than a few of them.
 *
 * Fields on the path of every push and question are `declare`d, here and in the index. A field that is defined first
 * holds `undefined` for a moment, after which V8 checks its type at every read.
 */

import { zeros } from '../storage/memory.js';
import { traitsOf } from '../storage/registry.js';

const SHORTEST_CHUNK = 16;
/** A scan pays for each chunk, so a queue up to this long needs only two or three. */
const SHORT_QUEUE = 512;
/** Making, scanning or copying a chunk of this length is no noticeable pause. */
const LONGEST_CHUNK = 2 ** 16;
/** A longer queue has at least this many chunks, since about three of them are partly or wholly unused. */
const FEWEST_CHUNKS = 8;

const NO_TIMES = new Float64Array(0);

/** The capacity of a new chunk for a queue of `length` values, which is a power of two. */
function capacityFor(length: number): number {
  const wanted = Math.max(SHORTEST_CHUNK, Math.min(length, SHORT_QUEUE), length / FEWEST_CHUNKS);
  return 1 << (31 - Math.clz32(Math.min(wanted, LONGEST_CHUNK)));
}

const doubles = (length: number): Float64Array =>
  zeros('slidingWindow', traitsOf('Float64'), length) as unknown as Float64Array;

class Chunk {
  declare readonly values: Float64Array;
  /** When each value arrived, if the queue keeps times. */
  declare readonly times: Float64Array;
  next: Chunk | undefined = undefined;

  constructor(capacity: number, keepsTimes: boolean) {
    this.values = doubles(capacity);
    this.times = keepsTimes ? doubles(capacity) : NO_TIMES;
  }
}

/** A place in a queue. It rests at the end of a full chunk until it next moves. */
export class Cursor {
  /** The number of values that arrived before this place. */
  position = 0;
  offset = 0;
  declare chunk: Chunk;

  constructor(chunk: Chunk) {
    this.chunk = chunk;
  }

  moveTo({ position, chunk, offset }: Cursor): void {
    this.position = position;
    this.chunk = chunk;
    this.offset = offset;
  }

  copy(): Cursor {
    const copy = new Cursor(this.chunk);
    copy.moveTo(this);
    return copy;
  }

  /** Moves past `count` values, which must be there. */
  skip(count: number): void {
    let offset = this.offset + count;
    while (offset > this.chunk.values.length) {
      offset -= this.chunk.values.length;
      this.chunk = this.chunk.next as Chunk;
    }
    this.offset = offset | 0;
    this.position += count;
  }

  /** Moves past one value, which must be there, and returns it. */
  take(): number {
    if (this.offset === this.chunk.values.length) {
      this.chunk = this.chunk.next as Chunk;
      this.offset = 0;
    }
    this.position++;
    return this.chunk.values[this.offset++];
  }
}

export class Queue {
  /** The queue holds the values from `first` up to `end`. */
  declare readonly first: Cursor;
  declare readonly end: Cursor;
  readonly #keepsTimes: boolean;
  /** The oldest chunk that has not been released, which may lie before `first`. */
  #oldest: Chunk;
  /**
   * The chunk that was last released, and after it the one before. The ends of a steady queue cross into new chunks in
   * either order, so it may need both.
   */
  #spare: Chunk | undefined = undefined;

  constructor(keepsTimes: boolean) {
    this.#keepsTimes = keepsTimes;
    this.#oldest = new Chunk(SHORTEST_CHUNK, keepsTimes);
    this.first = new Cursor(this.#oldest);
    this.end = new Cursor(this.#oldest);
  }

  get length(): number {
    return this.end.position - this.first.position;
  }

  /** The number of values that have come, plus the number that have gone. */
  get changes(): number {
    return this.end.position + this.first.position;
  }

  /** Whether `extend` must be called before the next `push`. */
  get isFull(): boolean {
    return this.end.offset === this.end.chunk.values.length;
  }

  /** Whether the last chunk was made for a queue so much longer that `compact` is due. */
  get isSparse(): boolean {
    return this.end.chunk.values.length > 4 * this.length + SHORT_QUEUE;
  }

  /** Times must not fall. */
  push(x: number, time: number): void {
    const { end } = this;
    if (this.#keepsTimes) end.chunk.times[end.offset] = time;
    end.chunk.values[end.offset++] = x;
    end.position++;
  }

  extend(): void {
    const { end } = this;
    const chunk = this.#spareFor(this.length) ?? new Chunk(capacityFor(this.length), this.#keepsTimes);
    end.chunk.next = chunk;
    end.chunk = chunk;
    end.offset = 0;
  }

  /** Drops all but the newest `count` values. */
  keepNewest(count: number): void {
    const excess = this.length - count;
    if (excess > 0) this.first.skip(excess);
  }

  /** Drops the values that arrived at `time` or before. */
  keepAfter(time: number): void {
    const { first, end } = this;
    while (first.chunk !== end.chunk && first.chunk.times[first.chunk.times.length - 1] <= time) {
      first.position += first.chunk.times.length - first.offset;
      first.chunk = first.chunk.next as Chunk;
      first.offset = 0;
    }
    const { times } = first.chunk;
    const filled = first.chunk === end.chunk ? end.offset : times.length;
    let { offset } = first;
    while (offset < filled && times[offset] <= time) offset++;
    first.position += offset - first.offset;
    first.offset = offset;
  }

  /** Gives up the chunks before that of `cursor`. Until then, a cursor can still read the values that were dropped. */
  releaseBefore(cursor: Cursor): void {
    while (this.#oldest !== cursor.chunk) {
      const chunk = this.#oldest;
      this.#oldest = chunk.next as Chunk;
      if (this.#spare !== undefined) this.#spare.next = undefined;
      chunk.next = this.#spare;
      this.#spare = chunk;
    }
  }

  /** A queue of the same values and times, in chunks that suit their number. */
  compacted(): Queue {
    const copy = new Queue(this.#keepsTimes);
    const cursor = this.first.copy();
    for (let left = this.length; left > 0; left--) {
      const x = cursor.take();
      if (copy.isFull) copy.extend();
      copy.push(x, this.#keepsTimes ? cursor.chunk.times[cursor.offset - 1] : 0);
    }
    return copy;
  }

  /** Fills the start of `room` with all the values, or else with one at random from each of some equal runs of them. */
  sample(room: Float64Array): Float64Array {
    const sample = room.subarray(0, this.length);
    const run = this.length / sample.length;
    const cursor = this.first.copy();
    for (let i = 0; i < sample.length; i++) {
      const start = Math.floor(i * run);
      const chosen = start + Math.floor(Math.random() * Math.floor(run));
      cursor.skip(this.first.position + chosen - cursor.position);
      sample[i] = cursor.take();
    }
    return sample;
  }

  /** Views of the values, oldest first. They are good until the queue next changes. */
  views(): Float64Array[] {
    const { first, end } = this;
    const views: Float64Array[] = [];
    for (let { chunk, offset } = first; ; chunk = chunk.next as Chunk, offset = 0) {
      if (chunk === end.chunk) return [...views, chunk.values.subarray(offset, end.offset)];
      views.push(offset === 0 ? chunk.values : chunk.values.subarray(offset));
    }
  }

  /** Takes a spare chunk whose capacity is within a factor of two of the best, and discards others on the way. */
  #spareFor(length: number): Chunk | undefined {
    const best = capacityFor(length);
    while (this.#spare !== undefined) {
      const chunk: Chunk = this.#spare;
      this.#spare = chunk.next;
      chunk.next = undefined;
      if (chunk.values.length >= best / 2 && chunk.values.length <= 2 * best) return chunk;
    }
    return undefined;
  }
}
