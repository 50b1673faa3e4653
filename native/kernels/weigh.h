// Sums of weights, as a plain loop that the compiler vectorises for each instruction set.
#pragma once

#include "base/two_sum.h"
#include "kernels/lanes.h"

namespace unboxed {
namespace {

// As `addCompensated`, in three fewer additions, since neither operand is negative (Dekker 1971).
UNBOXED_INLINE void addWeight(double& sum, double& error, double weight) {
  const double larger = sum > weight ? sum : weight, smaller = sum < weight ? sum : weight;
  sum += weight;
  error += smaller - (sum - larger);
}

// The number of lanes is fixed, so that every instruction set adds in the same order.
template <class K>
FloatSum weigh(const K* data, const double* weights, size_t n, const Order<K>& order, K last) {
  constexpr size_t kLanes = 16;
  const K magnitude = order.magnitude, flip = order.flip, bias = order.bias;
  const auto weightAt = [=](size_t i) {
    const K key = keyOf(data[i], magnitude, flip, bias);
    // The weight is masked as an integer, since compilers make a branch of a choice between doubles.
    uint64_t bits;
    std::memcpy(&bits, weights + i, sizeof bits);
    bits &= uint64_t(-int64_t{key <= last});
    double weight;
    std::memcpy(&weight, &bits, sizeof weight);
    return weight;
  };
  double sums[kLanes] = {}, errors[kLanes] = {};
  size_t i = 0;
  for (; i + kLanes <= n; i += kLanes) {
    for (size_t lane = 0; lane < kLanes; lane++) addWeight(sums[lane], errors[lane], weightAt(i + lane));
  }

  FloatSum total = {0, 0};
  for (; i < n; i++) addCompensated(total.sum, total.error, weightAt(i));
  for (size_t lane = 0; lane < kLanes; lane++) {
    addCompensated(total.sum, total.error, sums[lane]);
    total.error += errors[lane];
  }
  return total;
}

}  // namespace
}  // namespace unboxed
