// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed {

// Searches that advance together, so that their cache misses overlap. More would not fit the registers.
constexpr size_t kSearchesAtOnce = tuned(16, 3);
// Up to this many edges, comparing each key with every edge of a histogram beats a search.
template <class K>
constexpr size_t kMostComparedEdges = tuned<size_t>(512 / sizeof(K), 4);
// Four tables of this many counters leave most of the first-level cache to the elements.
constexpr size_t kMostInterleavedBins = tuned(512, 8);
// Elements that a thread must count into each of its own bins, on average, to be worth those bins.
constexpr size_t kElementsPerBin = tuned(16, 1);

// Ranks are counted if the elements outnumber the values that they span by this much. Counting would win on
// more values too, but take more memory than the sort.
constexpr size_t kElementsPerCountedValue = 3;

// A sum or variance is found in ranges of this many elements, which threads share out. Longer ranges leave
// fewer states to join, but share out less evenly. The length fixes the last bits of a result.
constexpr size_t kFoldedRange = tuned(1 << 15, 128);

}  // namespace unboxed
