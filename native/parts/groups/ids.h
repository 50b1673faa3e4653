// Reads and writes group ids, which are stored in 8, 16 or 32 bits.
#pragma once

#include <algorithm>

#include "columns/block.h"
#include "columns/tuning.h"
#include "parts/cuts/cut.h"
#include "parts/groups/grouping.h"
#include "runtime/context.h"

namespace unboxed::parts {

// Copies `count` ids from `position`. Whatever they hold, each copy is less than the number of groups.
inline void readIds(const Context& context, const Groups& groups, size_t position, size_t count,
                    uint32_t* out) {
  context.simd->widenIds(groups.ids.slice(position, count), uint32_t(groups.count - 1), out);
}

// Copies the id of each row of `block`. An absent element belongs to a spare group, after all the others.
template <class K>
void readIds(const Context& context, const Groups& groups, const Block<K>& block, uint32_t* out) {
  readIds(context, groups, block.position, block.count, out);
  markAbsent(context, block, uint32_t(groups.count), out);
}

// Replaces each id with its entry in `table`, stored as `idTypeFor(count)`. That type is no wider than the
// old one, so no id is overwritten before it is read.
inline void renumber(const Context& context, const Groups& groups, const uint32_t* table, size_t count) {
  const Span out = {idTypeFor(count), groups.ids.data, groups.ids.size};
  uint32_t ids[kBlock<int32_t>];
  for (size_t position = 0, n; position < out.size; position += n) {
    readIds(context, groups, position, n = std::min(kBlock<int32_t>, out.size - position), ids);
    for (size_t i = 0; i < n; i++) ids[i] = table[ids[i]];
    context.kernels<int32_t>().toOffsets(reinterpret_cast<int32_t*>(ids), n, 0, out.slice(position, n));
  }
}

}  // namespace unboxed::parts
