// A grid describes the equal bins of a histogram by arithmetic, so that no list of edges need be searched.
// The functions are static so that each instruction set gets its own copy.
#pragma once

#include <cstdint>

namespace unboxed {

struct Grid {
  // These are the first and the last edge.
  double low, high;
  double binWidth, binsPerUnit;
  // This mask of low bits is at least the number of edges. Kernels apply it to each index that they compute,
  // which keeps the index inside the table of counters whatever another thread writes to the input.
  uint64_t indexMask;
  // The edges for Float32 elements are rounded to Float32.
  bool hasFloat32Edges;
};

// Returns an edge as numpy and lib/statistics/edges.ts compute it. The last may differ slightly from `high`.
template <bool kIsFloat32>
static inline double edgeAt(const Grid& grid, double index) {
  const double edge = index * grid.binWidth + grid.low;
  return kIsFloat32 ? double(float(edge)) : edge;
}

// Returns how many bins `x` lies above the first edge, which inverts `edgeAt` up to rounding. The result
// never falls as `x` rises.
static inline double fractionalIndexOf(const Grid& grid, double x) {
  return (x - grid.low) * grid.binsPerUnit;
}

}  // namespace unboxed
