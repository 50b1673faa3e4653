/**
 * Runs a function in a process or thread of its own. It travels as text, so it can capture nothing: its first
 * argument holds the library's exports, `assert`, `addon`, and `load` to import from the test folder.
 */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { deserialize } from 'node:v8';
import { Worker } from 'node:worker_threads';

const ENTRY = fileURLToPath(new URL('isolated.js', import.meta.url));

/**
 * Resolves to what `task(context, ...args)` returns, once the process has ended by itself with status 0.
 * `flags` go to Node, and each of `ulimits` to the shell's `ulimit`.
 */
export async function inChild(
  task,
  { args = [], env = {}, flags = [], ulimits = [], timeout = 55_000 } = {},
) {
  const node = [process.execPath, ...flags, ENTRY, String(task), JSON.stringify(args)];
  const limits = ulimits.map((limit) => `ulimit ${limit} && `).join('');
  const [file, ...rest] = limits ? ['sh', '-c', `${limits}exec "$@"`, 'sh', ...node] : node;
  const options = { env: { ...process.env, ...env }, timeout, maxBuffer: 2 ** 28 };
  const { stdout } = await promisify(execFile)(file, rest, options).catch(({ code, signal, stderr }) => {
    throw new Error(`the child ended with ${signal ?? code}\n${stderr}`);
  });
  return stdout === '' ? undefined : deserialize(Buffer.from(stdout, 'base64'));
}

/** Starts `task(context, ...args)` in a worker, whose last message is the result. */
export function startWorker(task, { args = [], ...options } = {}) {
  return new Worker(ENTRY, { workerData: [String(task), args], ...options });
}

export async function inWorker(task, options) {
  const worker = startWorker(task, options);
  const [[result]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
  return result;
}
