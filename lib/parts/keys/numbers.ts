/** Groups by the keys that a column can hold, which the core does: numbers, 64-bit integers, booleans and dates. */

import { backend } from '../../backend/backend.js';
import { checkArrayFits } from '../../checks/heap.js';
import { type Chunk, holdsDates } from '../../columns/chunks.js';
import { columnOf } from '../../columns/column.js';
import { inputOf } from '../../columns/input.js';
import { elementAt } from '../../storage/handles.js';
import { allocate, zeros } from '../../storage/memory.js';
import { traitsOf } from '../../storage/registry.js';
import { type Grouping, type IdKind, type Ids, idKindFor, type Key, narrowIds } from './grouping.js';

/** The core lists the keys as it groups them, into an array of this many, or of one for every 32 rows if that is more. */
const LEAST_KEY_CAPACITY = 4096;

/** From this many rows, it pays to guess how wide the ids will be. Memory that they leave unused would hasten a collection. */
const GUESS_IDS_FROM = 2 ** 15;

/** The core reports the number of groups here, and then 1 if the last is that of the nulls. */
const counts = new Uint32Array(2);

export function groupChunks(op: string, chunks: readonly Chunk[]): Grouping {
  const { traits, native, length } = inputOf(op, columnOf(op, chunks), {});
  const capacity = Math.min(length, Math.max(LEAST_KEY_CAPACITY, length >>> 5));
  let cells = zeros(op, traits, capacity);
  const groupIn = (roomKind: IdKind): Ids => {
    const room = allocate(op, traitsOf(roomKind), length) as Ids;
    const roomType = traitsOf(roomKind).nativeType;
    return backend.assignGroups(traits.nativeType, native, roomType, room, cells, counts)
      ? room
      : groupIn('Uint32');
  };
  const idRoom = groupIn(
    length < GUESS_IDS_FROM ? 'Uint32' : idKindFor(backend.guessIdCount(traits.nativeType, native)),
  );
  const [count, nulls] = counts;
  const { kind, ids } = narrowIds(idRoom, count);
  if (count > capacity) {
    cells = allocate(op, traits, count);
    backend.findKeys(traits.nativeType, native, traitsOf(kind).nativeType, ids, cells);
  }
  const areDates = chunks.some(holdsDates);
  const listKeys = (): Key[] => {
    // Each key takes a slot of the array, and a boxed number, a bigint or a `Date`.
    checkArrayFits('keys', count, areDates ? 128 : 48);
    const keys = new Array<Key>(count).fill(null);
    for (let id = 0; id < count - nulls; id++) {
      const key = elementAt(op, traits, cells, id);
      // The two zeros are one key, which is +0.
      keys[id] = areDates ? new Date(key as number) : key === 0 ? 0 : key;
    }
    return keys;
  };
  return { kind, ids, count, listKeys };
}
