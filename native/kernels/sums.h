// Sums, as plain loops that the compiler vectorises for each instruction set.
#pragma once

#include "base/numbers.h"
#include "base/two_sum.h"
#include "kernels/lanes.h"

namespace unboxed {
namespace {

// The number of lanes is fixed, so that every instruction set adds in the same order.
constexpr size_t kSumLanes = 16;

// Calls `add(lane, i)` for each whole row of lanes among `n` elements, and returns where the rest begin.
template <class Element, class F>
UNBOXED_INLINE size_t forEachInRows(const Element* data, size_t n, const F& add) {
  const size_t whole = n - n % kSumLanes;
  for (size_t i = 0; i < whole; i += kSumLanes) {
    prefetch<kSumLanes * sizeof *data>(data + i);
    for (size_t lane = 0; lane < kSumLanes; lane++) add(lane, i + lane);
  }
  return whole;
}

// Calls `add(lane, other)` until the first lane has taken in all the others.
template <size_t kHalf = kSumLanes / 2, class F>
UNBOXED_INLINE void foldLanes(const F& add) {
  for (size_t lane = 0; lane < kHalf; lane++) add(lane, lane + kHalf);
  if constexpr (kHalf > 1) foldLanes<kHalf / 2>(add);
}

// Stays in lanes as wide as the elements: the upper halves cannot overflow one, and the sum of the lower
// halves is what the wrapped total has beyond them.
template <class K>
HalfSums sumHalves(const K* data, size_t n, K flip) {
  constexpr int kHalf = 4 * sizeof(K);
  Unsigned<K> wrapped[kSumLanes] = {}, upper[kSumLanes] = {};
  const auto add = [&](size_t lane, size_t at) {
    const Unsigned<K> value = Unsigned<K>(data[at] ^ flip);
    wrapped[lane] += value, upper[lane] += value >> kHalf;
  };
  size_t i = forEachInRows(data, n, add);
  foldLanes([&](size_t lane, size_t other) { wrapped[lane] += wrapped[other], upper[lane] += upper[other]; });
  for (; i < n; i++) add(0, i);
  return {upper[0], Unsigned<K>(wrapped[0] - (upper[0] << kHalf))};
}

// Up to one row is added from left to right, as lib/ does.
template <class Float>
FloatSum sumFloats(const void* memory, size_t n) {
  const Float* data = static_cast<const Float*>(memory);
  FloatSum total = {0, 0};
  size_t i = 0;
  if (n > kSumLanes) {
    double sums[kSumLanes] = {}, errors[kSumLanes] = {};
    i = forEachInRows(data, n,
                      [&](size_t lane, size_t at) { addCompensated(sums[lane], errors[lane], data[at]); });
    foldLanes([&](size_t lane, size_t other) {
      addCompensated(sums[lane], errors[lane], sums[other]);
      errors[lane] += errors[other];
    });
    total = {sums[0], errors[0]};
  }
  for (; i < n; i++) addCompensated(total.sum, total.error, data[i]);
  return total;
}

template <class K>
Deviations sumDeviations(const K* data, size_t n, Type type, K centre, double scale) {
  return withNumber<K>(type, [=](auto zero) {
    using Number = decltype(zero);
    const Number* numbers = reinterpret_cast<const Number*>(data);
    double sums[kSumLanes] = {}, squares[kSumLanes] = {};
    const auto deviation = [=](size_t at) {
      return scaledDifference(numbers[at], bitCast<Number>(centre), scale);
    };
    size_t i = forEachInRows(data, n, [&](size_t lane, size_t at) {
      const double x = deviation(at);
      sums[lane] += x, squares[lane] += x * x;
    });
    foldLanes([&](size_t lane, size_t other) { sums[lane] += sums[other], squares[lane] += squares[other]; });
    Deviations total = {sums[0], squares[0]};
    for (; i < n; i++) {
      const double x = deviation(i);
      total.sum += x, total.squares += x * x;
    }
    return total;
  });
}

template <class K>
void toDoubles(const K* data, size_t n, Type type, double* __restrict out) {
  withNumber<K>(type, [=](auto zero) {
    const auto* numbers = reinterpret_cast<const decltype(zero)*>(data);
    for (size_t i = 0; i < n; i++) out[i] = difference(numbers[i], zero);
  });
}

}  // namespace
}  // namespace unboxed
