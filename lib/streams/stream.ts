import { checkCount, checkFunction, clampCount, refuseNoSeed } from '../checks/arguments.js';
import { wrongType } from '../checks/refusals.js';
import type { StatisticOptions } from '../columns/input.js';
import type { Collector } from '../construction/collector.js';
import type { AnyFunction } from '../loops/compile.js';
import { specialized, UNKNOWN_WORK } from '../loops/copies.js';
import type { Predicate } from '../loops/pass.js';
import type { LeftStep } from '../sequence/scans.js';
import type { SumOptions } from '../statistics/sums.js';
import type { ElementOf, InputOf, KindName, NumericKindName } from '../storage/elements.js';
import { isVector, traitsOfResult, traitsOfUsable } from '../storage/handles.js';
import type {
  Kind,
  Numeric,
  ReadableVector,
  ReadPrimitives,
  Traits,
  Vector,
  VectorClass,
} from '../storage/primitives.js';
import { kindOf } from '../storage/registry.js';
import { ReadableTopic } from '../storage/topic.js';
import { fold, iterate, type Step } from './fusion.js';
import type { RuleName, Stage } from './stages.js';
import { sumOf } from './sums.js';

/** Each stage may take a stack frame, and zipping a stream with itself doubles their number. */
const MOST_STAGES = 1000;

const noCallback = (): void => {};

function sourceStage(op: string, vector: ReadPrimitives<KindName>): Stage {
  const traits = traitsOfUsable(op, vector);
  return {
    rule: 'source',
    op,
    traits,
    f: noCallback,
    value: vector,
    input: undefined,
    other: undefined,
    size: 1,
  };
}

// Folds that call something of the caller's, so each use takes a copy of its own.

function pushStep<K extends KindName>(out: Collector<K>, x: InputOf<K>): Collector<K> {
  out.push(x);
  return out;
}

function callStep<F extends (x: never, i: number) => void>(f: F, x: never, i: number): F {
  f(x, i);
  return f;
}

interface Seeded<X> {
  readonly f: Step<X, X>;
  acc: X;
  isEmpty: boolean;
}

function seededStep<X>(state: Seeded<X>, x: X, i: number): Seeded<X> {
  const { f, acc } = state;
  state.acc = i === 0 ? x : f(acc, x, i);
  state.isEmpty = false;
  return state;
}

/**
 * A recipe for elements of kind `K`. Nothing runs until a method returns something other than a stream; then all
 * the stages run as one loop, with no vector between them. Each stage gives what the vector method of its name
 * would, and its callback's index counts the elements that reach it. A stream can run any number of times, and
 * reads its vectors as they are then. Adding a stage past the thousandth is a RangeError.
 */
export class Stream<K extends KindName = KindName> implements Iterable<ElementOf<K>> {
  readonly #stage: Stage;

  /** @hidden */
  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** O(1). The kind of element. */
  get kind(): Kind<K> {
    return kindOf(this.#stage.traits.name as K);
  }

  /** O(1). `f` of each element, which must fit the kind. */
  map(f: (x: ElementOf<K>, i: number) => InputOf<K>): Stream<K> {
    return this.#then('map', f);
  }

  /** O(1). `f` of each element, which must fit the kind of `Class`. */
  mapTo<To extends KindName>(
    Class: VectorClass<To>,
    f: (x: ElementOf<K>, i: number) => InputOf<NoInfer<To>>,
  ): Stream<To> {
    const traits = traitsOfResult('mapTo', Class) as Traits<KindName>;
    return this.#then('map', f, { op: 'mapTo', traits });
  }

  /** O(1). The elements that satisfy `p`. */
  filter(p: Predicate<ElementOf<K>>): Stream<K> {
    return this.#then('filter', p);
  }

  /** O(1). The first `n` elements, after which no stage runs again; `n` clamps. */
  take(n: number): Stream<K> {
    return this.#then('take', noCallback, { value: clampCount('take', 'n', n, Number.MAX_SAFE_INTEGER) });
  }

  /** O(1). All but the first `n` elements; `n` clamps. */
  drop(n: number): Stream<K> {
    return this.#then('drop', noCallback, { value: clampCount('drop', 'n', n, Number.MAX_SAFE_INTEGER) });
  }

  /** O(1). The elements before the first that fails `p`. */
  takeWhile(p: Predicate<ElementOf<K>>): Stream<K> {
    return this.#then('takeWhile', p);
  }

  /** O(1). The elements from the first that fails `p`. */
  dropWhile(p: Predicate<ElementOf<K>>): Stream<K> {
    return this.#then('dropWhile', p);
  }

  /** O(1). `f` of the elements of this stream and `other`, of any kind, up to the end of the shorter. */
  zipWith<Other extends KindName>(
    other: Stream<Other> | ReadableVector<Other>,
    f: (x: ElementOf<K>, y: ElementOf<Other>, i: number) => InputOf<K>,
  ): Stream<K> {
    if (other instanceof Stream) return this.#then('zipWith', f, { other: other.#stage });
    if (!isVector(other)) wrongType('zipWith', 'other', 'a stream or a vector', other);
    return this.#then('zipWith', f, { other: sourceStage('zipWith', other) });
  }

  /** O(1). `init`, then the accumulator after each element. */
  scanl(f: LeftStep<K>, init: InputOf<K>): Stream<K> {
    return this.#scan('scanl', f, init);
  }

  /** O(1). The first element, then the accumulator after each other. */
  scanl1(f: LeftStep<K>): Stream<K> {
    return this.#scan('scanl1', f, this.#stage.traits.family === 'boolean' ? false : 0);
  }

  /** O(1). The accumulator before each element. */
  prescanl(f: LeftStep<K>, init: InputOf<K>): Stream<K> {
    return this.#scan('prescanl', f, init);
  }

  /** O(1). The accumulator after each element. */
  postscanl(f: LeftStep<K>, init: InputOf<K>): Stream<K> {
    return this.#scan('postscanl', f, init);
  }

  /** O(n), a copy. The elements as a vector. */
  toVector(): Vector<K> {
    const traits = this.#stage.traits as Traits<K>;
    const out = traits.collector('toVector', 0);
    fold('toVector', this.#stage, specialized(pushStep<K>, UNKNOWN_WORK, traits.name), out, noCallback);
    return traits.immutable(out.release());
  }

  /** O(n). Combines `init` with each element from the left. */
  foldl<A>(f: (acc: A, x: ElementOf<K>, i: number) => A, init: A): A {
    checkFunction('foldl', 'the callback', f);
    if (arguments.length < 2) refuseNoSeed('foldl', 'foldl1');
    return fold('foldl', this.#stage, f, init);
  }

  /** O(n). `foldl` that starts from the first element. Throws a RangeError if there is none. */
  foldl1(f: (acc: ElementOf<K>, x: ElementOf<K>, i: number) => ElementOf<K>): ElementOf<K> {
    checkFunction('foldl1', 'the callback', f);
    const step = specialized(seededStep<ElementOf<K>>, UNKNOWN_WORK, this.#stage.traits.name, f);
    const { acc, isEmpty } = fold(
      'foldl1',
      this.#stage,
      step,
      { f, acc: 0 as ElementOf<K>, isEmpty: true },
      f,
    );
    if (isEmpty) throw new RangeError('foldl1: the stream must have an element, but is empty');
    return acc;
  }

  /** O(n). Calls `f` on each element in turn. */
  forEach(f: (x: ElementOf<K>, i: number) => void): void {
    checkFunction('forEach', 'the callback', f);
    fold('forEach', this.#stage, specialized(callStep<typeof f>, UNKNOWN_WORK, '', f), f, f);
  }

  /** O(n). The number of elements. With a vector's options, it collects them first. */
  count(options?: StatisticOptions): number {
    if (options !== undefined) return this.toVector().count(options);
    return fold('count', this.#stage, (count: number) => count + 1, 0);
  }

  /**
   * O(n). The sum, as a vector's. With a vector's options, it collects the elements first. Throws a RangeError if a
   * sum of integers is a `number` but not a safe one.
   */
  sum(
    this: Stream<K> & { readonly kind: { readonly name: NumericKindName } },
    options?: SumOptions,
  ): ElementOf<K> {
    if (options !== undefined) return (this.toVector() as Vector<K> & Numeric).sum(options);
    return sumOf(this.#stage) as ElementOf<K>;
  }

  /** O(n). The first element that satisfies `p`, or `undefined`. */
  find(p: Predicate<ElementOf<K>>): ElementOf<K> | undefined {
    return this.#first('find', 'filter', p);
  }

  /** O(n). Whether an element satisfies `p`. */
  some(p: Predicate<ElementOf<K>>): boolean {
    return this.#first('some', 'filter', p) !== undefined;
  }

  /** O(n). Whether every element satisfies `p`. */
  every(p: Predicate<ElementOf<K>>): boolean {
    return this.#first('every', 'dropWhile', p) === undefined;
  }

  /** O(n). The elements one at a time. Still lazy, but not fused. */
  [Symbol.iterator](): IterableIterator<ElementOf<K>> {
    return iterate(this.#stage) as IterableIterator<ElementOf<K>>;
  }

  #then<To extends KindName>(rule: RuleName, f: AnyFunction, fields?: Partial<Stage>): Stream<To> {
    const input = this.#stage;
    const { op = rule, traits = input.traits, value, other } = fields ?? {};
    checkFunction(op, 'the callback', f);
    const size = 1 + input.size + (other?.size ?? 0);
    checkCount(op, 'the number of stages', size, MOST_STAGES);
    return new Stream({ rule, op, traits, f: f as Stage['f'], value, input, other, size });
  }

  #scan(rule: RuleName, f: AnyFunction, init: unknown): Stream<K> {
    if (init === undefined) refuseNoSeed(rule, 'scanl1');
    return this.#then(rule, f, { value: this.#stage.traits.admit(rule, init) });
  }

  #first(op: string, rule: RuleName, p: AnyFunction): ElementOf<K> | undefined {
    const stage = this.#then(rule, p, { op }).take(1).#stage;
    return fold<ElementOf<K> | undefined, ElementOf<K>>(op, stage, (_, x) => x, undefined);
  }
}

/** From a vector to a stream. */
export abstract class Streaming<K extends KindName> extends ReadableTopic<K> {
  /**
   * O(1), a view. The elements as a stream, whose stages fuse into one loop.
   *
   * @example
   * ```js
   * const squares = IntVector.of(1, 2, 3).stream().map((x) => x * x);
   * squares.filter((x) => x > 1).sum(); // => 13
   * ```
   */
  stream(): Stream<K> {
    return new Stream(sourceStage('stream', this));
  }
}

declare module '../storage/primitives.js' {
  interface ReadableVector<K> extends Streaming<K> {}
}
