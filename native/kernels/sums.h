// Sums, as plain loops that the compiler vectorises for each instruction set.
#pragma once

#include <cmath>

#include "base/moments.h"
#include "base/numbers.h"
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

// The lanes are only as wide as the elements. The upper halves cannot overflow a lane, and the sum of the
// lower halves is what the wrapped total has beyond them.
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

// Joins a compensated sum from each lane, and overwrites them.
UNBOXED_INLINE FloatSum joinLanes(double (&sums)[kSumLanes], double (&errors)[kSumLanes]) {
  foldLanes([&](size_t lane, size_t other) {
    addCompensated(sums[lane], errors[lane], sums[other]);
    errors[lane] += errors[other];
  });
  return {sums[0], errors[0]};
}

// Sums `at(i)` for each `i` below `n`, and prefetches ahead of `data`. An input of up to one row is added
// from left to right, as lib/statistics/sums.ts adds short vectors.
template <class Element, class F>
UNBOXED_INLINE FloatSum sumEach(const Element* data, size_t n, const F& at) {
  FloatSum total = {0, 0};
  size_t i = 0;
  if (n > kSumLanes) {
    double sums[kSumLanes] = {}, errors[kSumLanes] = {};
    i = forEachInRows(data, n,
                      [&](size_t lane, size_t j) { addCompensated(sums[lane], errors[lane], at(j)); });
    total = joinLanes(sums, errors);
  }
  for (; i < n; i++) add(total, at(i));
  return total;
}

template <class Float>
FloatSum sumFloats(const void* memory, size_t n) {
  const Float* data = static_cast<const Float*>(memory);
  return sumEach(data, n, [=](size_t i) { return double(data[i]); });
}

// The deviations of each lane. Compilers vectorise the lanes only if each field has an array of its own,
// which is also the layout of the deviations of a register.
template <size_t kLanes>
struct DeviationLanes {
  double fields[4][kLanes] = {};

  UNBOXED_INLINE Deviations<double> load(size_t lane) const {
    return {{fields[0][lane], fields[1][lane]}, {fields[2][lane], fields[3][lane]}};
  }
  UNBOXED_INLINE void store(size_t lane, Deviations<double> own) {
    fields[0][lane] = own.sum.sum, fields[1][lane] = own.sum.error;
    fields[2][lane] = own.squares.sum, fields[3][lane] = own.squares.error;
  }
};

// Folds `at(i)` for each `i` below `n`. Each step gives four deviations to each of eight lanes.
template <class Element, class F>
UNBOXED_INLINE Deviations<double> foldDeviations(const Element* data, size_t n, const F& at) {
  constexpr size_t kLanes = 8, kStep = 4 * kLanes;
  const size_t whole = n - n % kStep;
  Deviations<double> total = {};
  if (whole > 0) {
    DeviationLanes<kLanes> lanes;
    for (size_t row = 0; row < whole; row += kStep) {
      prefetch<kStep * sizeof *data>(data + row);
      for (size_t lane = 0; lane < kLanes; lane++) {
        const size_t i = row + lane;
        Deviations<double> own = lanes.load(lane);
        add(own, at(i), at(i + kLanes), at(i + 2 * kLanes), at(i + 3 * kLanes));
        lanes.store(lane, own);
      }
    }
    foldLanes<kLanes / 2>(
        [&](size_t lane, size_t other) { lanes.store(lane, joined(lanes.load(lane), lanes.load(other))); });
    total = lanes.load(0);
  }
  addEach(total, n - whole, [&](size_t i) { return at(whole + i); });
  return total;
}

template <class K>
Deviations<double> sumDeviations(const K* data, size_t n, Type type, K pivot, double scale) {
  return withNumber<K>(type, [=](auto zero) {
    using Number = decltype(zero);
    const Number* numbers = reinterpret_cast<const Number*>(data);
    return foldDeviations(
        data, n, [=](size_t i) { return scaledDifference(numbers[i], bitCast<Number>(pivot), scale); });
  });
}

template <class K>
void toDoubles(const K* data, size_t n, Type type, double* __restrict out) {
  withNumber<K>(type, [=](auto zero) {
    const auto* numbers = reinterpret_cast<const decltype(zero)*>(data);
    forEachStreamed(numbers, n, [&](size_t i) { out[i] = difference(numbers[i], zero); });
  });
}

// GCC does not vectorise `std::sqrt`, which must set `errno`.
template <class S>
void takeSquareRoots(double* values, size_t n) {
  int64_t* const bits = reinterpret_cast<int64_t*>(values);
  size_t i = 0;
  for (; i + S::kLanes <= n; i += S::kLanes) S::store(bits + i, S::sqrtOfDoubles(S::load(bits + i)));
  for (; i < n; i++) values[i] = std::sqrt(values[i]);
}

}  // namespace
}  // namespace unboxed
