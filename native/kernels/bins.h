// These kernels place values in the bins of a histogram. kernels.h gives the contract of each.
#pragma once

#include "base/numbers.h"
#include "kernels/lanes.h"

namespace unboxed {
namespace {

// Arithmetic finds the edge nearest to each value, and an exact comparison with that edge decides between the
// bins on either side. The compiler vectorises this loop for each instruction set.
template <bool kIsFloat32>
void countEdgesPassedIn(const double* values, size_t n, Grid grid, int64_t* __restrict passed) {
  // Adding 2^52 rounds a double to a whole number, and leaves that number in its low bits.
  constexpr double kRounder = 0x1p52;
  for (size_t i = 0; i < n; i++) {
    const double x = values[i], nearest = fractionalIndexOf(grid, x) + kRounder;
    const uint64_t count = bitCast<uint64_t>(nearest) + (x >= edgeAt<kIsFloat32>(grid, nearest - kRounder));
    const uint64_t isInside = uint64_t{x >= grid.low} & uint64_t{x <= grid.high};
    passed[i] = int64_t(count & grid.indexMask & (0 - isInside));
  }
}

void countEdgesPassed(const double* values, size_t n, Grid grid, int64_t* passed) {
  (grid.hasFloat32Edges ? countEdgesPassedIn<true> : countEdgesPassedIn<false>)(values, n, grid, passed);
}

// `n` must be less than 2^31, since the counts are kept in SIMD lanes.
template <class S>
size_t countAbove(const KeyOf<S>* keys, size_t n, KeyOf<S> last) {
  constexpr size_t kAccumulators = 4;
  const VecOf<S> limit = S::broadcast(last), zero = S::broadcast(0);
  VecOf<S> counts[kAccumulators] = {zero, zero, zero, zero};
  size_t i = 0;
  for (; i + kAccumulators * S::kLanes <= n; i += kAccumulators * S::kLanes) {
    for (size_t j = 0; j < kAccumulators; j++)
      counts[j] = S::tally(counts[j], S::less(limit, S::load(keys + i + j * S::kLanes)));
  }
  size_t count = sumOfLanes<S>(S::add(S::add(counts[0], counts[1]), S::add(counts[2], counts[3])));
  for (; i < n; i++) count += keys[i] > last;
  return count;
}

}  // namespace
}  // namespace unboxed
