/** The installed package, and the example page, in Chromium. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { transform } from 'esbuild';
import { build, createServer, preview } from 'vite';
import {
  assertResult,
  bundleWithWebpack,
  installed,
  launchChromium,
  newProject,
  root,
  scratch,
} from './support.js';

const POLICY = "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'";
const LOCAL = { host: '127.0.0.1', port: 0 };

describe('in a browser', () => {
  let browser;
  let folder;
  let server;

  before(async () => {
    [browser, folder] = await Promise.all([launchChromium(), newProject()]);
  });
  afterEach(() => server?.close());
  after(() => browser.close());

  /** Opens the server's page. Gives that, and the messages of the errors that it does not catch. */
  async function visit() {
    const [page, errors] = [await browser.newPage(), []];
    page.on('pageerror', ({ message }) => errors.push(message));
    await page.goto(server.resolvedUrls.local[0]);
    return { page, errors };
  }

  /** Serves files as they are. */
  async function serve(outDir, policy) {
    const headers = policy ? { 'Content-Security-Policy': policy } : {};
    server = await preview({ root: scratch, build: { outDir }, preview: { ...LOCAL, headers } });
  }

  async function assertRunsOnBothThreads() {
    const { page, errors } = await visit();
    await page.waitForFunction('globalThis.reports', undefined, { timeout: 20_000 }).catch(() => {});
    assert.deepEqual(errors, []);
    const [main, worker] = await page.evaluate('reports');
    assertResult(main, 'wasm');
    assertResult(worker, 'wasm');
  }

  /** The project's page, with no tool between it and the package. */
  function plainSite() {
    const site = fs.mkdtempSync(path.join(scratch, 'site-'));
    fs.cpSync(folder, site, { recursive: true, filter: (file) => path.basename(file) !== 'node_modules' });
    fs.cpSync(installed(folder, 'dist/browser.js'), path.join(site, 'unboxed-vector.js'));
    const report = path.join(site, 'report.mjs');
    fs.writeFileSync(
      report,
      fs.readFileSync(report, 'utf8').replace("'unboxed-vector'", "'/unboxed-vector.js'"),
    );
    return site;
  }

  for (const [where, policy] of [['with no policy'], ["under a policy without 'unsafe-eval'", POLICY]]) {
    it(`runs as a plain module ${where}`, async () => {
      await serve(plainSite(), policy);
      await assertRunsOnBothThreads();
    });

    it(`runs bundled by Vite ${where}`, async () => {
      const outDir = fs.mkdtempSync(path.join(scratch, 'site-'));
      await build({ root: folder, logLevel: 'error', build: { outDir } });
      fs.cpSync(path.join(folder, 'flights.json'), path.join(outDir, 'flights.json'));
      await serve(outDir, policy);
      await assertRunsOnBothThreads();
    });
  }

  it('runs bundled by webpack', async () => {
    const outDir = fs.mkdtempSync(path.join(scratch, 'site-'));
    const output = { path: outDir, filename: '[name].js', publicPath: '/' };
    await bundleWithWebpack({ context: folder, entry: './page.mjs', output });
    fs.cpSync(path.join(folder, 'flights.json'), path.join(outDir, 'flights.json'));
    fs.writeFileSync(path.join(outDir, 'index.html'), '<!doctype html><script src="/main.js"></script>');
    await serve(outDir, POLICY);
    await assertRunsOnBothThreads();
  });

  it("runs under Vite's development server", async () => {
    server = await (await createServer({ root: folder, logLevel: 'error', server: LOCAL })).listen();
    await assertRunsOnBothThreads();
  });

  it('names what a policy must allow', async () => {
    await serve(plainSite(), "default-src 'self' data:");
    const { errors } = await visit();
    assert.match(errors.join(), /unboxed-vector needs WebAssembly.*'wasm-unsafe-eval'/);
  });

  it('blames no policy on a runtime that forbids compiling WebAssembly', async () => {
    const { code } = await transform(fs.readFileSync(installed(folder, 'dist/browser.js')), {
      format: 'iife',
    });
    const load = () => runInNewContext(code, { atob }, { contextCodeGeneration: { wasm: false } });
    assert.throws(load, ({ message }) => /disallowed by embedder/.test(message) && !/policy/i.test(message));
  });

  it('draws the example, and again when its slider moves', async () => {
    const outDir = fs.mkdtempSync(path.join(scratch, 'site-'));
    await build({ root: path.join(root, 'examples/browser'), logLevel: 'error', build: { outDir } });
    await serve(outDir, POLICY);
    const { page, errors } = await visit();
    const pictureFor = async (size) => {
      await page.getByText(`200,000 windows of ${size} flights`).waitFor({ timeout: 60_000 });
      return page.locator('canvas').evaluate((canvas) => canvas.toDataURL());
    };
    const first = await pictureFor('1,995');
    await page.getByRole('slider').fill('2');
    assert.notEqual(await pictureFor('100'), first);
    assert.deepEqual(errors, []);
  });

  it('is a download of under 320 kB', () => {
    const { length } = gzipSync(fs.readFileSync(installed(folder, 'dist/browser.js')));
    assert.ok(length < 320_000, `${length} bytes`);
  });
});
