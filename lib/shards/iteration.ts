import type { Job } from '../backend/job.js';
import { wrongType } from '../checks/refusals.js';

export type Items<T> = Iterable<T> | AsyncIterable<T>;

export function checkIterable<T>(op: string, what: string, items: Items<T>): Items<T> {
  const isIterable =
    typeof items === 'object' &&
    items !== null &&
    (Symbol.asyncIterator in items || Symbol.iterator in items);
  if (!isIterable) wrongType(op, what, 'an iterable or async iterable of chunks', items);
  return items;
}

/** As `for await` over `open()`, but a job that is stopped does not wait for a source that has stalled. */
export async function forEachItem<T>(
  op: string,
  job: Job,
  open: () => Items<T>,
  visit: (item: T) => Promise<void>,
): Promise<void> {
  const items = checkIterable(op, 'the result of open', open());
  const iterator = Symbol.asyncIterator in items ? items[Symbol.asyncIterator]() : items[Symbol.iterator]();
  let isAwaitingNext = true;
  try {
    for (;;) {
      const { done, value } = await job.wait(iterator.next());
      if (done) return;
      isAwaitingNext = false;
      await visit(await job.wait(value));
      // This empty step lets the event loop turn even if every chunk is empty.
      await job.step(() => undefined);
      isAwaitingNext = true;
    }
  } catch (error) {
    // An iterator closes only after its pending `next`, so one that has stalled there is not waited for.
    const closing = (async () => iterator.return?.())().catch(() => undefined);
    if (!isAwaitingNext) await job.waitForCleanup(closing);
    throw error;
  }
}
