/** A grouping gives each row the id of its group. Every type of key column is turned into one. */

import { backend } from '../../backend/backend.js';
import type { NativeGroups } from '../../backend/parts.js';
import { allocate } from '../../storage/memory.js';
import { traitsOf } from '../../storage/registry.js';

/** The key of a group. */
export type Key = string | number | bigint | boolean | Date | null;

export type IdKind = 'Uint8' | 'Uint16' | 'Uint32';
export type Ids = Uint8Array | Uint16Array | Uint32Array;

/** A row's id is the index of its key among the `count` distinct keys, in ascending order. */
export interface RowIds {
  readonly kind: IdKind;
  readonly ids: Ids;
  readonly count: number;
}

export interface Grouping<K = Key> extends RowIds {
  /** Lists the key of each group. Boxing the keys can cost more than finding the groups, so it is done on demand. */
  listKeys(): K[];
  /** Lists the keys by column instead of by group, if there are several key columns. */
  listKeyColumns?(): Key[][];
}

export function allocateIds(op: string, length: number): Uint32Array {
  return allocate(op, traitsOf('Uint32'), length) as Uint32Array;
}

/** The narrowest kind that holds the ids of `count` groups. The core's `idTypeFor` has the same rule. */
export function idKindFor(count: number): IdKind {
  return count > 2 ** 16 ? 'Uint32' : count > 2 ** 8 ? 'Uint16' : 'Uint8';
}

/** Views the start of `room` as the ids of `count` groups, which the core has written there. */
export function narrowIds(room: Ids, count: number): RowIds {
  const kind = idKindFor(count);
  const { Cells } = traitsOf(kind);
  return { kind, ids: room instanceof Cells ? room : (new Cells(room.buffer, 0, room.length) as Ids), count };
}

/** Turns each row's code into the id of its group among `keys`. The ids overwrite the codes, and may be narrower. */
export function renumber(codes: Uint32Array, idOfCode: Uint32Array, keys: readonly Key[]): Grouping {
  backend.renumberCodes(codes, idOfCode, keys.length);
  return { ...narrowIds(codes, keys.length), listKeys: () => [...keys] };
}

export function nativeGroups({ kind, ids, count }: RowIds): NativeGroups {
  return [traitsOf(kind).nativeType, ids, count];
}
