// Linear interpolation between two values. It never overflows or cancels, never falls as the fraction rises,
// and never leaves the two values. Halfway, it gives their correctly rounded mean.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/order.h"
#include "quantiles/double_double.h"

namespace unboxed {
namespace interpolation {

template <class Integer>
DoubleDouble exactly(Integer x) {
  constexpr Integer kLowerBits = 2047;
  return {double(x & ~kLowerBits), double(x & kLowerBits)};
}

// Computes `low + gap * fraction` as if in three times the precision, and then rounds it. Each sweep keeps
// the sum of the terms exactly, and moves more of it into the last (Ogita, Rump and Oishi 2005).
inline double precisely(DoubleDouble low, DoubleDouble gap, Fraction fraction) {
  const DoubleDouble large = exactProduct(gap.upper, fraction.upper);
  const DoubleDouble ofGap = exactProduct(gap.lower, fraction.upper);
  const DoubleDouble ofFraction = exactProduct(gap.upper, fraction.lower);
  const double tiny = gap.lower * fraction.lower + ofGap.lower + ofFraction.lower;
  double terms[] = {tiny, ofFraction.upper, ofGap.upper, large.lower, low.lower, large.upper, low.upper};
  for (int sweep = 0; sweep < 2; sweep++) {
    for (int i = 1; i < 7; i++) {
      const DoubleDouble both = exactSum(terms[i - 1], terms[i]);
      terms[i - 1] = both.lower, terms[i] = both.upper;
    }
  }
  return terms[0] + terms[1] + terms[2] + terms[3] + terms[4] + terms[5] + terms[6];
}

inline double acrossZero(double low, double high, Fraction fraction) {
  // The scale keeps large values from overflowing, and the errors of small ones from underflowing.
  const double scale = std::max(-low, high) > 0x1p900 ? 0x1p-64 : 0x1p64;
  const double x = precisely({low * scale, 0}, exactSum(high * scale, -low * scale), fraction) / scale;
  return std::clamp(x, low, high);
}

}  // namespace interpolation

// The mean is correctly rounded, since a sum that had to round is too large for halving to round again.
inline double meanOfTwo(double a, double b) { return std::isinf(a + b) ? a / 2 + b / 2 : (a + b) / 2; }

// `low` is at most `high`, and neither is NaN. lib/statistics/position.ts repeats the plainest cases.
inline double between(double low, double high, Fraction fraction) {
  if (fraction.upper == 0) return low;
  const double middle = meanOfTwo(low, high);
  // If an end is infinite, so is every point that gives it any weight.
  if (fraction.upper == 0.5 || low == high || !std::isfinite(middle)) return middle;
  // The point is measured from the nearer end, as in numpy, so that a large negative end does not cancel.
  const double x = low < 0 && high > 0    ? interpolation::acrossZero(low, high, fraction)
                   : fraction.upper < 0.5 ? low + (high - low) * fraction.upper
                                          : high - (high - low) * (1 - fraction.upper - fraction.lower);
  return fraction.upper < 0.5 ? std::min(x, middle) : std::clamp(x, middle, high);
}

// `between` for 64-bit integers, which are combined before they are rounded.
template <class Integer>
double betweenIntegers(Integer low, Integer high, Fraction fraction) {
  using namespace interpolation;
  const double first = double(low), last = double(high);
  if (first > -0x1p53 && last < 0x1p53) return between(first, last, fraction);
  return precisely(exactly(low), exactly(uint64_t(high) - uint64_t(low)), fraction);
}

// `between` for two keys of elements of `type`, in its ascending order.
template <class K>
double betweenKeys(Type type, K lowKey, K highKey, Fraction fraction) {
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
