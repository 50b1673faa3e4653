import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

/** Runs a compiled script of bench/ or examples/, and resolves to what it prints. */
export async function runScript(path, ...args) {
  const script = fileURLToPath(new URL(`../../out/${path}`, import.meta.url));
  return (await promisify(execFile)(process.execPath, [script, ...args])).stdout;
}
