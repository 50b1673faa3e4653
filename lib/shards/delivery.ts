const DELIVERY = Symbol('delivery');

/**
 * One request on its way to a shard. The request's array points to its delivery, and no copy of the array does. So an
 * `answerShard` that is handed the very array stops with the search, without being given the signal.
 */
export class Delivery {
  readonly #controller = new AbortController();
  readonly #answers: Promise<unknown>[] = [];

  constructor(request: Uint8Array) {
    Object.defineProperty(request, DELIVERY, { value: this });
  }

  static of(request: Uint8Array): Delivery | undefined {
    return Reflect.get(request, DELIVERY);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Takes note of an answer in this thread that `signal` stops. Its reply is not kept. */
  addAnswer(answer: Promise<unknown>): void {
    const ignore = (): void => undefined;
    this.#answers.push(answer.then(ignore, ignore));
  }

  /** Tells the transport to give up, and resolves once the answers in this thread have closed their sources. */
  cancel(reason: unknown): Promise<unknown> {
    this.#controller.abort(reason);
    return Promise.all(this.#answers);
  }
}
