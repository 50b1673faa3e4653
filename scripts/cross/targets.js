// The platforms that get a prebuild, and what zig must be told for each beyond binding.gyp. Paths in flags
// start from build/, where make runs.

import nodeApi from 'node-api-headers';

const { js_native_api_symbols, node_api_symbols } = nodeApi.symbols.v8;
const NODE_API_FUNCTIONS = [...js_native_api_symbols, ...node_api_symbols];

/** Our C++ runtime is linked in. Were its symbols exported, those of Node's would take the place of some. */
const ELF = { platform: 'linux', link: ['-Wl,--version-script=../scripts/cross/exports.map'] };

const SYSTEMS = {
  glibc: { libc: 'glibc', triple: 'linux-gnu.2.28', ...ELF },
  musl: { libc: 'musl', triple: 'linux-musl', ...ELF },
  darwin: { triple: 'macos.11.0', link: ['-Wl,-undefined,dynamic_lookup', '-Wl,-dead_strip'] },
  win32: {
    triple: 'windows-gnu',
    link: [
      '../scripts/cross/windows_imports.cc',
      `"-DNODE_API_FUNCTIONS=${NODE_API_FUNCTIONS.map((name) => `X(${name})`).join('')}"`,
    ],
  },
};

const ARCHITECTURES = {
  // Zig turns off whatever is not named, and so the registers of 512 bits that other compilers take as implied
  // by AVX-512. The flag has no effect on a file that is compiled without AVX-512.
  x64: { cpu: 'x86_64', compile: ['-mevex512'] },
  arm64: { cpu: 'aarch64', compile: [] },
};

function target(arch, system) {
  const { platform = system, libc, triple, link } = SYSTEMS[system];
  const { cpu, compile } = ARCHITECTURES[arch];
  return {
    name: [platform, arch, libc].filter(Boolean).join('-'),
    platform,
    arch,
    libc,
    triple: `${cpu}-${triple}`,
    compile,
    link,
    /** Where prebuildify puts it. */
    output: `prebuilds/${platform}-${arch}/unboxed-vector${libc ? `.${libc}` : ''}.node`,
  };
}

export const TARGETS = Object.keys(SYSTEMS).flatMap((system) =>
  Object.keys(ARCHITECTURES).map((arch) => target(arch, system)),
);
