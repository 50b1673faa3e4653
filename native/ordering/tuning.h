// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed {

// Top-k skips runs of at least this many keys; shorter ones cost more to summarise than to sieve.
constexpr size_t kShortestRun = tuned(64, 2);
// Summarising one more run costs as much as reading this many bytes again.
constexpr size_t kBytesPerRun = tuned(160, 1);
// Top-k must skip this many runs for each that it reads again. With fewer, a search for the k-th key wins.
constexpr size_t kRunsPerChosen = tuned(2, 1);

// A sort with carried columns orders this many rows at a time through a permutation, or a 64th of the input
// if that is more.
constexpr size_t kRowsPerPiece = tuned(1 << 15, 24);

}  // namespace unboxed
