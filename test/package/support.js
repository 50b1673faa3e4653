/** The packed tarball, and projects that install it in empty folders outside the checkout. */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import webpack from 'webpack';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const tool = (name) => path.join(root, 'node_modules/.bin', name);

export const scratch = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'unboxed-vector-')));
after(() => fs.rmSync(scratch, { recursive: true }));

/** A user's environment: without the checkout's tools, which `npm run` puts on the path. */
export const PATH = process.env.PATH.split(path.delimiter)
  .filter((folder) => !(folder.startsWith(root) && folder.includes('node_modules')))
  .join(path.delimiter);

/** A copy, since Vite sets NODE_ENV when a test builds with it, and that would reach every later program. */
const ENVIRONMENT = { ...process.env, PATH };

/** Resolves to what the program prints. */
export async function run(cwd, file, args, env) {
  const options = { cwd, env: { ...ENVIRONMENT, ...env }, maxBuffer: 2 ** 28 };
  const { stdout } = await promisify(execFile)(file, args, options).catch(({ message, stdout }) => {
    throw new Error(`${message}\n${stdout}`);
  });
  return stdout;
}

const flights = JSON.parse(
  fs.readFileSync(path.join(root, 'node_modules/vega-datasets/data/flights-20k.json')),
);
const delays = Float64Array.from(flights, ({ delay }) => delay).sort();

/** Asserts that consumer/job.mjs gave the right result, on the addon or on WebAssembly. */
export function assertResult(json, backend) {
  assert.deepEqual(JSON.parse(json), {
    isNative: backend === 'addon',
    quantiles: [0.5, 0.9, 0.99].map((p) => delays[Math.floor(p * (delays.length - 1))]),
    worstHours: [-1, -2, -3].map((i) => delays.at(i) / 60),
    lastHundred: Float64Array.from(flights.slice(-100), ({ delay }) => delay).sort()[49],
    least: delays[0],
    total: delays.reduce((sum, delay) => sum + delay),
  });
}

let packed;

/** It holds whatever `npm run prebuilds` has built, so it is packed without the check that all is there. */
export function tarball() {
  packed ??= run(root, 'npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', scratch]).then(
    (name) => path.join(scratch, name.trim()),
  );
  return packed;
}

export function emptyProject() {
  const folder = fs.mkdtempSync(path.join(scratch, 'project-'));
  fs.cpSync(new URL('consumer', import.meta.url), folder, { recursive: true });
  fs.writeFileSync(path.join(folder, 'package.json'), '{}');
  fs.writeFileSync(path.join(folder, 'flights.json'), JSON.stringify(flights));
  return folder;
}

export const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund'];

export const NO_COMPILER = { CC: 'false', CXX: 'false' };

/** A project that has run `npm install ...args`; by default, of the tarball and with no compiler. */
export async function newProject(args, env) {
  const folder = emptyProject();
  await run(folder, 'npm', [...INSTALL, ...(args ?? [await tarball()])], args ? env : NO_COMPILER);
  return folder;
}

export const installed = (folder, file) => path.join(folder, 'node_modules/unboxed-vector', file);

/** Bundles with webpack, and asserts that it has nothing to report but the size. */
export async function bundleWithWebpack(options) {
  const stats = await promisify(webpack)({ mode: 'production', performance: false, ...options });
  const { errors, warnings } = stats.toJson('errors-warnings');
  assert.deepEqual([...errors, ...warnings], []);
}

/** CHROMIUM names the browser, if it is not on the PATH. */
export async function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? (await run(root, 'which', ['chromium'])).trim();
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
  ];
  return chromium.launch({ executablePath, args });
}
