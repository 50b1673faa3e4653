// What `npm run prebuilds` can build: for each target, where it goes and what zig is told.

import { createRequire } from 'node:module';
import path from 'node:path';
import { ADDON_DEFINES, FLAGS, sourcesFor, WASM_FILE } from '../recipe.js';

const require = createRequire(import.meta.url);
const nodeApi = require('node-api-headers');

const ADDON_FLAGS = [
  ...ADDON_DEFINES.map((define) => `-D${define}`),
  `-I${nodeApi.include_dir}`,
  `-I${path.dirname(require.resolve('node-addon-api'))}`,
];

const { js_native_api_symbols, node_api_symbols } = nodeApi.symbols.v8;
const NODE_API_FUNCTIONS = [...js_native_api_symbols, ...node_api_symbols];

/** Our C++ runtime is linked in. Were its symbols exported, those of Node's would take the place of some. */
const ELF = { link: ['-Wl,--version-script=scripts/cross/exports.map'] };

const SYSTEMS = {
  glibc: { platform: 'linux', tag: '.glibc', triple: 'linux-gnu.2.28', ...ELF },
  musl: { platform: 'linux', tag: '.musl', triple: 'linux-musl', ...ELF },
  darwin: { triple: 'macos.11.0', link: ['-Wl,-undefined,dynamic_lookup', '-Wl,-dead_strip'] },
  win32: {
    triple: 'windows-gnu',
    compile: ['-DNAPI_EXTERN=__declspec(dllimport)'],
    sources: [
      {
        file: 'scripts/cross/windows_imports.cc',
        flags: [`-DNODE_API_FUNCTIONS=${NODE_API_FUNCTIONS.map((name) => `X(${name})`).join('')}`],
      },
    ],
  },
};

/** Zig turns off whatever is not named, and so the registers of 512 bits that other compilers take as implied. */
function withFullWidth({ file, flags }) {
  return { file, flags: flags === FLAGS.avx512 ? [...flags, '-mevex512'] : flags };
}

function addon(arch, system) {
  const { platform = system, tag = '', triple, compile = [], link = [], sources = [] } = SYSTEMS[system];
  return {
    name: `${platform}-${arch}${tag.replace('.', '-')}`,
    arch,
    system,
    output: `prebuilds/${platform}-${arch}/unboxed-vector${tag}.node`,
    machine: ['-target', `${{ x64: 'x86_64', arm64: 'aarch64' }[arch]}-${triple}`],
    sources: [...sourcesFor(arch).map(withFullWidth), ...sources],
    compile: ['-fPIC', '-fomit-frame-pointer', ...ADDON_FLAGS, ...compile],
    link: ['-shared', ...link],
  };
}

const wasm = {
  name: 'wasm',
  output: WASM_FILE,
  // What every browser since Safari 16.4 runs.
  machine: ['-target', 'wasm32-wasi', '-mcpu=lime1+simd128+bulk_memory'],
  // A page must download it, so only the kernels are compiled for speed alone.
  sources: sourcesFor('wasm32').map(({ file }) => ({ file, flags: file.includes('/simd/') ? [] : ['-Os'] })),
  compile: ['-fno-exceptions', '-fno-rtti'],
  link: [
    '-mexec-model=reactor',
    '-Wl,--export=__stack_pointer',
    '-Wl,-z,stack-size=1048576',
    // Remote addresses begin here: see native/base/remote.h.
    `-Wl,--max-memory=${2 ** 31}`,
  ],
};

export const TARGETS = [
  wasm,
  ...Object.keys(SYSTEMS).flatMap((system) => ['x64', 'arm64'].map((arch) => addon(arch, system))),
];
