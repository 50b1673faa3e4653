/** Every case. A suite is a list of cases: add a new one here. */
import { runtimeInfo } from 'unboxed-vector';
import type { Case } from '../harness/case.js';
import { AVX2 } from '../order/cases.js';
import { CALLBACKS } from './callbacks.js';
import { CLIFFS } from './cliffs.js';
import { COLUMNS } from './columns.js';
import { DISTRIBUTION } from './distribution.js';
import { FILLING } from './filling.js';
import { PARTS } from './parts.js';
import { USER_PROGRAMS } from './programs.js';
import { QUANTILES } from './quantiles.js';
import { REVERSE } from './reverse.js';
import { ROWS_TO_TABLES } from './rows.js';
import { SELECTION } from './selection.js';
import { SHARDS } from './shards.js';
import { SLIDING } from './sliding.js';
import { SORTING } from './sorting.js';
import { SPECIALISATION } from './specialisation.js';
import { STARTUP } from './startup.js';
import { STATISTICS } from './statistics.js';
import { SWEEP } from './sweep.js';
import { VIEWS } from './views.js';
import { WEBASSEMBLY } from './wasm.js';

/** The same list under every instruction set, since a case's own process may be held to another. */
export const CASES: readonly Case[] = [
  ...SELECTION,
  ...STATISTICS,
  ...COLUMNS,
  ...QUANTILES,
  ...DISTRIBUTION,
  ...SHARDS,
  ...SORTING,
  ...PARTS,
  ...ROWS_TO_TABLES,
  ...SLIDING,
  ...USER_PROGRAMS,
  ...SWEEP,
  ...VIEWS,
  ...STARTUP,
  ...WEBASSEMBLY,
  ...SPECIALISATION,
  ...CALLBACKS,
  ...CLIFFS,
  ...REVERSE,
  ...FILLING,
];

/** Held to AVX2, a case would only repeat another, unless the CPU has something wider. */
const OFFERED = CASES.filter(({ env }) => env !== AVX2.env || runtimeInfo().simd === 'avx512');

/** Whether `name` has every part of `filter`. Slashes separate the parts, and commas the choices for one. */
function matches(name: string, filter: string): boolean {
  const parts = name.split('/');
  return filter.split('/').every((choices) => choices.split(',').some((choice) => parts.includes(choice)));
}

/** The cases that any of `filters` selects, or all if there is none. A whole name selects that case alone. */
export function casesMatching(filters: readonly string[]): readonly Case[] {
  if (filters.length === 0) return OFFERED;
  const selected = filters.flatMap(
    (filter) =>
      OFFERED.find(({ name }) => name === filter) ?? OFFERED.filter(({ name }) => matches(name, filter)),
  );
  return [...new Set(selected)];
}
