/** The other end of isolate.js. */
import assert from 'node:assert/strict';
import { serialize } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import * as library from 'unboxed-vector';
import { addon } from './addon.js';

const [source, args] = workerData ?? [process.argv[2], JSON.parse(process.argv[3])];
const { default: task } = await import(`data:text/javascript,export default ${encodeURIComponent(source)}`);
const load = (path) => import(new URL(`../${path}`, import.meta.url));
const result = await task({ ...library, assert, addon, load, parentPort }, ...args);

if (parentPort) parentPort.postMessage(result);
else process.stdout.write(serialize(result).toString('base64'));
