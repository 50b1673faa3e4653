// Reads elements of any type as doubles.
#pragma once

#include "columns/block.h"
#include "columns/tuning.h"

namespace unboxed {

// Returns from 1 to `kBlock<int32_t>` elements, each as the nearest double. Doubles are returned in place,
// and any other type is converted into `room`.
inline const double* readDoubles(const Context& context, Span elements, double* room) {
  const Type type = elements.type;
  const size_t n = elements.size;
  if (type == Type::kFloat64) return elements.as<double>();
  if (widthOf(type) == 8) {
    context.kernels<int64_t>().toDoubles(elements.as<int64_t>(), n, type, room);
  } else {
    int32_t widened[kBlock<int32_t>];
    context.kernels<int32_t>().toDoubles(readElements(context, elements, 0, n, widened), n, type, room);
  }
  return room;
}

}  // namespace unboxed
