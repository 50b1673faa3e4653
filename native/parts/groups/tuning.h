// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed::parts {

// A thread needs this many elements to be worth starting.
constexpr size_t kElementsPerThread = tuned(1 << 17, 64);

// A loop that visits a random place for each row prefetches it this many rows ahead, which is enough for the
// cache misses to overlap.
constexpr size_t kPlacesAhead = 32;
// The loop that gathers the weights of groups does less for each row, so it must prefetch further ahead.
constexpr size_t kGatheredAhead = 64;

// Integers are their own group ids if their range is at most this many times their number.
constexpr size_t kTableFactor = 2;
// The width of the ids is guessed from this many group keys. A wrong guess costs up to one more read of them.
constexpr size_t kSampledGroupKeys = tuned(256, 8);
// Hashing may pass over this many occupied slots for each row, before the rows are sorted instead. Ordinary
// input needs less than one.
constexpr size_t kProbeBudget = tuned(4, 1);
// A key away from its home costs a mispredicted branch, so a hash table stays sparse while it fits the cache.
// It stays so beyond that, up to a limit, if it has enough rows to pay for clearing each slot.
constexpr size_t kCachedSlots = tuned(1 << 13, 16), kMostSparseSlots = 1 << 17, kRowsPerSparseSlot = 16;
// With more groups than this, a hash table misses the cache so often that sorting wins.
constexpr size_t kMostHashedKeys = tuned(1 << 18, 40);

}  // namespace unboxed::parts
