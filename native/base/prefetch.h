// Prefetches memory that a loop will soon stream through.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/architecture.h"

namespace unboxed {

constexpr size_t kCacheLine = 64;
// This distance is far enough to hide the latency of memory, and near enough to stay in the first-level
// cache.
constexpr ptrdiff_t kPrefetchBytes = 8192;

// A loop that only reads is fastest with the first-level cache. One that has buffers of its own there, or
// much to compute, is faster with the second, which can also wait for more lines at once.
enum class Cache { kFirst, kSecond };

// Prefetches `kBytes` at `distance` bytes from `data`. A prefetch cannot fault, so any address will do. The
// function is static so that each instruction set gets its own copy.
template <size_t kBytes, Cache kInto = Cache::kFirst>
static UNBOXED_INLINE void prefetch(const void* data, ptrdiff_t distance = kPrefetchBytes) {
  const uintptr_t address = reinterpret_cast<uintptr_t>(data) + uintptr_t(distance);
  for (size_t i = 0; i < kBytes; i += kCacheLine) {
    const char* line = reinterpret_cast<const char*>(address + i);
    kInto == Cache::kFirst ? UNBOXED_PREFETCH(line) : UNBOXED_PREFETCH_SECOND(line);
  }
}

}  // namespace unboxed
