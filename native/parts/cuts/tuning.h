// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed::parts {

// A tile of slices holds about this many elements. More fill more lanes of a sorting network, but they should
// fit the second-level cache.
constexpr size_t kSliceTile = tuned(1 << 15, 200);
// A tile holds about this many windows, or more if they are long. Changing it changes the last bits of a sum
// or a variance.
constexpr size_t kWindowTile = tuned(1 << 13, 40);
// The windows within a slice of this length get tiles of their own, in which those of one size need not be
// listed. Shorter slices share a tile, which spreads the cost of starting one.
constexpr size_t kLongSlice = tuned(1024, 24);
// A block of windows that are ranked together has this many for each element of one window. With more, fewer
// elements are read twice, but each is ranked among more.
constexpr size_t kWindowsPerBlock = 3;

}  // namespace unboxed::parts
