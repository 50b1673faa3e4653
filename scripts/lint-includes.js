// Fails if a file of native/ lies in no layer, includes a layer above its own, or is on a cycle of includes.

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** The folders of native/, lowest first. A file belongs to the deepest one that holds it. */
const LAYERS = [
  'base',
  'kernels',
  'kernels/simd',
  'runtime',
  'columns',
  'sorting',
  'quantiles',
  'search',
  'ordering',
  'statistics',
  'parts/cuts',
  'parts/groups',
  'parts/tiles',
  'parts/quantiles',
  'parts/ranks',
  'parts/folds',
  'shards',
  'binding',
];

const layerOf = (file) => LAYERS.findLastIndex((layer) => file.startsWith(`${layer}/`));

/** Maps each C++ file under `root` to the files of ours that it includes. All paths start from `root`. */
function readIncludes(root) {
  const files = readdirSync(root, { recursive: true }).filter((file) => /\.(h|cc)$/.test(file));
  return new Map(
    files.map((file) => [
      file.replaceAll(path.sep, '/'),
      readFileSync(path.join(root, file), 'utf8').match(/(?<=^#include ")[^"]+/gm) ?? [],
    ]),
  );
}

function* layerFaults(includes) {
  for (const [file, targets] of includes) {
    if (layerOf(file) < 0) yield `${file} lies in no layer`;
    for (const target of targets) {
      if (!includes.has(target)) yield `${file} must include ${target} by its path from native/`;
      else if (layerOf(target) > layerOf(file))
        yield `${file} includes ${target}, which is in a higher layer`;
    }
  }
}

function* cycleFaults(includes) {
  const finished = new Set();
  function* visit(file, trail) {
    if (trail.includes(file)) {
      yield `these files include each other: ${trail.slice(trail.indexOf(file)).join(', ')}`;
    } else if (!finished.has(file)) {
      for (const target of includes.get(file) ?? []) yield* visit(target, [...trail, file]);
      finished.add(file);
    }
  }
  for (const file of includes.keys()) yield* visit(file, []);
}

const includes = readIncludes(process.argv[2] ?? 'native');
for (const fault of [...layerFaults(includes), ...cycleFaults(includes)]) {
  console.error(fault);
  process.exitCode = 1;
}
