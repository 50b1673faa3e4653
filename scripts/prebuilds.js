// `npm run prebuilds [target...]` builds the core for every platform, or for those named, with `zig c++`.
// Zig caches what it compiles, so only the first run is slow. JOBS limits the compilers that run at once.

import { execFile } from 'node:child_process';
import { copyFile, mkdir } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { TARGETS } from './cross/targets.js';
import { FLAGS, ROOT } from './recipe.js';

const limit = pLimit(Number(process.env.JOBS) || availableParallelism());

async function zig(output, args) {
  await mkdir(path.dirname(output), { recursive: true });
  await limit(() => promisify(execFile)('zig', ['c++', ...args, '-o', output], { maxBuffer: 2 ** 26 }));
  return output;
}

async function build({ name, output, machine, sources, compile, link }) {
  const folder = path.join('out/cross', name);
  const common = [...machine, '-std=c++17', '-Inative', ...FLAGS.common, '-Werror', '-g0', ...compile];
  const objects = await Promise.all(
    sources.map(({ file, flags = [] }) =>
      zig(path.join(folder, `${file}.o`), [...common, ...flags, '-c', file]),
    ),
  );
  // The linker leaves other files beside its output.
  const linked = await zig(path.join(folder, path.basename(output)), [
    ...machine,
    '-O2',
    '-s',
    ...link,
    ...objects,
  ]);
  await mkdir(path.dirname(output), { recursive: true });
  await copyFile(linked, output);
  console.log(`${name}: ${output}`);
}

function targetNamed(name) {
  const target = TARGETS.find((candidate) => candidate.name === name);
  if (target) return target;
  throw new Error(`${name} is not a target. These are: ${TARGETS.map((known) => known.name).join(', ')}`);
}

try {
  process.chdir(ROOT);
  const names = process.argv.slice(2);
  await Promise.all((names.length > 0 ? names.map(targetNamed) : TARGETS).map(build));
} catch (error) {
  limit.clearQueue();
  console.error(error.path === 'zig' ? 'This needs zig 0.15 on the PATH.' : error.stderr || error.message);
  process.exitCode = 1;
}
