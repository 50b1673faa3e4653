/** Loads the compiled addon. */

import type bindings from 'bindings';
import { inPackage, readOrEmpty } from './files.js';

/** The name that prebuildify gives to the prebuild. On Linux it is tagged with the C library. */
function prebuildName(): string {
  if (process.platform !== 'linux') return 'unboxed-vector.node';
  const libc = readOrEmpty('/proc/self/maps').includes('/ld-musl-') ? 'musl' : 'glibc';
  return `unboxed-vector.${libc}.node`;
}

/** The exports of the user's own build if there is one, or else of the prebuild. */
export function loadAddon<Exports>(): Exports {
  try {
    // An `import` would put `bindings` into bundles, and those that are ES modules cannot run it.
    const load = process.getBuiltinModule('node:module').createRequire(import.meta.url);
    return (load('bindings') as typeof bindings)({
      module_root: inPackage('.'),
      try: [
        ['module_root', 'build', 'Release', 'unboxed_vector.node'],
        ['module_root', 'prebuilds', `${process.platform}-${process.arch}`, prebuildName()],
      ],
    });
  } catch (cause) {
    throw new Error(
      `unboxed-vector cannot load its native addon: ${(cause as Error).message}\n` +
        'If the program is bundled, mark unboxed-vector as external. To build the addon, install Python and a ' +
        'C++17 compiler, then run: npm run build:native --prefix node_modules/unboxed-vector ' +
        '(in a checkout: npm run build)',
      { cause },
    );
  }
}
