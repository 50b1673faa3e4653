// Sums and products of doubles without rounding error (Dekker 1971).
//
// Only IEEE additions and multiplications are used, and the build forbids fusing them, so that every compiler
// and CPU gives the same bits.
#pragma once

#include "base/two_sum.h"

namespace unboxed {

// A number that one double cannot hold, as the exact sum of two.
struct DoubleDouble {
  double upper, lower;

  constexpr DoubleDouble(double rounded = 0, double error = 0) : upper(rounded), lower(error) {}
};

inline DoubleDouble exactSum(double a, double b) {
  DoubleDouble result = a;
  addCompensated(result.upper, result.lower, b);
  return result;
}

// The factors must be below 2^996. Each is split into halves of 26 bits, which multiply exactly.
inline DoubleDouble exactProduct(double a, double b) {
  const auto halves = [](double x) {
    const double spread = x * (0x1p27 + 1), upper = spread - (spread - x);
    return DoubleDouble{upper, x - upper};
  };
  const DoubleDouble x = halves(a), y = halves(b);
  const double rounded = a * b;
  return {rounded, x.upper * y.upper - rounded + x.upper * y.lower + x.lower * y.upper + x.lower * y.lower};
}

// How far a quantile lies from one value towards the next, from 0 to below 1. Rounding it to one double would
// cost thousands of units in the last place where the two values differ greatly. If `upper` is 0 or 0.5, then
// `lower` is 0.
using Fraction = DoubleDouble;

}  // namespace unboxed
