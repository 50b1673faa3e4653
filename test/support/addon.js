/** The native addon that the library loaded. */
import 'unboxed-vector';
import { createRequire } from 'node:module';

const { cache } = createRequire(import.meta.url);

export const addon = cache[Object.keys(cache).find((file) => /unboxed.vector\.node$/.test(file))].exports;
