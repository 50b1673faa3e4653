// Equal bins. The functions are static so that each instruction set gets its own copy.
#pragma once

#include <cstdint>

namespace unboxed {

struct Grid {
  double low, high;
  // The width of a bin, and the number of bins to a unit.
  double step, density;
  // Ones enough for the number of edges. No count of edges exceeds it, whatever another thread writes.
  uint64_t mask;
};

// As numpy and lib/ compute it. The last edge may come out a little off `high`.
static inline double edgeOf(const Grid& grid, double index) { return index * grid.step + grid.low; }

// About the inverse of that. It never falls as `x` rises.
static inline double placeOf(const Grid& grid, double x) { return (x - grid.low) * grid.density; }

}  // namespace unboxed
