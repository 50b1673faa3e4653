// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

namespace unboxed {

// Every threshold has two values. The fuzzer builds with UNBOXED_TINY and gets the second, so that inputs of
// a few hundred keys reach every path.
template <class T>
constexpr T tuned([[maybe_unused]] T normal, [[maybe_unused]] T tiny) {
#ifdef UNBOXED_TINY
  return tiny;
#else
  return normal;
#endif
}

// Scratch memory between these sizes is kept for the next call. The allocator keeps smaller blocks itself.
constexpr size_t kLeastSpareBytes = 64 << 10, kMostSpareBytes = 4 << 20;

}  // namespace unboxed
