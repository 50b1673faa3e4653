/** `npm run test:package`: each way to install the package, in an empty folder outside the checkout. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const flights = path.join(root, 'node_modules/vega-datasets/data/flights-200k.json');
const tool = (name) => path.join(root, 'node_modules/.bin', name);

const PREBUILD = `prebuilds/${process.platform}-${process.arch}/unboxed-vector.node`;
const BUILD = 'build/Release/unboxed_vector.node';
const NO_COMPILER = { CC: 'false', CXX: 'false' };
const NPM_INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund'];

/** A user's environment: without the checkout's tools, which `npm run` puts on the path. */
const PATH = process.env.PATH.split(path.delimiter)
  .filter((folder) => !folder.startsWith(root))
  .join(path.delimiter);

function run(cwd, file, args, env) {
  try {
    return execFileSync(file, args, {
      cwd,
      env: { ...process.env, PATH, ...env },
      encoding: 'utf8',
      stdio: 'pipe',
    });
  } catch ({ stdout, stderr }) {
    throw new Error(`${file} ${args.join(' ')} failed:\n${stdout}${stderr}`);
  }
}

function expectedResults() {
  const delays = Float64Array.from(JSON.parse(fs.readFileSync(flights, 'utf8')), ({ delay }) => delay).sort();
  return [0.5, 0.9, 0.99, 1].map((p) => delays[Math.floor(p * (delays.length - 1))]);
}

describe('the package', () => {
  let scratch;
  let tarball;

  before(() => {
    scratch = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'unboxed-vector-')));
    run(root, 'npm', ['run', 'prebuilds', process.arch]);
    run(root, 'npm', ['pack', '--pack-destination', scratch]);
    tarball = path.join(scratch, fs.readdirSync(scratch)[0]);
  });
  after(() => fs.rmSync(scratch, { recursive: true }));

  function newProject(installArgs, env) {
    const folder = fs.mkdtempSync(path.join(scratch, 'project-'));
    fs.cpSync(new URL('consumer', import.meta.url), folder, { recursive: true });
    fs.writeFileSync(path.join(folder, 'package.json'), '{}');
    run(folder, 'npm', [...NPM_INSTALL, ...installArgs], env);
    return { folder, installed: (file) => path.join(folder, 'node_modules/unboxed-vector', file) };
  }

  function assertWorks({ folder, installed }, addon) {
    const expected = { results: expectedResults(), addon: installed(addon) };
    for (const entry of ['import.mjs', 'require.cjs']) {
      assert.deepEqual(JSON.parse(run(folder, process.execPath, [entry, flights])), expected);
    }
    run(folder, tool('tsc'), ['--strict', '--module', 'nodenext', 'typed.mts', 'typed.cts']);
    for (const entry of ['typed.mjs', 'typed.cjs'])
      assert.equal(run(folder, process.execPath, [entry]), '6\n');
  }

  function assertExplains({ folder }, cause) {
    const message = new RegExp(`cannot load its native addon: .*${cause}.*\n.*npm rebuild unboxed-vector`);
    assert.throws(() => run(folder, process.execPath, ['import.mjs', flights]), message);
  }

  it('satisfies publint and arethetypeswrong', () => {
    run(root, tool('publint'), [tarball, '--strict']);
    run(root, tool('attw'), [tarball, '--profile', 'esm-only']);
  });

  it('runs on its prebuild with --ignore-scripts and no compiler', () => {
    assertWorks(newProject([tarball, '--ignore-scripts'], NO_COMPILER), PREBUILD);
  });

  it('compiles nothing while its prebuild loads', () => {
    assert.equal(fs.existsSync(newProject([tarball], NO_COMPILER).installed('build')), false);
  });

  it('explains a missing or unusable prebuild, and then builds from source', () => {
    const project = newProject([tarball, '--ignore-scripts']);
    const prebuild = project.installed(PREBUILD);
    const working = fs.readFileSync(prebuild, 'latin1');
    fs.rmSync(prebuild);
    assertExplains(project, 'no prebuild');

    // As on musl, the binary now asks for a C library that the system lacks.
    fs.writeFileSync(prebuild, working.replaceAll('libc.so.6', 'libc.so.0'), 'latin1');
    assertExplains(project, 'libc.so.0');
    run(project.folder, 'npm', ['rebuild', 'unboxed-vector', '--ignore-scripts=false']);

    // A build is preferred even to a prebuild that works.
    fs.writeFileSync(prebuild, working, 'latin1');
    assertWorks(project, BUILD);
  });

  it('builds from a git URL', () => {
    // A repository of the files as they are now, committed or not.
    const repository = path.join(scratch, 'repository');
    const git = (...args) => run(root, 'git', ['--git-dir', repository, '--work-tree', root, ...args]);
    run(scratch, 'git', ['init', '--bare', repository]);
    git('add', '--all');
    git('-c', 'user.name=test', '-c', 'user.email=test@localhost', 'commit', '--message', 'Snapshot');
    assertWorks(newProject([`git+${pathToFileURL(repository)}`]), BUILD);
  });
});
