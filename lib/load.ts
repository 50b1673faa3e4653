/** Finds and loads the compiled addon. */
import type bindings from 'bindings';

const PLATFORM = `${process.platform}-${process.arch}`;

/** `bindings` lists the paths that it `tries` only if none of them exists. */
function explain({ message, tries }: Error & { tries?: string[] }): string {
  const cause = tries ? `it has not been built, and there is no prebuild for ${PLATFORM}` : message;
  return (
    `unboxed-vector cannot load its native addon: ${cause}\n` +
    'To build it, install Python and a C++17 compiler, then run: ' +
    'npm rebuild unboxed-vector --ignore-scripts=false (in a checkout: npm run build)'
  );
}

export function loadAddon<Exports>(): Exports {
  // An `import` of a built-in module would evaluate all its lazy exports, and slow our own import.
  const { createRequire } = process.getBuiltinModule('node:module');
  const { fileURLToPath } = process.getBuiltinModule('node:url');
  const find: typeof bindings = createRequire(import.meta.url)('bindings');
  // The default list prefers a Debug build, and never looks in prebuilds/.
  const options = {
    bindings: 'unboxed_vector.node',
    module_root: fileURLToPath(new URL('..', import.meta.url)),
    try: [
      ['module_root', 'build', 'Release', 'bindings'],
      ['module_root', 'prebuilds', PLATFORM, 'unboxed-vector.node'],
    ],
  };
  try {
    return find(options);
  } catch (error) {
    throw new Error(explain(error as Error));
  }
}
