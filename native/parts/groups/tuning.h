// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed::parts {

// A thread needs this many elements to be worth starting.
constexpr size_t kElementsPerThread = tuned(1 << 17, 64);

// Keys are grouped through a table if their range is at most this many times their number.
constexpr size_t kTableFactor = 2;
// Slots that hashing may pass over, per key, before the keys are sorted instead. It needs less than one.
constexpr size_t kProbeBudget = tuned(4, 1);
// With more distinct keys than this, a hash table misses the cache so often that sorting wins.
constexpr size_t kMostHashedKeys = tuned(1 << 18, 40);

}  // namespace unboxed::parts
