/** Each way to install the package. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { TARGETS } from '../../scripts/cross/targets.js';
import { WASM_FILE } from '../../scripts/recipe.js';
import { RESOLUTIONS, typeErrors } from '../support/consumer.js';
import {
  assertResult,
  emptyProject,
  INSTALL,
  installed,
  NO_COMPILER,
  newProject,
  PATH,
  root,
  run,
  scratch,
  tarball,
  tool,
} from './support.js';

const node = (folder, entry, env) => run(folder, process.execPath, [entry], env);

async function assertRuns(folder, backend) {
  for (const entry of ['import.mjs', 'require.cjs']) assertResult(await node(folder, entry), backend);
}

/** What the docs and the loader's error tell users to run. */
const BUILD = ['run', 'build:native', '--prefix', 'node_modules/unboxed-vector'];

/** Optimising would take most of the time, and show nothing more. */
const QUICKLY = { CXXFLAGS: '-O0' };

/** The URL of a repository of the files as they are now, committed or not. */
async function gitUrl() {
  const repository = fs.mkdtempSync(path.join(scratch, 'repository-'));
  const git = (...args) => run(root, 'git', ['--git-dir', repository, '--work-tree', root, ...args]);
  await run(scratch, 'git', ['init', '--bare', repository]);
  await git('add', '--all');
  await git('-c', 'user.name=test', '-c', 'user.email=test@localhost', 'commit', '--message', 'Snapshot');
  return `git+${pathToFileURL(repository)}`;
}

describe('packing', () => {
  it('fails, and says what is missing, unless every core has been built', async () => {
    const folder = fs.mkdtempSync(path.join(scratch, 'checkout-'));
    for (const file of ['package.json', 'scripts'])
      fs.cpSync(path.join(root, file), path.join(folder, file), { recursive: true });
    fs.symlinkSync(path.join(root, 'node_modules'), path.join(folder, 'node_modules'));
    const add = (file) => fs.cpSync(path.join(root, 'package.json'), path.join(folder, file));

    for (const { name, output } of TARGETS) if (name !== 'darwin-arm64') add(output);
    const missing =
      /core\.wasm\n.*darwin-arm64\/unboxed-vector\.node\n.*npm run prebuilds wasm darwin-arm64\n/;
    await assert.rejects(run(folder, 'npm', ['pack']), missing);

    for (const file of [WASM_FILE, 'prebuilds/darwin-arm64/unboxed-vector.node']) add(file);
    await run(folder, 'npm', ['run', 'prepack']);
  });
});

describe('installing', () => {
  it('satisfies publint and arethetypeswrong', async () => {
    await run(root, tool('publint'), [await tarball(), '--strict']);
    await run(root, tool('attw'), [await tarball()]);
  });

  it('needs no compiler, and gives types to strict TypeScript', async () => {
    const folder = await newProject();
    assert.equal(fs.existsSync(installed(folder, 'build')), false);
    await assertRuns(folder, 'addon');
    await run(folder, tool('tsc'), ['--strict', '--module', 'nodenext', 'typed.mts', 'typed.cts']);
    for (const entry of ['typed.mjs', 'typed.cjs']) assert.equal(await node(folder, entry), '6\n');
  });

  it('passes the type tests as installed', async () => {
    const folder = path.join(root, 'test/types');
    const names = fs.readdirSync(folder).filter((name) => name.endsWith('.ts'));
    const sources = Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(folder, name))]));
    const project = { packages: ['apache-arrow'], from: installed(await newProject(), '.') };
    for (const resolution of Object.values(RESOLUTIONS))
      assert.equal(await typeErrors(sources, resolution, project), '');
  });

  it('needs no install script, under npm or pnpm', async () => {
    await assertRuns(await newProject([await tarball(), '--ignore-scripts'], NO_COMPILER), 'addon');
    const folder = emptyProject();
    await run(folder, tool('pnpm'), ['add', '--ignore-scripts', await tarball()], NO_COMPILER);
    await assertRuns(folder, 'addon');
  });

  it('falls back to WebAssembly where no prebuild loads, and says why if asked for the addon', async () => {
    const folder = await newProject();
    const prebuild = installed(folder, `prebuilds/linux-${process.arch}/unboxed-vector.glibc.node`);
    const assertFallsBack = async (cause) => {
      await assertRuns(folder, 'wasm');
      const message = new RegExp(`cannot load its native addon: .*${cause}.*npm ${BUILD.join(' ')}`, 's');
      await assert.rejects(node(folder, 'import.mjs', { UNBOXED_SIMD: 'scalar' }), message);
    };
    // The binary now asks for a C library that the system lacks.
    fs.writeFileSync(
      prebuild,
      fs.readFileSync(prebuild, 'latin1').replaceAll('libc.so.6', 'libc.so.0'),
      'latin1',
    );
    await assertFallsBack('libc.so.0');
    fs.rmSync(path.dirname(prebuild), { recursive: true });
    await assertFallsBack('Could not locate.*glibc.node');
  });

  it('builds from source if asked to, and then prefers that build', async () => {
    const env = { npm_config_build_from_source: 'true', ...QUICKLY };
    const folder = await newProject([await tarball()], env);
    const maps =
      "require('unboxed-vector'); fs.readFileSync('/proc/self/maps', 'utf8').match(/\\S+\\.node/)[0]";
    const loaded = await run(folder, process.execPath, ['--print', maps]);
    assert.equal(loaded.trim(), installed(folder, 'build/Release/unboxed_vector.node'));
    await assertRuns(folder, 'addon');
  });

  it('builds from a git URL', async () => {
    await assertRuns(await newProject([await gitUrl()], QUICKLY), 'addon');
  });
});

/** npm 12 needs Node.js 22.22 or later. NEWER_NODE names the folder where one is installed, if ours is older. */
describe('installing with npm 12', () => {
  const nodedir = process.env.NEWER_NODE ?? path.join(process.execPath, '../..');
  const prefix = path.join(scratch, 'npm-12');
  const env = {
    ...QUICKLY,
    PATH: [path.join(prefix, 'node_modules/.bin'), path.join(nodedir, 'bin'), PATH].join(path.delimiter),
    npm_package_config_node_gyp_nodedir: nodedir,
  };
  const assertRunsOnAddon = async (folder) => {
    for (const entry of ['import.mjs', 'require.cjs'])
      assertResult(await run(folder, 'node', [entry], env), 'addon');
  };

  before(async () => {
    await run(scratch, 'npm', [...INSTALL, '--prefix', prefix, 'npm@12.2.3']);
    assert.match(await run(scratch, 'npm', ['--version'], env), /^12\./);
  });

  it('needs no compiler, and no script to be approved', async () => {
    await assertRunsOnAddon(await newProject([await tarball()], { ...env, ...NO_COMPILER }));
  });

  it('builds from a git URL, by the documented commands', async () => {
    const folder = await newProject(['--allow-git=root', await gitUrl()], env);
    await assert.rejects(assertRunsOnAddon(folder), new RegExp(`npm ${BUILD.join(' ')}`));
    await run(folder, 'npm', BUILD, env);
    await assertRunsOnAddon(folder);
  });
});
