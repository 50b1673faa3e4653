// The resources of one call into the core, which every algorithm passes down.
#pragma once

#include <atomic>
#include <cstddef>

#include "kernels/kernels.h"

namespace unboxed {

// The instruction set and the number of threads that a call may use, and the flag that cancels it.
struct Context {
  const InstructionSet* simd;
  size_t threads = 1;
  // Once this flag is set, the call may return early with any result.
  const std::atomic<bool>* cancelled = nullptr;

  template <class K>
  const Kernels<K>& kernels() const {
    if constexpr (sizeof(K) == 4) {
      return simd->kernels32;
    } else {
      return simd->kernels64;
    }
  }

  Context withThreads(size_t count) const { return {simd, count, cancelled}; }

  bool isCancelled() const { return cancelled != nullptr && cancelled->load(std::memory_order_relaxed); }
};

}  // namespace unboxed
