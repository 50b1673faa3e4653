// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed {

// Keys that a read-only pass handles at a time. Longer blocks spread the cost of a kernel call; a few of them
// must fit the first-level cache.
template <class K>
constexpr size_t kBlock = tuned<size_t>(8192 / sizeof(K), 32);
// Neighbours sampled together, for the price of one cache miss.
constexpr size_t kSampleRun = 4;

}  // namespace unboxed
