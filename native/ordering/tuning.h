// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed {

// Top-k skips chunks of at least this many keys; shorter ones cost more to summarise than to sieve.
constexpr size_t kShortestChunk = tuned(64, 2);
// Summarising one more chunk costs as much as reading this many bytes again.
constexpr size_t kBytesPerChunk = tuned(160, 1);
// It must pass over this many for each that it reads again; with fewer, a search for the k-th key wins.
constexpr size_t kChunksPerChosen = tuned(2, 1);

// Rows that a sort with carried columns orders through a permutation, unless a 64th of the input is more.
constexpr size_t kRowsPerPiece = tuned(1 << 15, 24);

}  // namespace unboxed
