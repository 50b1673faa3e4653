#pragma once

#include "parts/cuts/cut.h"
#include "runtime/context.h"

namespace unboxed::parts {

// Copies `count` ids from `position`. Whatever they hold, each copy is less than the number of groups.
inline void readIds(const Context& context, const Groups& groups, size_t position, size_t count,
                    uint32_t* out) {
  const Span ids = groups.ids.slice(position, count);
  const bool isNarrow = widthOf(ids.type) < 4;
  int32_t* const wide = isNarrow ? reinterpret_cast<int32_t*>(out) : ids.as<int32_t>();
  if (isNarrow) context.simd->widen(ids.type, ids.data, count, wide);
  context.kernels<int32_t>().toSlots(wide, count, 0, uint32_t(groups.count - 1), out);
}

}  // namespace unboxed::parts
