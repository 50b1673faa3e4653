/** Groups rows by any number of key columns, of any kind. */

import { backend } from '../../backend/backend.js';
import type { Cells } from '../../backend/cells.js';
import { checkArrayFits } from '../../checks/heap.js';
import { wrongType, wrongValue } from '../../checks/refusals.js';
import { arrowDataOf } from '../../columns/arrow.js';
import { CHUNKS } from '../../columns/chunks.js';
import { type ColumnSource, chunksOf, type KindOfSource } from '../../columns/sources.js';
import type { ElementOf } from '../../storage/elements.js';
import { isVector } from '../../storage/handles.js';
import { allocate } from '../../storage/memory.js';
import { CELLS, type Vector } from '../../storage/primitives.js';
import { traitsOf } from '../../storage/registry.js';
import { groupArray } from './arrays.js';
import { groupArrow } from './arrow.js';
import { allocateIds, type Grouping, type Key, narrowIds, nativeGroups, type RowIds } from './grouping.js';
import { groupChunks } from './numbers.js';

/** A vector, typed array, column or Arrow `Vector`, or an array of strings, numbers, bigints or booleans. */
export type KeyColumn = Exclude<ColumnSource, readonly unknown[]> | readonly (Key | undefined)[];

/** The type of the keys in a key column of type `C`. */
export type KeyOf<C> = C extends readonly (infer Item)[]
  ? Exclude<Item, undefined> | (undefined extends Item ? null : never)
  : C extends { readonly type: { readonly typeId: number } }
    ? Key
    : ElementOf<KindOfSource<C>> | (C extends ArrayBufferView | { read: unknown } ? never : null);

/** The groups behind each vector of ids that has been handed out, whose keys are those ids. */
const groupingOfIds = new WeakMap<object, Grouping>();

function groupColumn(op: string, what: string, source: unknown): Grouping {
  if (Array.isArray(source)) return groupArray(op, what, source);
  const known = groupingOfIds.get(source as object);
  if (known !== undefined && (source as Vector<'Uint32'>)[CELLS].length > 0) return known;
  const arrow = arrowDataOf(source);
  if (arrow !== undefined) return groupArrow(op, what, arrow);
  const isObject = typeof source === 'object' && source !== null;
  const isColumn = isObject && (CHUNKS in source || typeof Reflect.get(source, 'values') === 'object');
  if (!(isVector(source) || ArrayBuffer.isView(source) || isColumn)) {
    wrongType(op, what, 'a vector, typed array, column, Arrow Vector or array', source);
  }
  return groupChunks(op, chunksOf(op, what, source));
}

/** The ids as users get them, in 32 bits. */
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

function combine(op: string, columns: readonly Grouping[]): Grouping<Key[]> {
  const idRoom = allocateIds(op, columns[0].ids.length);
  let rows: RowIds = columns[0];
  for (const inner of columns.slice(1)) {
    rows = narrowIds(idRoom, backend.refineGroups(idRoom, ...nativeGroups(rows), ...nativeGroups(inner)));
  }
  const [idType, ids, count] = nativeGroups(rows);
  const owners = columns.map(({ kind, ids: own, listKeys }) => {
    const places = allocate(op, traitsOf(kind), count);
    backend.findKeys(traitsOf(kind).nativeType, own as Cells, idType, ids, places);
    return { places, listKeys };
  });
  return { ...rows, listKeys: tuplesOf.bind(null, owners, count) };
}

function tuplesOf(owners: readonly { places: Cells; listKeys(): Key[] }[], count: number): Key[][] {
  const keys = owners.map(({ listKeys }) => listKeys());
  checkArrayFits('keys', count, 80 + 8 * owners.length);
  return Array.from({ length: count }, (_, id) =>
    owners.map(({ places }, i) => keys[i][places[id] as number]),
  );
}

/** Groups `length` rows. */
export function groupRows(op: string, sources: readonly unknown[], length: number): Grouping<unknown> {
  if (sources.length === 0) throw new TypeError(`${op}: there must be a key column, but none was given`);
  const columns = sources.map((source, i) => {
    const what = sources.length === 1 ? 'keys' : `keys[${i}]`;
    const column = groupColumn(op, what, source);
    if (column.ids.length !== length) wrongValue(op, `the length of ${what}`, `${length}`, column.ids.length);
    return column;
  });
  return columns.length === 1 ? columns[0] : combine(op, columns);
}
