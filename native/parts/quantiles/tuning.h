// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed::parts {

// Ranking fewer elements than this at a time would cost more in calls than it saves in comparisons.
constexpr size_t kLeastRanked = tuned(256, 8);

// The longest window and the longest slice that a network serves, as multiples of the keys in the instruction
// set's largest network, and at most.
constexpr size_t kWindowNetworkFactor = 4, kLongestWindowNetwork = tuned(256, 12);
constexpr size_t kSliceNetworkFactor = 2, kLongestSliceNetwork = tuned(128, 12);
// Planning a network for windows costs as much as ranking this many times the length of one.
constexpr size_t kWindowsPerPlan = tuned(200, 2);

// Standard deviations of a window's quantile that are ranked on each side of the expected one. A window that
// strays further has all of its block ranked.
constexpr double kWindowSigmas = tuned(3.5, 0.5);
// From here a window's quantile strays little enough for that to pay.
constexpr size_t kWindowBracketFrom = tuned(64, 6);

// From this mean length, counting the buckets of groups beats moving their elements together.
constexpr size_t kGroupBucketsFrom = tuned(256, 12);
// More buckets collect fewer values, but their counters must be planned, and should fit the cache.
constexpr size_t kValuesPerBucket = tuned(32, 2), kFewestBuckets = tuned(16, 6),
                 kMostBuckets = tuned(128, 12);
// With fewer for each quantile, too much of a group would be collected.
constexpr size_t kBucketsPerQuantile = tuned(4, 2);
// Standard deviations of a sample's rank that a scale spans on each side. Beyond it lies one large bucket.
constexpr double kScaleSigmas = 2;
// Neighbours sampled together for the scales.
constexpr size_t kScaleRun = tuned(16, 4);

}  // namespace unboxed::parts
