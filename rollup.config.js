// Links the compiled library into one file for each host, with a copy of lib/kinds/per-kind/ for each kind.
//
// V8 keeps type feedback per function literal, so element access that serves twelve kinds from one
// literal is megamorphic. An import of `#per-kind/Int32` gets its own instance of every module in that
// folder; all other modules stay shared. Each copy is told its kind, and keeps only the code that serves it.

import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { deflateSync } from 'node:zlib';
import zstd from '@bokuweb/zstd-wasm';
import { transform } from 'esbuild';
import { WASM_FILE } from './scripts/recipe.js';

const PREFIX = '#per-kind/';
const perKind = path.resolve('out/lib/kinds/per-kind');

const copyPerKind = {
  name: 'copy-per-kind',
  resolveId(source, importer) {
    if (source.startsWith(PREFIX)) return `${path.join(perKind, 'define.js')}?${source.slice(PREFIX.length)}`;
    const [importerFile, kind] = importer?.split('?') ?? [];
    if (kind === undefined || !source.startsWith('.')) return null;
    const file = path.resolve(path.dirname(importerFile), source);
    return path.dirname(file) === perKind ? `${file}?${kind}` : file;
  },
  // Comments live on in the declarations; twelve copies of them would only slow the import.
  async load(id) {
    const [file, kind] = id.split('?');
    return (await readFile(file, 'utf8'))
      .replace('THIS_KIND', kind)
      .replace(/^ *\/\*\*[\s\S]*?\*\/\r?\n/gm, '');
  },
};

const wasm = existsSync(WASM_FILE) ? readFileSync(WASM_FILE) : undefined;

/** Defines `WASM` for lib/backend/wasm/binary.ts. The platform's `wasmBytes` undoes `pack`. */
function defineWasm(pack) {
  const value = wasm && { packed: pack && Buffer.from(pack(wasm)).toString('base64') };
  return `const WASM = ${JSON.stringify(value)};`;
}

const wasmAsFile = {
  name: 'wasm-as-file',
  buildStart() {
    if (wasm) this.emitFile({ type: 'asset', fileName: 'core.wasm', source: wasm });
  },
};

/** The file for browsers runs as a plain module, so it holds its one dependency, and the licence of that. */
const DECOMPRESSOR = fileURLToPath(import.meta.resolve('fzstd'));
const LICENCE = readFileSync(path.join(DECOMPRESSOR, '../../LICENSE'), 'utf8');

const forBrowsers = {
  name: 'for-browsers',
  resolveId(source) {
    if (source === 'fzstd') return DECOMPRESSOR;
    return source.endsWith('/platform/node.js') ? path.resolve('out/lib/platform/web.js') : null;
  },
  renderChunk: async (code) =>
    (await transform(code, { minify: true, footer: `/*! This file includes fzstd.\n\n${LICENCE}*/` })).code,
};

/** Rollup's own stand-in would ask the document, in a test that fakes one. */
const urlOfFile = {
  name: 'url-of-file',
  resolveImportMeta: (_, { format }) =>
    format === 'cjs' ? "require('node:url').pathToFileURL(__filename)" : null,
};

/** One set of declarations serves `import` and `require` if it is CommonJS, which both can load. */
const typesForBoth = {
  name: 'types-for-both',
  buildStart() {
    const emit = (fileName, source) => this.emitFile({ type: 'asset', fileName, source });
    emit('types/package.json', '{ "type": "commonjs" }\n');
    emit('types/module.d.mts', "export * from './index.js';\n");
  },
};

// File tracers, such as @vercel/nft, copy what a file seems to use. These functions are never called: they name
// what the library loads by paths that a tracer cannot work out.
const MENTION_OF_FILES = `() => {
  import('bindings');
  new URL('./core.wasm', import.meta.url);
  new URL('../build/Release/unboxed_vector.node', import.meta.url);
  new URL(\`../prebuilds/\${process.platform}-\${process.arch}/unboxed-vector.node\`, import.meta.url);
  new URL(\`../prebuilds/linux-\${process.arch}/unboxed-vector.glibc.node\`, import.meta.url);
  new URL(\`../prebuilds/linux-\${process.arch}/unboxed-vector.musl.node\`, import.meta.url);
};`;
// A tracer that passes over the condition "module-sync" starts from another file than Node does. This is no URL,
// which a bundler would take for an asset.
const MENTION_OF_INDEX = "() => { __dirname + '/index.js'; };";

const input = 'out/lib/index.js';
const generatedCode = 'es2015';

await zstd.init();
const selfContained = { generatedCode, intro: defineWasm(deflateSync), footer: MENTION_OF_INDEX };

export default [
  {
    input,
    plugins: [copyPerKind, wasmAsFile, urlOfFile, typesForBoth],
    output: [
      // For Node itself.
      { file: 'dist/index.js', generatedCode, intro: defineWasm(), footer: MENTION_OF_FILES },
      // For bundlers, whose output must run with no other file.
      { file: 'dist/standalone.js', ...selfContained },
      // For loaders that cannot `require` an ES module, such as Jest's.
      { file: 'dist/index.cjs', format: 'cjs', ...selfContained },
    ],
  },
  {
    input,
    plugins: [forBrowsers, copyPerKind],
    // A server's gzip takes back what base 64 adds, and Zstandard packs the core a fifth smaller than gzip would.
    output: {
      file: 'dist/browser.js',
      generatedCode,
      intro: defineWasm((bytes) => zstd.compress(bytes, 19)),
    },
  },
];
