// Makes the prebuild of one target: prebuildify runs node-gyp on binding.gyp, with zig as the compiler.

import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

const PREBUILDIFY = createRequire(import.meta.url).resolve('prebuildify/bin.js');

export function buildAddon({ name, platform, arch, libc, triple, compile, link }, jobs) {
  // It works in a copy, since node-gyp would delete the checkout's own build.
  const copy = path.join('out/cross', name);
  rmSync(copy, { recursive: true, force: true });
  for (const file of ['binding.gyp', 'package.json', 'native', 'scripts'])
    cpSync(file, path.join(copy, file), { recursive: true });

  const options = [
    ...['--napi', '--target', process.versions.node, '--platform', platform, '--arch', arch],
    ...(libc ? ['--libc', libc, '--tag-libc'] : []),
    ...['--cwd', copy, '--out', '.'],
  ];
  const env = {
    ...process.env,
    CXX: `zig c++ -target ${triple}`,
    AR: 'zig ar',
    CXXFLAGS: ['-g0', '-fomit-frame-pointer', ...compile, process.env.CXXFLAGS].join(' '),
    // The linker strips, since the host's `strip` knows only its own format.
    LDFLAGS: ['-O2', '-s', ...link].join(' '),
    GYP_DEFINES: 'werror=true',
    JOBS: String(jobs),
    MAKEFLAGS: '--silent',
    npm_config_loglevel: 'error',
  };
  execFileSync(process.execPath, [PREBUILDIFY, ...options], { env, stdio: ['ignore', 'ignore', 'inherit'] });
}
