// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed::parts {

// A block of windows covers at least this many elements. Ranking fewer at a time would cost more in calls
// than it saves in comparisons.
constexpr size_t kLeastRanked = tuned(256, 8);
// Up to this many keys, a position leaves enough of a 32-bit word for their leading bits to sort most of
// them.
constexpr size_t kMostRankedByPrefixes = tuned(4095, 30);
// Once the leading bits of its keys have failed to sort a block, this many more blocks go without trying such
// a sort.
constexpr size_t kPrefixPause = tuned(16, 1);

// A sorting network serves windows and slices up to these multiples of the keys that the instruction set
// sorts in registers, and up to these lengths on any instruction set. Beyond them, ranking or selection wins.
constexpr size_t kWindowNetworkFactor = 4, kLongestWindowNetwork = tuned(256, 12);
constexpr size_t kSliceNetworkFactor = 2, kLongestSliceNetwork = tuned(128, 12);
// Planning a network for windows costs as much as ranking this many times the length of one.
constexpr size_t kWindowsPerPlan = tuned(200, 2);
// Up to this mean size, it is faster to treat each window as a slice than to slide over ranks.
constexpr size_t kLongestSeparateWindow = tuned(28, 3);

// The bracket of a block spans this many standard deviations of a window's quantile on each side of the
// expected one. If a window strays further, all of its block is ranked.
constexpr double kWindowSigmas = tuned(3.5, 0.5);
// From this size, a window's quantile strays little enough for a bracket to pay.
constexpr size_t kWindowBracketFrom = tuned(64, 6);

// From this mean length, counting the buckets of groups beats moving their elements together.
constexpr size_t kGroupBucketsFrom = tuned(256, 12);
// With more buckets fewer values are collected, but their counters must be planned, and should fit the cache.
constexpr size_t kValuesPerBucket = tuned(32, 2), kFewestBuckets = tuned(16, 8),
                 kMostBuckets = tuned(128, 16);
// With fewer buckets than this for each quantile, too much of a group would be collected.
constexpr size_t kBucketsPerQuantile = tuned(4, 2);
// A scale of buckets spans this many standard deviations of a sample's rank on each side of a quantile.
// Beyond it lies one large bucket.
constexpr double kScaleSigmas = 2;
// This many neighbours are sampled together for the scales, for the price of a few cache misses.
constexpr size_t kScaleRun = tuned(16, 4);
// Collecting more than this fraction of the elements, as when most are equal, is slower than sorting them all
// by group.
constexpr double kMostCollectedFraction = 0.5;

}  // namespace unboxed::parts
