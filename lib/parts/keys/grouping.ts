/** What every kind of key column becomes. */

import type { NativeGroups } from '../../backend/parts.js';
import { allocate } from '../../storage/memory.js';
import { traitsOf } from '../../storage/registry.js';

/** The key of a group. */
export type Key = string | number | bigint | boolean | null;

export type IdKind = 'Uint8' | 'Uint16' | 'Uint32';
export type Ids = Uint8Array | Uint16Array | Uint32Array;

/** For each row, the place of its key among the `count` distinct keys in order. */
export interface RowIds {
  readonly kind: IdKind;
  readonly ids: Ids;
  readonly count: number;
}

export interface Grouping<K = Key> extends RowIds {
  /** This can cost more than finding the groups, so it waits until the keys are wanted. */
  listKeys(): K[];
}

export function allocateIds(op: string, length: number): Uint32Array {
  return allocate(op, traitsOf('Uint32'), length) as Uint32Array;
}

/** The ids of `count` groups that the core has written to `room`, by the rule of its `idTypeFor`. */
export function narrowIds(room: Uint32Array, count: number): RowIds {
  if (count > 2 ** 16) return { kind: 'Uint32', ids: room, count };
  if (count > 2 ** 8) return { kind: 'Uint16', ids: new Uint16Array(room.buffer, 0, room.length), count };
  return { kind: 'Uint8', ids: new Uint8Array(room.buffer, 0, room.length), count };
}

export function nativeGroups({ kind, ids, count }: RowIds): NativeGroups {
  return [traitsOf(kind).nativeType, ids, count];
}
