// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"
#include "search/tuning.h"

namespace unboxed {

// The standard deviations that a bracket spans on each side. At 3.3, one bracket in a thousand misses; at 5,
// one in a million.
constexpr Sigmas kStreamSigmas = tuned<Sigmas>({3.3, 5}, {0.3, 0.6});
// A search takes this much memory, however little it is given.
constexpr size_t kLeastStreamBudget = tuned(16 << 10, 512);
// No search takes more memory than this, and no request can ask for more.
constexpr size_t kMostSearchBytes = tuned(1 << 30, 1 << 20);

// An unkeyed search draws this many samples per n^(2/3) keys, since another pass costs far more than any
// sample.
constexpr double kStreamSampleFactor = tuned(1.5, 1.0);
// An unkeyed search samples at least this fraction of the data, divided by the square root of the keys that
// fit in memory. The sample then fills memory just where the brackets would: 64 MiB finds five quantiles of
// 1e9 doubles in two passes.
constexpr double kStreamSampleRate = tuned(24.0, 1.0);
// Data up to this length is kept whole, and so needs only one pass.
constexpr double kLeastStreamSample = tuned(1 << 16, 16);

// A keyed search draws this many samples per n^(2/3) keys of a group. For three quantiles, that makes the
// sample and the keys inside the brackets least in sum.
constexpr double kGroupSampleFactor = tuned(2.5, 1.0);
// If memory allows, a group is kept whole up to this length in all, and up to the next one on each shard.
// More would settle more groups in the first pass, and lengthen the replies for all the others.
constexpr double kWholeGroup = tuned(4096, 8);
constexpr double kWholeGroupOnShard = tuned(256, 2);
// The sample of a group is never thinned below the first of these sizes, and never grows past the second,
// which keeps the time to move it near a millisecond.
constexpr size_t kLeastGroupSample = tuned(4, 1), kMostGroupSample = tuned(1 << 19, 64);

// The bytes that each group takes throughout a search, apart from its group key and its quantiles: a node of
// the table, its counts, and a reservoir of the least size.
constexpr size_t kBytesPerGroup = tuned(256, 8);
// While it is being searched, a group takes the first of these for its state, the second for each quantile,
// and the third for each bracket, apart from what the brackets keep.
constexpr size_t kBytesPerSearch = tuned(512, 32), kBytesPerQuantile = tuned(96, 8);
constexpr size_t kBytesPerGroupBracket = tuned(256, 16);

// Slices of a chunk wait to be read together until its groups have this many values on average. Longer runs
// gain little, and leave the cache.
constexpr size_t kWantedRun = tuned(256, 8);
// Up to `kMostBacklogSlices` slices may wait to be read, within the search's memory divided by
// `kBacklogDivisor`.
constexpr size_t kMostBacklogSlices = 8, kBacklogDivisor = 8;
// A run is scanned by plain comparisons up to this many values times brackets. Setting up a scanner takes
// longer.
constexpr size_t kMostPlainComparisons = tuned(256, 8);

// One step on the event loop does work worth about this many keys, which takes under a millisecond.
constexpr size_t kWorkPerStep = tuned(1 << 18, 64);
// Turning to another group is worth this many keys for each of its brackets.
constexpr size_t kWorkPerVisit = tuned(128, 8);

}  // namespace unboxed
