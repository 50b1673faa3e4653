/**
 * Exact percentiles of several files, through a BullMQ queue. For logs they are by endpoint. The first worker is
 * killed in mid-job. BullMQ gives that job to another, which needs nothing but the request.
 */
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { Queue, QueueEvents } from 'bullmq';
import type { Shard } from 'unboxed-vector';
import type { Task } from './bullmq-worker.js';
import { searchAndPrint, withGivenFiles } from './files.js';
import { type Address, withRedis } from './redis.js';

const QUEUE = 'quantiles';

async function searchFiles(paths: string[], connection: Address): Promise<void> {
  // A job that finishes after its search has ended is removed once it is a minute old.
  const defaultJobOptions = { removeOnComplete: { age: 60 }, removeOnFail: { age: 60 } };
  const queue = new Queue<Task, string>(QUEUE, { connection, defaultJobOptions });
  const events = new QueueEvents(QUEUE, { connection });
  events.on('stalled', ({ jobId }) => console.error(`job ${jobId} lost its worker, and will be retried`));
  await events.waitUntilReady();

  const workers = new Set<ChildProcess>();
  const startWorker = (...flags: string[]): ChildProcess => {
    const args = [QUEUE, connection.host, `${connection.port}`, ...flags];
    const worker = fork(new URL('bullmq-worker.js', import.meta.url), args);
    workers.add(worker);
    return worker.on('exit', () => workers.delete(worker));
  };
  startWorker('--doomed').on('exit', (_, signal) => {
    if (signal === 'SIGKILL') for (let i = 0; i < 2; i++) startWorker();
  });

  const shardOf =
    (path: string): Shard =>
    async (request, { signal }) => {
      const job = await queue.add('answer', { request: Buffer.from(request).toString('base64'), path });
      try {
        signal.throwIfAborted();
        const aborted = once(signal, 'abort').then(() => Promise.reject(signal.reason));
        return Buffer.from(await Promise.race([job.waitUntilFinished(events), aborted]), 'base64');
      } finally {
        // This takes a job that has finished, or that nobody needs now, off Redis. One that is running stays locked.
        await queue.remove(job.id as string);
      }
    };
  try {
    await searchAndPrint(paths, shardOf);
  } finally {
    await Promise.all([...workers].map((worker) => worker.kill() && once(worker, 'exit')));
    await Promise.all([queue.close(), events.close()]);
  }
}

await withGivenFiles((paths) => withRedis((address) => searchFiles(paths, address)));
