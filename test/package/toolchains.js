/** The installed package under test runners, bundlers, file tracers and other runtimes. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { nodeFileTrace } from '@vercel/nft';
import { build } from 'esbuild';
import { assertResult, bundleWithWebpack, emptyProject, newProject, run, scratch, tool } from './support.js';

describe('toolchains', () => {
  let folder;
  const inFolder = (file) => path.join(folder, file);

  before(async () => {
    folder = await newProject();
  });

  /** Asserts that the tests pass, and that the job among them ran on the addon. */
  async function assertTestsPass(runner, args) {
    fs.rmSync(inFolder('result.json'), { force: true });
    await run(folder, tool(runner), args);
    assertResult(fs.readFileSync(inFolder('result.json'), 'utf8'), 'addon');
  }

  for (const environment of ['node', 'jsdom']) {
    it(`Jest requires it in the ${environment} environment, with no configuration`, async () => {
      // Jest can load no ES module, our job included.
      await build({ entryPoints: [inFolder('job.mjs')], format: 'cjs', outfile: inFolder('job.cjs') });
      await assertTestsPass('jest', ['under-jest', `--env=${environment}`]);
    });

    it(`Vitest imports it in the ${environment} environment, with no configuration`, () =>
      assertTestsPass('vitest', ['run', 'under-vitest', '--globals', `--environment=${environment}`]));
  }

  for (const [entry, format, output] of [
    ['import.mjs', 'esm', 'bundle.mjs'],
    ['import.mjs', 'cjs', 'bundle.cjs'],
    ['require.cjs', 'cjs', 'bundle.cjs'],
  ]) {
    it(`esbuild bundles ${entry} as ${format}, and the bundle runs alone on WebAssembly`, async () => {
      const elsewhere = emptyProject();
      const options = { bundle: true, minify: true, platform: 'node', format };
      const outfile = path.join(elsewhere, output);
      const { warnings } = await build({ ...options, entryPoints: [inFolder(entry)], outfile });
      assert.deepEqual(warnings, []);
      assertResult(await run(elsewhere, process.execPath, [output]), 'wasm');
    });
  }

  it('esbuild keeps the addon if the package is external', async () => {
    const options = { bundle: true, platform: 'node', external: ['unboxed-vector'] };
    await build({ ...options, entryPoints: [inFolder('import.mjs')], outfile: inFolder('external.cjs') });
    assertResult(await run(folder, process.execPath, ['external.cjs']), 'addon');
  });

  it('webpack bundles it for Node, and the bundle runs alone on WebAssembly', async () => {
    const [context, elsewhere] = [await newProject(), emptyProject()];
    const entry = { imported: './import.mjs', required: './require.cjs' };
    await bundleWithWebpack({ context, entry, target: 'node', output: { path: elsewhere } });
    // The bundle knows where the package was, and would find the addon there.
    fs.rmSync(context, { recursive: true });
    for (const name in entry) assertResult(await run(elsewhere, process.execPath, [`${name}.js`]), 'wasm');
  });

  it('webpack keeps the addon if the package is external', async () => {
    const externals = { 'unboxed-vector': 'commonjs unboxed-vector' };
    const output = { path: inFolder('dist') };
    await bundleWithWebpack({ context: folder, entry: './import.mjs', target: 'node', output, externals });
    assertResult(await run(folder, process.execPath, ['dist/main.js']), 'addon');
  });

  for (const entry of ['import.mjs', 'require.cjs']) {
    it(`the files that @vercel/nft traces from ${entry} run alone, on the addon and on WebAssembly`, async () => {
      const { fileList } = await nodeFileTrace([inFolder(entry)], { base: folder, processCwd: folder });
      const elsewhere = fs.mkdtempSync(path.join(scratch, 'traced-'));
      for (const file of [...fileList, 'flights.json']) fs.cpSync(inFolder(file), path.join(elsewhere, file));
      assertResult(await run(elsewhere, process.execPath, [entry]), 'addon');
      assertResult(await run(elsewhere, process.execPath, [entry], { UNBOXED_SIMD: 'wasm' }), 'wasm');
    });
  }

  for (const [runtime, ...args] of [
    ['bun'],
    ['deno', 'run', '--allow-env', '--allow-ffi', '--allow-read', '--allow-sys'],
  ]) {
    it(`${runtime} runs it, on the addon and on WebAssembly`, async () => {
      const env = { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
      for (const entry of ['import.mjs', 'require.cjs']) {
        assertResult(await run(folder, runtime, [...args, entry], env), 'addon');
        assertResult(await run(folder, runtime, [...args, entry], { ...env, UNBOXED_SIMD: 'wasm' }), 'wasm');
      }
    });
  }
});
