/** The compiled core. */

import { wasmBytes } from '../../platform/node.js';

/**
 * rollup.config.js defines this in each file of dist/, and leaves it undefined if `npm run prebuilds` has compiled no
 * WebAssembly. `packed` holds the core, so that no bundler or server needs to be told of another file. It is absent
 * from the file that Node itself loads, which would parse it at every start and seldom use it.
 */
declare const WASM: { packed?: string } | undefined;

export const HAS_WASM: boolean = WASM !== undefined;

/** The part of the engine's API that we use. TypeScript declares it only with all of the DOM. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
};

let compiled: object | undefined;

function compile(): object {
  if (WASM === undefined) {
    throw new Error('unboxed-vector was built without WebAssembly. To add it, run: npm run prebuilds wasm');
  }
  const bytes = wasmBytes(WASM.packed);
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    // Only the engine knows whether it lacks SIMD, obeys a page's policy, or forbids compiling altogether.
    const { message } = cause as Error;
    // A browser's own message may suggest 'unsafe-eval', which allows far more.
    const advice = /Content.Security.Policy|CSP/i.test(message)
      ? " The policy must allow 'wasm-unsafe-eval'."
      : '';
    throw new Error(
      `unboxed-vector needs WebAssembly with SIMD, and this runtime would not compile it.${advice} (${message})`,
      { cause },
    );
  }
}

/** The exports of a new instance, with memory of its own. */
export function instantiate<Exports>(host: object): Exports {
  compiled ??= compile();
  return new WebAssembly.Instance(compiled, { host }).exports as Exports;
}
