// Placing values in the bins of a histogram.
#pragma once

#include "base/numbers.h"
#include "kernels/lanes.h"

namespace unboxed {
namespace {

// Arithmetic finds the nearest edge, and comparing with that decides. A plain loop, which the compiler
// vectorises for each instruction set.
void countEdgesPassed(const double* values, size_t n, Grid grid, int64_t* __restrict passed) {
  // Adding this rounds a place to a whole number, which is then in the low bits.
  constexpr double kNoFraction = 0x1p52;
  for (size_t i = 0; i < n; i++) {
    const double x = values[i], nearest = placeOf(grid, x) + kNoFraction;
    const uint64_t count = bitCast<uint64_t>(nearest) + (x >= edgeOf(grid, nearest - kNoFraction));
    const uint64_t isInside = uint64_t{x >= grid.low} & uint64_t{x <= grid.high};
    passed[i] = int64_t(count & grid.mask & (0 - isInside));
  }
}

// Takes fewer than 2^31 keys, since it counts in lanes.
template <class S>
size_t countAbove(const KeyOf<S>* keys, size_t n, KeyOf<S> last) {
  constexpr size_t kWays = 4;
  const VecOf<S> limit = S::broadcast(last), zero = S::broadcast(0);
  VecOf<S> ways[kWays] = {zero, zero, zero, zero};
  size_t i = 0;
  for (; i + kWays * S::kLanes <= n; i += kWays * S::kLanes) {
    for (size_t way = 0; way < kWays; way++)
      ways[way] = S::tally(ways[way], S::less(limit, S::load(keys + i + way * S::kLanes)));
  }
  size_t count = sumOfLanes<S>(S::add(S::add(ways[0], ways[1]), S::add(ways[2], ways[3])));
  for (; i < n; i++) count += keys[i] > last;
  return count;
}

}  // namespace
}  // namespace unboxed
