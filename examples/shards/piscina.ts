/**
 * Exact percentiles of several files, each read by whichever thread of a pool is free. For logs they are by endpoint.
 * The first task's thread ends in mid-job. The task is tried again, which needs nothing but the request.
 */
import { Piscina } from 'piscina';
import type { Shard } from 'unboxed-vector';
import { searchAndPrint, withGivenFiles } from './files.js';
import type { Task } from './piscina-worker.js';

async function searchFiles(paths: string[]): Promise<void> {
  const pool = new Piscina<Task, Uint8Array>({
    filename: new URL('piscina-worker.js', import.meta.url).href,
  });
  let tasks = 0;
  const shardOf =
    (path: string): Shard =>
    (request, { signal }) => {
      const attempt = (): Promise<Uint8Array> =>
        pool.run({ request, path, isDoomed: tasks++ === 0 }, { signal });
      return attempt().catch((error) => {
        signal.throwIfAborted();
        console.error(`a task failed, and will be retried: ${error.message}`);
        return attempt();
      });
    };
  try {
    await searchAndPrint(paths, shardOf);
  } finally {
    await pool.destroy();
  }
}

await withGivenFiles(searchFiles);
