// Sums of weights.
#pragma once

#include "kernels/sums.h"

namespace unboxed {
namespace {

// Of the loops over a block, this has the most to compute, so it is the one that prefetches the next
// elements.
template <class K>
FloatSum weigh(const K* data, const double* weights, size_t n, const Order<K>& order, K last) {
  const K magnitude = order.magnitude, flip = order.flip, bias = order.bias;
  return sumEach(data, n, [=](size_t i) {
    // The weight is masked as an integer, since compilers make a branch of a choice between doubles.
    const int64_t mask = -int64_t{keyOf(data[i], magnitude, flip, bias) <= last};
    return bitCast<double>(bitCast<int64_t>(weights[i]) & mask);
  });
}

// Compilers do not vectorise `sumEach` over weights that lie apart, so this loop names its registers.
template <class S, class K>
FloatSum weighItems(const Weighted<K>* items, size_t n) {
  // Every 64-bit CPU has registers of two doubles.
  using T = RegisterOf<double, (sizeof(VecOf<S>) > 16 ? sizeof(VecOf<S>) / sizeof(double) : 2)>;
  constexpr size_t kLanes = sizeof(T) / sizeof(double);
  T sums[kSumLanes / kLanes] = {}, errors[kSumLanes / kLanes] = {};
  size_t i = 0;
  for (; i + kSumLanes <= n; i += kSumLanes) {
    double row[kSumLanes];
    for (size_t lane = 0; lane < kSumLanes; lane++) row[lane] = items[i + lane].weight;
    for (size_t j = 0; j < kSumLanes / kLanes; j++)
      addCompensated(sums[j], errors[j], loadAs<T>(row + j * kLanes));
  }
  double laneSums[kSumLanes], laneErrors[kSumLanes];
  std::memcpy(laneSums, sums, sizeof sums), std::memcpy(laneErrors, errors, sizeof errors);
  FloatSum total = joinLanes(laneSums, laneErrors);
  for (; i < n; i++) add(total, items[i].weight);
  return total;
}

}  // namespace
}  // namespace unboxed
