// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed::parts {

// A slice of up to this many values is folded a value at a time. A kernel would take longer to start and
// finish.
constexpr size_t kLongestFolded = tuned(96, 10);
// The first k of a slice of up to this many values are found by insertion, which needs no setting up.
constexpr size_t kLongestInserted = tuned(48, 6);
// Insertion moves few entries for a k of up to `kSmallK`, and then wins on slices of up to this length too.
constexpr size_t kSmallK = tuned(8, 2), kLongestInsertedForSmallK = tuned(128, 12);

// Groups are folded in ranges of rows, which threads share out. Each range fills and joins a table of states,
// so it needs this many rows in all, and this many for each state, to be worth that. All three numbers fix
// the last bits of a sum or a variance.
constexpr size_t kLeastGroupRange = tuned(1 << 17, 32), kRowsPerState = tuned(32, 2), kMostGroupRanges = 32;
// In a table of more bytes than this, which outgrows the second-level cache, the state of each row's group is
// prefetched this many rows ahead. In a smaller one the prefetch would only add work.
constexpr size_t kLargestCachedTable = tuned(1 << 18, 256), kStatesAhead = 24;
// A table keeps the top k of each group for k up to this. On sorted input every value moves all k entries.
constexpr size_t kMostKeptPerGroup = tuned(16, 4);

}  // namespace unboxed::parts
