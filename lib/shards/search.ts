/** The passes of a search over data that is not all in memory. */

import { backend } from '../backend/backend.js';
import { Job } from '../backend/job.js';
import { checkProbabilities } from '../statistics/options.js';
import { borrowQuantileBuffer, checkOutcome } from '../statistics/quantile-buffer.js';
import type { KindName } from '../storage/elements.js';
import { checkStatus } from './faults.js';
import { readSearchRules, type SearchOptions } from './options.js';
import type { ResultFormat } from './results.js';

/** A driver is how a search reaches its data. */
export interface Driver {
  /** The number of shards, or 0 if the data is read in this thread. */
  readonly shards: number;
  /** Gives the job all the data once. Resolves to the kind of its elements, if that is known. */
  pass(job: Job, report: (count: number) => void): Promise<KindName | undefined>;
}

export function search<T>(
  op: string,
  format: ResultFormat<T>,
  driver: Driver,
  ps: Iterable<number> | ArrayLike<number>,
  options: SearchOptions | undefined,
): Promise<T> {
  const list = checkProbabilities(op, ps);
  const { method, nan, memory, signal, onProgress } = readSearchRules(op, options);
  // The id only tells this search's messages from another's. It is no secret.
  const id = Math.floor(Math.random() * 2 ** 53);
  return Job.abandonable(memory, signal, async (job) => {
    const question = [nan === 'omit', method, list.length, borrowQuantileBuffer(list)] as const;
    backend.beginSearchJob(job.handle, ...question, format.isKeyed, memory, driver.shards, id);
    for (let pass = 1; ; pass++) {
      const kind = await driver.pass(job, (count) => onProgress?.({ pass, count }));
      const bytes = checkStatus(
        op,
        job,
        'the data that open returns',
        await job.run(backend.prepareAdvanceJob),
      );
      if (bytes === 0) continue;
      return format.read({
        op,
        job,
        ps: list,
        bytes,
        checkOutcome: (buffer) => checkOutcome(op, buffer, nan, kind),
      });
    }
  });
}
