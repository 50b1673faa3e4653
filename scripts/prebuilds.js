// `npm run prebuilds [target...]` builds the core for every platform and as WebAssembly, or for the targets named.
// JOBS limits the compilers that run at once.

import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { buildAddon } from './cross/addon.js';
import { TARGETS } from './cross/targets.js';
import { buildWasm } from './cross/wasm.js';
import { ROOT } from './recipe.js';

const jobs = Number(process.env.JOBS) || availableParallelism();

const BUILDS = new Map([
  ['wasm', () => buildWasm(jobs)],
  ...TARGETS.map((target) => [target.name, () => buildAddon(target, jobs)]),
]);

try {
  const known = [...BUILDS.keys()];
  const names = process.argv.length > 2 ? process.argv.slice(2) : known;
  const unknown = names.find((name) => !BUILDS.has(name));
  if (unknown) throw new Error(`${unknown} is not a target. These are: ${known.join(', ')}`);
  if (spawnSync('zig', ['version']).error) throw new Error('This needs zig 0.15 on the PATH.');

  process.chdir(ROOT);
  for (const name of names) {
    await BUILDS.get(name)();
    console.log(`built ${name}`);
  }
} catch (error) {
  console.error(error.stderr || error.message);
  process.exitCode = 1;
}
