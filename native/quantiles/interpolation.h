// The point some way from one value to another. It never overflows or cancels, never falls as the fraction
// rises, and never leaves the two. Halfway, it is their correctly rounded mean.
//
// Only IEEE additions and multiplications are used, and the build forbids fusing them, so that every compiler
// and CPU gives the same bits.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/order.h"
#include "base/two_sum.h"

namespace unboxed {
namespace interpolation {

// A number that one double cannot hold: the exact sum of two.
struct Wide {
  double upper, lower;
};

inline Wide sum(double a, double b) {
  Wide result = {a, 0};
  addCompensated(result.upper, result.lower, b);
  return result;
}

// Dekker's product, of factors below 2^996. Halves of 26 bits multiply exactly.
inline Wide product(double a, double b) {
  const auto halves = [](double x) {
    const double spread = x * (0x1p27 + 1), upper = spread - (spread - x);
    return Wide{upper, x - upper};
  };
  const Wide x = halves(a), y = halves(b);
  const double rounded = a * b;
  return {rounded, x.upper * y.upper - rounded + x.upper * y.lower + x.lower * y.upper + x.lower * y.lower};
}

template <class Integer>
Wide wide(Integer x) {
  constexpr Integer kLowerBits = 2047;
  return {double(x & ~kLowerBits), double(x & kLowerBits)};
}

// `low + gap * fraction`, as if in three times the precision, and then rounded. Each sweep keeps the sum of
// the terms exactly, and moves more of it into the last.
inline double precisely(Wide low, Wide gap, double fraction) {
  const Wide upper = product(gap.upper, fraction), lower = product(gap.lower, fraction);
  double terms[] = {lower.lower, lower.upper, upper.lower, low.lower, upper.upper, low.upper};
  for (int sweep = 0; sweep < 2; sweep++) {
    for (int i = 1; i < 6; i++) {
      const Wide both = sum(terms[i - 1], terms[i]);
      terms[i - 1] = both.lower, terms[i] = both.upper;
    }
  }
  return terms[0] + terms[1] + terms[2] + terms[3] + terms[4] + terms[5];
}

inline double acrossZero(double low, double high, double fraction) {
  // Away from overflow, or else from underflow.
  const double scale = std::max(-low, high) > 0x1p900 ? 0x1p-64 : 0x1p64;
  const double x = precisely({low * scale, 0}, sum(high * scale, -low * scale), fraction) / scale;
  return std::clamp(x, low, high);
}

}  // namespace interpolation

// Correctly rounded: a sum that had to round is too large for halving to round again.
inline double meanOfTwo(double a, double b) { return std::isinf(a + b) ? a / 2 + b / 2 : (a + b) / 2; }

// For `low` up to `high`, neither NaN, and a fraction from 0 to below 1. lib/ repeats the plainest cases, for
// short inputs.
inline double between(double low, double high, double fraction) {
  if (fraction == 0) return low;
  const double middle = meanOfTwo(low, high);
  // An infinite end wins.
  if (fraction == 0.5 || low == high || !std::isfinite(middle)) return middle;
  // From the nearer end, as in numpy, so that a large negative end does not cancel.
  const double x = low < 0 && high > 0 ? interpolation::acrossZero(low, high, fraction)
                   : fraction < 0.5    ? low + (high - low) * fraction
                                       : high - (high - low) * (1 - fraction);
  return fraction < 0.5 ? std::min(x, middle) : std::clamp(x, middle, high);
}

// Likewise for 64-bit integers, which are combined before they are rounded.
template <class Integer>
double betweenIntegers(Integer low, Integer high, double fraction) {
  using namespace interpolation;
  const double first = double(low), last = double(high);
  if (first > -0x1p53 && last < 0x1p53) return between(first, last, fraction);
  return precisely(wide(low), wide(uint64_t(high) - uint64_t(low)), fraction);
}

// Likewise for two ascending keys of elements of `type`, in its ascending order.
template <class K>
double betweenKeys(Type type, K lowKey, K highKey, double fraction) {
  const Order<K> order = Order<K>::of(type, false);
  const K low = order.bits(lowKey), high = order.bits(highKey);
  if (isFloat(type)) {
    std::conditional_t<sizeof(K) == 4, float, double> ends[2];
    std::memcpy(&ends[0], &low, sizeof low);
    std::memcpy(&ends[1], &high, sizeof high);
    return between(ends[0], ends[1], fraction);
  }
  if constexpr (sizeof(K) == 4) {
    if (type == Type::kUint32) return between(uint32_t(low), uint32_t(high), fraction);
    return between(low, high, fraction);
  } else {
    if (type == Type::kUint64) return betweenIntegers(uint64_t(low), uint64_t(high), fraction);
    return betweenIntegers(low, high, fraction);
  }
}

}  // namespace unboxed
