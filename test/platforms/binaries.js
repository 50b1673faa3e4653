/** What each prebuild is for, needs and exports, as LLVM's tools read it. This needs no way to run one. */
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import nodeApi from 'node-api-headers';
import { TARGETS } from '../../scripts/cross/targets.js';
import { WASM_FILE } from '../../scripts/recipe.js';

const ENTRY_POINTS = ['napi_register_module_v1', 'node_api_module_get_api_version_v1'];
const NODE_API = Object.values(nodeApi.symbols.v8).flat();

const print = (tool, ...args) => execFileSync(tool, args, { encoding: 'utf8' });
const allOf = (text, pattern) =>
  [...new Set(Array.from(text.matchAll(pattern), ([, found]) => found))].sort();
const symbols = (file, ...flags) => allOf(print('llvm-nm', '--just-symbol-name', ...flags, file), /^(.+)$/gm);
const libraries = (file) => allOf(print('llvm-readobj', '--needed-libs', file), /^ {2}(\S+)$/gm);

function assertAmong(names, allowed) {
  assert.notEqual(names.length, 0);
  assert.deepEqual(
    names.filter((name) => !allowed(name)),
    [],
  );
}

const isNodeApi = (name) => NODE_API.includes(name);

function checkElf(file) {
  assert.deepEqual(symbols(file, '--dynamic', '--defined-only'), ENTRY_POINTS);
  const needed = symbols(file, '--dynamic', '--undefined-only');
  assertAmong(
    needed.filter((name) => /^(napi|node|uv|_Z)/.test(name)),
    isNodeApi,
  );
  return needed;
}

/** The system's loader hashes each page, and refuses a library on arm64 unless all match its signature. */
function assertSigned(file) {
  const bytes = readFileSync(file);
  const commands = print('llvm-objdump', '--macho', '--private-headers', file);
  const signature = bytes.subarray(Number(commands.match(/LC_CODE_SIGNATURE\n.*\n *dataoff (\d+)/)[1]));
  const directory = signature.subarray(signature.readUInt32BE(16));
  const [magic, hashes, limit] = [0, 16, 32].map((offset) => directory.readUInt32BE(offset));
  assert.deepEqual([magic, limit], [0xfade0c02, bytes.length - signature.length]);
  const page = 2 ** directory[39];
  for (let i = 0; i * page < limit; i++) {
    const digest = createHash('sha256').update(bytes.subarray(i * page, Math.min((i + 1) * page, limit)));
    assert.deepEqual(directory.subarray(hashes + 32 * i, hashes + 32 * (i + 1)), digest.digest());
  }
}

const CHECKS = {
  glibc(file) {
    const versions = allOf(checkElf(file).join(), /@GLIBC_2\.(\d+)/g);
    assertAmong(versions, (minor) => minor <= 28);
    assertAmong(libraries(file), (name) => /^(lib(c|m|dl|pthread)\.so|ld-linux)/.test(name));
  },

  musl(file, arch) {
    checkElf(file);
    assert.deepEqual(libraries(file), ['libc.so']);
    if (arch !== 'x64') return;
    const { stderr } = spawnSync('/lib/ld-musl-x86_64.so.1', ['--list', file], { encoding: 'utf8' });
    assertAmong(allOf(stderr, /(\w+): symbol not found/g), isNodeApi);
  },

  darwin(file, arch) {
    assert.match(print('llvm-objdump', '--macho', '--private-headers', file), /minos 11\.0\n/);
    assertAmong(libraries(file), (name) => /^\/usr\/lib\/libSystem\.B\.dylib$|unboxed_vector/.test(name));
    // What no library is named for, the loader looks up in Node itself.
    const table = print('llvm-objdump', '--macho', '--bind', '--lazy-bind', file);
    assertAmong(allOf(table, /flat-namespace +_(\w+)/g), isNodeApi);
    const exported = allOf(print('llvm-objdump', '--macho', '--exports-trie', file), /^0x\w+ +_(\w+)/gm);
    assertAmong(ENTRY_POINTS, (name) => exported.includes(name));
    if (arch === 'arm64') assertSigned(file);
  },

  win32(file) {
    assert.deepEqual(allOf(print('llvm-readobj', '--coff-exports', file), /Name: (\w+)/g), ENTRY_POINTS);
    assertAmong(libraries(file), (name) => /^(kernel32|ntdll|api-ms-win-[\w-]+)\.dll$/i.test(name));
  },
};

describe('the binaries', () => {
  for (const { name, output, platform, arch, libc } of TARGETS) {
    it(`${name} is for that CPU, and needs only its system and Node-API 8`, () => {
      const cpu = { x64: 'x86_64', arm64: 'aarch64' }[arch];
      assert.deepEqual(allOf(print('llvm-readobj', '--file-headers', output), /^Arch: (\w+)/gm), [cpu]);
      CHECKS[libc ?? platform](output, arch);
    });
  }

  it('wasm needs no operating system', () => {
    const imports = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(WASM_FILE)));
    assertAmong(imports, ({ module }) => module === 'host');
  });
});
