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

// Returns the weights of the elements of `block`, with 0 for each that is absent. `room` may be `weights`.
template <class K>
const double* presentWeights(const Context& context, const Block<K>& block, const double* weights,
                             double* room) {
  if (block.present == nullptr) return weights;
  context.kernels<int64_t>().fillAbsent(reinterpret_cast<const int64_t*>(weights), block.count, block.present,
                                        0, reinterpret_cast<int64_t*>(room));
  return room;
}

}  // namespace unboxed
