/** Turns groups into segments of a copy, so that several statistics can share one arrangement of the values. */

import { backend } from '../backend/backend.js';
import type { NativeGroups } from '../backend/parts.js';
import type { Input } from '../columns/input.js';
import type { KindName } from '../storage/elements.js';
import { allocate } from '../storage/memory.js';
import type { Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import { cutSegments, type SliceCut } from './cuts.js';
import { allocateIds } from './keys/grouping.js';

/** The core needs this many places past the elements: `kSparePlaces` in native/parts/groups/scatter.h. */
const SPARE_PLACES = 4096;

/** The elements of `input` that are not left out, group by group, and the cut between the groups. */
export function arrangeGroups(op: string, input: Input, groups: NativeGroups): [Vector<KindName>, SliceCut] {
  const traits = input.traits.width < 4 ? traitsOf('Int32') : input.traits;
  const [, , count] = groups;
  const cells = allocate(op, traits, input.length + SPARE_PLACES);
  const offsets = allocateIds(op, count + 1);
  backend.scatterGroups(input.traits.nativeType, input.native, ...groups, cells, offsets);
  const length = offsets[count];
  return [traits.immutable(cells.subarray(0, length * traits.stride)), cutSegments(op, length, offsets)];
}
