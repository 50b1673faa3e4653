// Where the parts of a cut lie, a tile at a time.
//
// The tiles depend on the cut and the statistic alone, so no result depends on how they are shared among
// threads.
#pragma once

#include <vector>

#include "parts/cuts/cut.h"
#include "parts/cuts/tuning.h"
#include "parts/cuts/values.h"

namespace unboxed::parts {

// Some successive parts, and the positions that they cover.
struct Tile {
  size_t first, count;
  size_t begin, end;
  // Unless it is 0, the parts are just all the windows of this size.
  size_t evenSize = 0;
};

// The windows of `size` elements that a statistic works on together.
using WindowsAtOnce = uint64_t (*)(size_t size);

inline uint64_t windowsInBlock(size_t size) { return uint64_t{kWindowsPerBlock} * std::max<size_t>(size, 1); }

// For any cut but `Groups`, of a column of `size` elements.
std::vector<Tile> tilesOf(const Cut& cut, size_t size, WindowsAtOnce windowsAtOnce);

// Writes the parts of `tile`, whose positions count from its beginning. They stay inside it whatever the cut
// holds by now.
void listParts(const Cut& cut, const Tile& tile, Part* out);

// The values that a part needs to have a result.
size_t minCountOf(const Cut& cut);

}  // namespace unboxed::parts
