// A loop for bodies that store to an address which they compute from an index, such as `counts[index]++`.
#pragma once

#include <cstddef>

#include "base/architecture.h"

namespace unboxed {

// Calls `f(i, indices[i])` for each i in order. Several indices are loaded before any is used. Where the
// system disables speculative store bypass, as many clouds do, each load would otherwise wait for the address
// of the store before it, and that for the load before that.
template <class Index, class F>
UNBOXED_INLINE void forEachIndex(const Index* indices, size_t n, F f) {
  constexpr size_t kAtOnce = 8;
  size_t i = 0;
  for (; i + kAtOnce <= n; i += kAtOnce) {
    size_t own[kAtOnce];
    for (size_t j = 0; j < kAtOnce; j++) own[j] = size_t(indices[i + j]);
    for (size_t j = 0; j < kAtOnce; j++) f(i + j, own[j]);
  }
  for (; i < n; i++) f(i, size_t(indices[i]));
}

}  // namespace unboxed
