/** Where install.sh puts the peers from outside npm. */
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Contender, Entry } from '../harness/case.js';

export const fromRoot = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** The contender that `make` builds on the installed `file`, or its absence. */
export function ifInstalled(
  name: string,
  file: string,
  make: (path: string) => Omit<Contender, 'name'>,
): Entry {
  const path = fromRoot(`.peers/${file}`);
  return existsSync(path) ? { name, ...make(path) } : { name, absent: 'see npm run bench:peers' };
}
