// Turns integers into places in a table, by a plain loop that the compiler vectorises.
#pragma once

#include "kernels/lanes.h"

namespace unboxed {
namespace {

template <class K>
void toSlots(const K* data, size_t n, K base, uint32_t last, uint32_t* out) {
  for (size_t i = 0; i < n; i++) {
    const uint32_t slot = uint32_t(data[i]) - uint32_t(base);
    out[i] = slot < last ? slot : last;
  }
}

}  // namespace
}  // namespace unboxed
