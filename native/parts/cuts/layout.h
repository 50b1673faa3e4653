// Finds where the parts of a cut lie, a tile at a time. A tile is a run of parts that are read together.
//
// The tiles depend on the cut and the statistic alone, so no result depends on how they are shared among
// threads. Groups must have become segments by now, and so must any slices that windows stay within. Only the
// offsets of the slices around windows are trusted not to change.
#pragma once

#include <vector>

#include "parts/cuts/cut.h"
#include "parts/cuts/tuning.h"
#include "parts/cuts/values.h"

namespace unboxed::parts {

// The `count` parts from part `first`, which cover the positions from `begin` up to `end`.
struct Tile {
  size_t first, count;
  size_t begin, end;
  // Unless this is 0, the parts are exactly all the windows of this size that the positions hold.
  size_t evenSize = 0;
  // Whether these are the windows of elements that lie in no slice. They are empty, and have no result.
  bool isOutside = false;
};

// Returns how many windows of `size` elements a statistic works on together.
using WindowsAtOnce = uint64_t (*)(size_t size);

inline uint64_t windowsInBlock(size_t size) { return uint64_t{kWindowsPerBlock} * std::max<size_t>(size, 1); }

// Returns the tiles of a column of `size` elements, in order.
std::vector<Tile> tilesOf(const Cut& cut, size_t size, WindowsAtOnce windowsAtOnce);

// Writes the parts of `tile`, whose positions count from its beginning. They stay inside it whatever the cut
// holds by now.
void listParts(const Cut& cut, const Tile& tile, Part* out);

// Returns how many values a part needs to have a result.
size_t minCountOf(const Cut& cut);

}  // namespace unboxed::parts
