// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed {

// At 3.3, one bracket in a thousand misses; at 5, one in a million.
constexpr Sigmas kStreamSigmas = tuned<Sigmas>({3.3, 5}, {0.3, 0.6});
// Such a search takes this much memory, however little it is given.
constexpr size_t kLeastStreamBudget = tuned(16 << 10, 512);

}  // namespace unboxed
