/** Keys that the core groups: those of a column. */

import { backend } from '../../backend/backend.js';
import { checkArrayFits } from '../../checks/heap.js';
import type { Chunk } from '../../columns/chunks.js';
import { columnOf } from '../../columns/column.js';
import { inputOf } from '../../columns/input.js';
import { elementAt } from '../../storage/handles.js';
import { allocate, zeros } from '../../storage/memory.js';
import { traitsOf } from '../../storage/registry.js';
import { allocateIds, type Grouping, type Key, narrowIds } from './grouping.js';

/** The core lists the keys as it groups them, into room for this many, or for one in 32 rows if that is more. */
const LEAST_ROOM_FOR_KEYS = 4096;

const counts = new Uint32Array(2);

export function groupChunks(op: string, chunks: readonly Chunk[]): Grouping {
  const { traits, native, length } = inputOf(op, columnOf(op, chunks), {});
  const idRoom = allocateIds(op, length);
  const room = Math.min(length, Math.max(LEAST_ROOM_FOR_KEYS, length >>> 5));
  let cells = zeros(op, traits, room);
  backend.assignGroups(traits.nativeType, native, idRoom, cells, counts);
  const [count, nulls] = counts;
  const { kind, ids } = narrowIds(idRoom, count);
  if (count > room) {
    cells = allocate(op, traits, count);
    backend.findKeys(traits.nativeType, native, traitsOf(kind).nativeType, ids, cells);
  }
  const listKeys = (): Key[] => {
    // A slot, and a boxed number or a bigint.
    checkArrayFits('keys', count, 48);
    const keys = new Array<Key>(count).fill(null);
    for (let id = 0; id < count - nulls; id++) {
      const key = elementAt(op, traits, cells, id);
      // The two zeros are one key, which is +0.
      keys[id] = key === 0 ? 0 : key;
    }
    return keys;
  };
  return { kind, ids, count, listKeys };
}
