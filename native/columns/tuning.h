// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed {

// A read-only pass handles this many keys at a time. Longer blocks spread the cost of a kernel call; a few of
// them must fit the first-level cache.
template <class K>
constexpr size_t kBlock = tuned<size_t>(8192 / sizeof(K), 32);
// A pass that runs one kernel over keys where they lie may take this many at a time, since it reads them
// once.
template <class K>
constexpr size_t kLongBlock = 4 * kBlock<K>;
// A sample takes runs of this many neighbours, since a run costs only one cache miss.
constexpr size_t kSampleRun = 4;

}  // namespace unboxed
