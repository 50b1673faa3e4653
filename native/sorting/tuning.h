// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed {

constexpr size_t kSortedKeysPerThread = tuned(1 << 16, 128);
// The pieces that each thread's share of a sort is cut into. More even out the ends better, but each level of
// cutting reads memory that a single piece would have had in cache.
constexpr size_t kPiecesPerThread = 8;

// Selection sorts an input of up to this many bytes outright, if a network holds it. Once it has a sample,
// partitions are cheaper, and it goes on to half of that.
constexpr size_t kSortedToSelectBytes = tuned(1024, 256);
// Standard deviations of room that it leaves between a pivot and the rank, per fourth root of the sample: a
// large one makes room cheap. With less, more partitions leave the rank on their longer side.
constexpr double kPivotCaution = 0.44;
// Keys that selection may partition, per key of its input, before it stops trusting samples. It needs 1.5.
constexpr double kSelectionBudget = tuned(4.0, 1.4);
// Levels that a sort may descend, per level of a perfect one, before it stops trusting samples.
constexpr double kSortDepthBudget = tuned(2.0, 0.4);
// From here a pivot is worth a larger sample than one kernel call draws.
constexpr size_t kCarefulPivotFrom = tuned(1 << 14, 400);
// How far a split may fall from where even keys would put it, as a share of them, for them to count as even.
constexpr double kEvenTolerance = 0.08;
// Standard deviations of room that an interpolated pivot leaves in a network. A part that overflows one
// needs another partition.
constexpr double kNetworkSigmas = 1.5;
// Shrinking fewer keys than this costs more than it saves.
constexpr size_t kShrinkFrom = tuned(256, 32);
// So few 64-bit keys would be sorted before pivots had bounded them, so their bounds are measured.
constexpr size_t kMeasuredUpTo = tuned(1 << 14, 600);
// A power of two. Twice as many save a level of 64-bit partitions, but tie four times as often, and need
// twice the stack.
constexpr size_t kMostAbridged = tuned(4096, 512);
// Ties that need more moves than one for this many keys cost more than abridging saves.
constexpr size_t kKeysPerAbridgedMove = 4;
// A range that the second-level cache holds.
constexpr size_t kCachedBytes = tuned(1 << 19, 2048);

}  // namespace unboxed
