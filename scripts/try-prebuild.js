// The first half of the install step: exits with 0 if the prebuild will serve. Any other end, a crash in a
// binary made for another C library included, makes the step build from source.

import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import path from 'node:path';

const platform = `${process.platform}-${process.arch}`;
const prebuild = path.resolve('prebuilds', platform, 'unboxed-vector.node');

try {
  if (process.env.npm_config_build_from_source === 'true') throw new Error('that was asked for');
  // The loader prefers an earlier build, so only a new one can mend it.
  if (existsSync('build/Release/unboxed_vector.node')) throw new Error('it was built from source before');
  if (!existsSync(prebuild)) throw new Error(`there is no prebuild for ${platform}`);
  // `require` binds lazily, and would let a missing symbol end some later call.
  process.dlopen({ exports: {} }, prebuild, constants.dlopen.RTLD_NOW ?? 0);
} catch (error) {
  console.log(`Building unboxed-vector from source: ${error.message}`);
  process.exitCode = 1;
}
