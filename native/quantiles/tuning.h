// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed {

// A selection by weight may descend this many levels before it sorts. A billion random keys need about 40.
constexpr int kWeightedDepthBudget = tuned(64, 4);
// Up to this many weights are added without a kernel, which would take longer to start and finish.
constexpr size_t kMostWeighedInline = tuned(32, 4);
// With this many ranks to find, a sort is no slower than selecting each.
constexpr size_t kSortFromRanks = tuned(256, 36);

}  // namespace unboxed
