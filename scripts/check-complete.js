// Runs before `npm pack`, and stops it unless the package would have its WebAssembly and every prebuild.

import { existsSync } from 'node:fs';
import { TARGETS } from './cross/targets.js';
import { WASM_FILE } from './recipe.js';

const missing = [{ name: 'wasm', output: WASM_FILE }, ...TARGETS].filter(({ output }) => !existsSync(output));

if (missing.length > 0) {
  console.error('The package would be incomplete. These files are missing:');
  for (const { output } of missing) console.error(`  ${output}`);
  const names = missing.map(({ name }) => name).join(' ');
  console.error(`To build them, put zig 0.15 on the PATH and run: npm run prebuilds ${names}`);
  process.exitCode = 1;
}
