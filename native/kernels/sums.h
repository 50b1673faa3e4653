// Sums, as plain loops that the compiler vectorises for each instruction set.
#pragma once

#include "../two_sum.h"
#include "lanes.h"

namespace unboxed {
namespace {

// Stays in lanes as wide as the elements: the upper halves cannot overflow one, and the sum of the lower
// halves is what the wrapped total has beyond them.
template <class K>
HalfSums sumHalves(const K* data, size_t n, K flip) {
  constexpr int kHalf = 4 * sizeof(K);
  Unsigned<K> wrapped = 0, upper = 0;
  for (size_t i = 0; i < n; i++) {
    const Unsigned<K> value = Unsigned<K>(data[i] ^ flip);
    wrapped += value;
    upper += value >> kHalf;
  }
  return {upper, Unsigned<K>(wrapped - (upper << kHalf))};
}

// The number of lanes is fixed, so that every instruction set adds in the same order. Four values are added
// plainly before each compensated addition: that costs two roundings, and lets the loop keep up with memory.
template <class Float>
FloatSum sumFloats(const void* memory, size_t n) {
  constexpr size_t kLanes = 16, kStride = 4 * kLanes;
  const Float* data = static_cast<const Float*>(memory);
  double sums[kLanes] = {}, errors[kLanes] = {};
  Float tail[kStride] = {};
  const size_t whole = n - n % kStride;
  std::memcpy(tail, data + whole, (n - whole) * sizeof(Float));

  for (size_t i = 0; i < n; i += kStride) {
    const Float* x = i < whole ? data + i : tail;
    prefetch<kStride * sizeof(Float)>(x);
    for (size_t lane = 0; lane < kLanes; lane++) {
      const double first = double(x[lane]) + double(x[lane + kLanes]);
      const double second = double(x[lane + 2 * kLanes]) + double(x[lane + 3 * kLanes]);
      addCompensated(sums[lane], errors[lane], first + second);
    }
  }

  FloatSum total = {0, 0};
  for (size_t lane = 0; lane < kLanes; lane++) {
    addCompensated(total.sum, total.error, sums[lane]);
    total.error += errors[lane];
  }
  return total;
}

}  // namespace
}  // namespace unboxed
