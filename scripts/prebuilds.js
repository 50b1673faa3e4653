// `npm run prebuilds [arch...]` writes stripped Node-API binaries to prebuilds/. With no argument it builds for
// this machine, and on x64 Linux also for arm64 if the cross-compiler is installed.

import { spawnSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import prebuildify from 'prebuildify';

const CROSS_PREFIX = 'aarch64-linux-gnu-';

const needsCrossTools = (arch) => process.platform === 'linux' && process.arch === 'x64' && arch === 'arm64';

async function prebuild(arch) {
  // prebuildify empties build/, so it works on a copy. Under out/, the copy still finds node_modules.
  const cwd = path.resolve('out', `prebuild-${arch}`);
  rmSync(cwd, { recursive: true, force: true });
  for (const name of ['binding.gyp', 'native']) cpSync(name, path.join(cwd, name), { recursive: true });

  const prefix = needsCrossTools(arch) ? CROSS_PREFIX : '';
  const original = process.env;
  const tools = prefix && { CC: `${prefix}gcc`, CXX: `${prefix}g++`, AR: `${prefix}ar` };
  // prebuildify has no option for the environment of node-gyp.
  process.env = { JOBS: 'max', ...original, ...tools };
  await promisify(prebuildify)({
    name: 'unboxed-vector',
    napi: true,
    targets: [process.versions.node],
    arch,
    strip: true,
    stripBin: `${prefix}strip`,
    cwd,
    out: '.',
  });
  process.env = original;
  rmSync(cwd, { recursive: true });
}

function defaultArchitectures() {
  if (!needsCrossTools('arm64')) return [process.arch];
  if (spawnSync(`${CROSS_PREFIX}g++`, ['--version']).status === 0) return ['x64', 'arm64'];
  console.log(`Skipping linux-arm64: ${CROSS_PREFIX}g++ is not installed.`);
  return ['x64'];
}

const asked = process.argv.slice(2);
for (const arch of asked.length > 0 ? asked : defaultArchitectures()) await prebuild(arch);
