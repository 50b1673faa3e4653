// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed::parts {

// The elements of the slices that are read together. More fill more rows of a network; they should fit the
// second-level cache.
constexpr size_t kSliceTile = tuned(1 << 15, 200);
// The fewest windows that are read together. It also fixes the last bits of a sum or a variance.
constexpr size_t kWindowTile = tuned(1 << 13, 40);
// Windows that are ranked together, in lengths of one. With more, fewer elements are read twice, but
// each is ranked among more.
constexpr size_t kWindowsPerBlock = 3;

}  // namespace unboxed::parts
