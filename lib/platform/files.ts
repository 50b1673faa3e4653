/** Files that the library reads in Node. */

/** The absolute path of a file of the package. In a bundle it may lead nowhere. */
export function inPackage(file: string): string {
  const thisFile = process.getBuiltinModule('node:url').fileURLToPath(import.meta.url);
  return process.getBuiltinModule('node:path').join(thisFile, '../..', file);
}

export function readOrEmpty(path: string): string {
  try {
    return process.getBuiltinModule('node:fs').readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
