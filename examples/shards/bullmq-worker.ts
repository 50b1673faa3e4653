/** A process that answers for any file. With `--doomed`, it is killed in the middle of its first job. */
import { Worker } from 'bullmq';
import { answerShard } from 'unboxed-vector';
import { openerOf } from './files.js';

/** BullMQ carries JSON, so messages travel as base64. */
export interface Task {
  request: string;
  path: string;
}

const [queue, host, port, fate] = process.argv.slice(2);

function dieIfDoomed(): void {
  if (fate === '--doomed') process.kill(process.pid, 'SIGKILL');
}

new Worker<Task, string>(
  queue,
  async ({ data: { request, path } }) => {
    const reply = await answerShard(Buffer.from(request, 'base64'), openerOf(path, dieIfDoomed));
    return Buffer.from(reply).toString('base64');
  },
  // `answerShard` never holds up the event loop, so a short lock is renewed in time.
  { connection: { host, port: Number(port) }, lockDuration: 3000, stalledInterval: 1000 },
);

process.on('disconnect', () => process.exit());
