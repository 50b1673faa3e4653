// Compiles the core to WebAssembly with zig, which caches each object, so that only the first run is slow.

import { execFile } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { FLAGS, sourcesFor, WASM_FILE } from '../recipe.js';

/** What every browser since Safari 16.4 runs. */
const MACHINE = ['-target', 'wasm32-wasi', '-mcpu=lime1+simd128+bulk_memory'];

const COMPILE = ['-std=c++17', '-Inative', ...FLAGS.common, '-Werror', '-g0', '-fno-exceptions', '-fno-rtti'];

const LINK = [
  '-O2',
  '-s',
  '-mexec-model=reactor',
  '-Wl,--export=__stack_pointer',
  '-Wl,-z,stack-size=1048576',
  // Remote addresses begin here: see native/base/remote.h.
  `-Wl,--max-memory=${2 ** 31}`,
];

async function zig(output, args) {
  await mkdir(path.dirname(output), { recursive: true });
  await promisify(execFile)('zig', ['c++', ...MACHINE, ...args, '-o', output], { maxBuffer: 2 ** 26 });
  return output;
}

/** A page must download the core, so only the kernels are compiled for speed alone. */
function compile(file) {
  const size = file.includes('/simd/') ? [] : ['-Os'];
  return zig(path.join('out/cross/wasm', `${file}.o`), [...COMPILE, ...size, '-c', file]);
}

export async function buildWasm(jobs) {
  const limit = pLimit(jobs);
  const compiled = sourcesFor('wasm32').map(({ file }) => limit(compile, file));
  const objects = await Promise.all(compiled).finally(limit.clearQueue);
  await zig(WASM_FILE, [...LINK, ...objects]);
}
