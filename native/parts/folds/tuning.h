// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed::parts {

// Up to here, a slice is summed a value at a time; a kernel would take longer to start and finish.
constexpr size_t kLongestFolded = tuned(96, 10);
// Up to here, the first k of a slice are found by insertion.
constexpr size_t kLongestInserted = tuned(48, 6);

}  // namespace unboxed::parts
