// Tables that stand in for instructions which take a bit for each lane.
#pragma once

namespace unboxed {
namespace {

// Row `bits` puts the lanes whose bit is set first and the others after them, each group in its old order.
// A lane is `kUnits` of the units that the shuffle moves.
template <class Index, unsigned kLanes, unsigned kUnits>
struct LaneTable {
  alignas(64) Index rows[1 << kLanes][kLanes * kUnits] = {};

  constexpr LaneTable() {
    for (unsigned bits = 0; bits < 1 << kLanes; bits++) {
      unsigned next = 0;
      for (unsigned group = 0; group < 2; group++) {
        for (unsigned lane = 0; lane < kLanes; lane++) {
          if ((bits >> lane & 1) == group) continue;
          for (unsigned unit = 0; unit < kUnits; unit++) rows[bits][next++] = Index(lane * kUnits + unit);
        }
      }
    }
  }
};

// Row `bits` has all ones in the lanes whose bit is set.
template <class Lane, unsigned kLanes>
struct MaskTable {
  alignas(64) Lane rows[1 << kLanes][kLanes] = {};

  constexpr MaskTable() {
    for (unsigned bits = 0; bits < 1 << kLanes; bits++) {
      for (unsigned lane = 0; lane < kLanes; lane++) rows[bits][lane] = -Lane(bits >> lane & 1);
    }
  }
};

}  // namespace
}  // namespace unboxed
