/** The installed package in a Next application, consumer/app/, that is built and then served. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { assertResult, launchChromium, newProject, run, scratch, tarball } from './support.js';

/** They are no development dependencies, since Next builds only with packages that lie inside the project. */
const PACKAGES = ['next@16.5.3', 'react@19.3.1', 'react-dom@19.3.1'];
const NEXT = 'node_modules/next/dist/bin/next';
const HOST = '127.0.0.1';
const QUIET = { NEXT_TELEMETRY_DISABLED: '1' };

async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

describe('Next', () => {
  let folder;
  let server;

  before(async () => {
    folder = await newProject([await tarball(), ...PACKAGES]);
  });
  afterEach(() => server?.kill());

  const build = () => run(folder, process.execPath, [NEXT, 'build'], QUIET);

  /** Starts a server, and resolves to its URL once it is ready. */
  async function serve(cwd, args) {
    const port = await freePort();
    const env = { ...process.env, ...QUIET, HOSTNAME: HOST, PORT: port };
    server = spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
    await new Promise((resolve, reject) => {
      server.stdout.on('data', (text) => text.includes('Ready') && resolve());
      server.on('exit', (code) => reject(new Error(`the server ended with ${code}`)));
    });
    return `http://${HOST}:${port}`;
  }

  const textAt = async (url) => (await fetch(url)).text();

  it('runs a route handler on the addon and a client page on WebAssembly, with no configuration', async () => {
    await build();
    const url = await serve(folder, [NEXT, 'start', '--hostname', HOST]);
    assertResult(await textAt(`${url}/report`), 'addon');
    assert.match(await textAt(url), /<h1>3<\/h1>/);

    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      await page.goto(url);
      assertResult(await page.locator('output').textContent(), 'wasm');
    } finally {
      await browser.close();
    }
  });

  it('keeps the addon in a standalone server if the package is external', async () => {
    const config = { output: 'standalone', serverExternalPackages: ['unboxed-vector'] };
    fs.writeFileSync(path.join(folder, 'next.config.mjs'), `export default ${JSON.stringify(config)};`);
    await build();
    const elsewhere = path.join(scratch, 'standalone');
    fs.renameSync(path.join(folder, '.next/standalone'), elsewhere);
    assertResult(await textAt(`${await serve(elsewhere, ['server.js'])}/report`), 'addon');
  });
});
