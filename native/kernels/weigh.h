// Sums of weights, as a plain loop that the compiler vectorises for each instruction set.
#pragma once

#include "kernels/sums.h"

namespace unboxed {
namespace {

template <class K>
FloatSum weigh(const K* data, const double* weights, size_t n, const Order<K>& order, K last) {
  const K magnitude = order.magnitude, flip = order.flip, bias = order.bias;
  return sumEach(weights, n, [=](size_t i) {
    // The weight is masked as an integer, since compilers make a branch of a choice between doubles.
    const int64_t mask = -int64_t{keyOf(data[i], magnitude, flip, bias) <= last};
    return bitCast<double>(bitCast<int64_t>(weights[i]) & mask);
  });
}

}  // namespace
}  // namespace unboxed
