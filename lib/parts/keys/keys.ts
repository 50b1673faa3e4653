/** Groups rows by any number of key columns, of any kind. */

import { backend } from '../../backend/backend.js';
import type { Cells } from '../../backend/cells.js';
import { checkArrayFits } from '../../checks/heap.js';
import type { DateColumn } from '../../columns/column.js';
import type { ArrowColumn, ColumnSource, KindOfSource } from '../../columns/source-types.js';
import { piecesOfRows } from '../../columns/sources.js';
import type { Value } from '../../columns/values.js';
import type { ElementOf } from '../../storage/elements.js';
import { zeros } from '../../storage/memory.js';
import type { Vector } from '../../storage/primitives.js';
import { traitsOf } from '../../storage/registry.js';
import { allocateIds, type Grouping, type Key, narrowIds, nativeGroups, type RowIds } from './grouping.js';
import { groupPieces } from './key-column.js';

/** Anything that `column` takes, in which strings stay strings; or an Arrow column of strings or a dictionary. */
export type KeyColumn = ColumnSource;

/** The type of the keys in a key column of type `C`. */
export type KeyOf<C> = C extends DateColumn
  ? Date | null
  : C extends ArrowColumn
    ? Exclude<Key, Date>
    : C extends ArrayBufferView | { read: unknown }
      ? ElementOf<KindOfSource<C>>
      : C extends Iterable<infer Item>
        ? Item extends Value
          ? Exclude<Item, undefined> | (undefined extends Item ? null : never)
          : KeyOf<Item>
        : ElementOf<KindOfSource<C>> | null;

/** This maps each vector that `groups.ids` has returned to its groups, so that it need not be grouped again. */
const groupingOfIds = new WeakMap<object, Grouping>();

/** Returns the ids as users get them, in 32 bits, and remembers their groups. */
export function publishIds(op: string, { kind, ids, count }: Grouping<unknown>): Vector<'Uint32'> {
  const cells = kind === 'Uint32' ? ids : allocateIds(op, ids.length);
  if (cells !== ids) cells.set(ids);
  const vector = traitsOf('Uint32').immutable(cells as Cells);
  groupingOfIds.set(vector, {
    kind,
    ids,
    count,
    listKeys() {
      checkArrayFits('keys', count, 24);
      return Array.from({ length: count }, (_, id) => id);
    },
  });
  return vector;
}

/** For one of several key columns, its own groups, and which of those holds each of the combined groups. */
interface KeyLookup {
  readonly ownIds: Uint32Array;
  listOwnKeys(): Key[];
}

function keyColumnsOf(lookups: readonly KeyLookup[], count: number): Key[][] {
  checkArrayFits('keys', count, 8 * lookups.length);
  return lookups.map(({ ownIds, listOwnKeys }) => {
    const ownKeys = listOwnKeys();
    const keys = new Array<Key>(count);
    for (let id = 0; id < count; id++) keys[id] = ownKeys[ownIds[id]];
    return keys;
  });
}

function keyTuplesOf(lookups: readonly KeyLookup[], count: number): Key[][] {
  const columns = keyColumnsOf(lookups, count);
  checkArrayFits('keys', count, 80 + 8 * columns.length);
  return Array.from({ length: count }, (_, id) => columns.map((keys) => keys[id]));
}

/** Makes a group for each combination of keys that occurs, ordered by the first column, then by the next. */
function combine(op: string, columns: readonly Grouping[]): Grouping<Key[]> {
  const idBuffer = allocateIds(op, columns[0].ids.length);
  let rows: RowIds = columns[0];
  let ownIds = [allocateIds(op, rows.count).map((_, id) => id)];
  for (const inner of columns.slice(1)) {
    const mostPairs = Math.min(idBuffer.length, rows.count * inner.count);
    const [outerIds, innerIds] = [0, 1].map(() => zeros(op, traitsOf('Uint32'), mostPairs) as Uint32Array);
    const pairs = backend.refineGroups(
      idBuffer,
      ...nativeGroups(rows),
      ...nativeGroups(inner),
      outerIds,
      innerIds,
    );
    rows = narrowIds(idBuffer, pairs);
    const outerOfPair = outerIds.subarray(0, pairs);
    ownIds = [...ownIds.map((own) => outerOfPair.map((outer) => own[outer])), innerIds.slice(0, pairs)];
  }
  const { count } = rows;
  const lookups = columns.map(({ listKeys }, i): KeyLookup => ({ ownIds: ownIds[i], listOwnKeys: listKeys }));
  // Closures here would keep the ids of every column alive, which bound functions do not.
  return {
    ...rows,
    listKeys: keyTuplesOf.bind(null, lookups, count),
    listKeyColumns: keyColumnsOf.bind(null, lookups, count),
  };
}

/** Groups `length` rows. The length of every key column is checked before any is grouped. */
export function groupRows(op: string, sources: readonly unknown[], length: number): Grouping<unknown> {
  if (sources.length === 0) throw new TypeError(`${op}: there must be a key column, but none was given`);
  const names = sources.map((_, i) => (sources.length === 1 ? 'keys' : `keys[${i}]`));
  const pieces = sources.map((source, i) => piecesOfRows(op, names[i], source, length));
  const columns = sources.map(
    (source, i) => groupingOfIds.get(source as object) ?? groupPieces(op, names[i], pieces[i]),
  );
  return columns.length === 1 ? columns[0] : combine(op, columns);
}
