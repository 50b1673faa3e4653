// The sources and flags of the core: the one list for binding.gyp, the cross-builds and the C++ tests.

import { readdirSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Where `npm run prebuilds` leaves the WebAssembly, and rollup.config.js takes it from. */
export const WASM_FILE = 'out/wasm/core.wasm';

export const FLAGS = {
  // A fused multiply-add rounds differently, so results would depend on the CPU.
  common: ['-O3', '-ffp-contract=off', '-fno-strict-aliasing', '-fvisibility=hidden', '-Wall', '-Wextra'],
  // Only the file of each name in native/kernels/simd/ may contain instructions that some CPUs lack.
  avx2: ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt'],
  avx512: [
    '-mavx512f',
    '-mavx512dq',
    '-mavx512cd',
    '-mavx512bw',
    '-mavx512vl',
    '-mbmi',
    '-mbmi2',
    '-mpopcnt',
  ],
};

export const ADDON_DEFINES = [
  'NAPI_VERSION=8',
  'NODE_ADDON_API_CPP_EXCEPTIONS',
  // Without these the process would abort on an exception that is no Napi::Error, and on any that is thrown in a
  // worker that is being ended.
  'NODE_ADDON_API_CPP_EXCEPTIONS_ALL',
  'NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS',
];

/** The files of native/kernels/simd/ that each architecture has. */
const INSTRUCTION_SETS = { x64: ['avx512', 'avx2', 'scalar'], arm64: ['neon', 'scalar'], wasm32: ['wasm'] };

/** Every file to compile for `arch`, from the root, with the flags that it alone needs. */
export function sourcesFor(arch) {
  const foreign =
    arch === 'wasm32' ? /^(kernels\/simd|binding\/node)\// : /^(kernels\/simd\/(?!dispatch)|binding\/wasm\/)/;
  const portable = readdirSync(path.join(ROOT, 'native'), { recursive: true })
    .map((file) => file.replaceAll(path.sep, '/'))
    .filter((file) => file.endsWith('.cc') && !foreign.test(file))
    .sort();
  return [
    ...(INSTRUCTION_SETS[arch] ?? ['scalar']).map((set) => ({
      file: `native/kernels/simd/${set}.cc`,
      flags: FLAGS[set],
    })),
    ...portable.map((file) => ({ file: `native/${file}` })),
  ];
}
