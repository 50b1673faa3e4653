// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed {

// A thread is worth starting if it has this many keys to sort.
constexpr size_t kSortedKeysPerThread = tuned(1 << 16, 128);
// Each thread's share of a sort is cut into this many pieces. With more, the threads finish closer together,
// but each level of cutting reads memory that a single piece would have had in the cache.
constexpr size_t kPiecesPerThread = 8;

// A selection sorts an input of up to this many bytes outright, if a network holds it. Once it has drawn a
// sample, partitions are cheaper, so it partitions down to half of this size.
constexpr size_t kSortedToSelectBytes = tuned(1024, 256);
// A selection leaves this many standard deviations between a pivot and the rank, times the fourth root of the
// size of the sample, since a large sample makes the margin cheap. With less, more partitions leave the rank
// on their longer side.
constexpr double kPivotCaution = 0.44;
// A selection may partition this many keys for each key of its input before it turns to the median of
// medians. Random input needs 1.5.
constexpr double kSelectionBudget = tuned(4.0, 1.4);
// A sort may descend this many levels for each level of a perfect one before it turns to exact medians.
constexpr double kSortDepthBudget = tuned(2.0, 0.4);
// From this many keys, a pivot is worth a larger sample than `guessMedian` draws.
constexpr size_t kCarefulPivotFrom = tuned(1 << 14, 400);
// Keys count as uniform if a split falls within this fraction of them from where uniform keys would put it.
constexpr double kUniformTolerance = 0.08;
// An interpolated pivot leaves this many standard deviations of room in each sorting network. A range that
// overflows a network needs another partition.
constexpr double kNetworkSigmas = 1.5;
// With fewer keys than this, converting them to 32-bit offsets costs more than it saves.
constexpr size_t kOffsetSortFrom = tuned(256, 32);
// Up to this many 64-bit keys would be sorted before pivots had bounded them, so a pass finds their bounds.
constexpr size_t kExactBoundsUpTo = tuned(1 << 14, 600);
// The most keys that are sorted by their prefixes, a power of two. Twice as many would save a level of 64-bit
// partitions, but tie four times as often and need twice the stack.
constexpr size_t kMostPrefixSorted = tuned(4096, 512);
// Sorting by prefixes gives up if its insertion sort needs more than one move for this many keys.
constexpr size_t kKeysPerInsertionMove = 4;
// The second-level cache holds a range of this many bytes.
constexpr size_t kCachedBytes = tuned(1 << 19, 2048);

// Integers index a table of frequencies directly if they outnumber the values that they span by this much.
// Counting would win on a wider span too, but take more memory than a sort.
constexpr size_t kElementsPerSlot = 3;
// From this many elements, a sample to decide whether to hash them costs little beside a sort.
constexpr size_t kHashedFrom = tuned(256, 32);
// Elements are hashed if a sample of them has this many repeats, which is half of what the most values would
// give.
constexpr size_t kLeastRepeats = tuned(4, 1);
// A hash table takes up to one value for this many elements, since each new value is a mispredicted branch;
// and up to this many, so that it stays near the first-level cache.
constexpr size_t kElementsPerHashedValue = 4, kCachedHashedValues = tuned(4096, 32);
// A long input may go beyond that, to one value for this many elements, which wastes little if they prove too
// many after all. The table must still fit the second-level cache.
constexpr size_t kElementsPerFurtherValue = tuned(64, 8), kMostHashedValues = tuned(1 << 15, 48);
// With fewer buckets, more values miss their first, and each of their elements is a mispredicted branch.
constexpr size_t kBucketsPerValue = tuned(8, 2);
// From this many elements, an argsort tries a counting sort.
constexpr size_t kCountingArgsortFrom = tuned(2048, 40);
// A counting sort writes to one place for each slot at once. With more slots, those leave the cache.
constexpr size_t kMostCountingSortSlots = tuned(1 << 15, 24);

}  // namespace unboxed
