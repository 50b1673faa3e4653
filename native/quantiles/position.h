// Where a quantile lies among sorted values, by the definitions of Hyndman and Fan, "Sample Quantiles in
// Statistical Packages" (1996), and the four that numpy adds.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "quantiles/double_double.h"

namespace unboxed {

// The methods are in the order of `QUANTILE_METHODS` in lib/statistics/methods.ts.
enum class Method {
  kInvertedCdf,
  kAveragedInvertedCdf,
  kClosestObservation,
  kInterpolatedInvertedCdf,
  kHazen,
  kWeibull,
  kLinear,
  kMedianUnbiased,
  kNormalUnbiased,
  kLower,
  kHigher,
  kMidpoint,
  kNearest,
};
constexpr int kMethodCount = 13;

// The most values that a double can count exactly.
constexpr uint64_t kMostValues = (uint64_t{1} << 53) - 1;

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();

// A quantile lies `fraction` of the way from the value of `rank` to the next. At the last rank that is 0.
struct Position {
  uint64_t rank;
  Fraction fraction;

  // The other rank whose value is needed, or `rank` again.
  uint64_t nextRank() const { return rank + (fraction.upper > 0); }
};

namespace position {

// A real-valued rank, perhaps out of range, split into a whole number and the rest.
struct Real {
  int64_t floor;
  double fraction;

  // A conversion is quicker than `std::floor`, which is a call on the oldest CPUs that we build for.
  explicit Real(double x) : floor(int64_t(x) - (double(int64_t(x)) > x)), fraction(x - double(floor)) {}

  int64_t ceiling() const { return floor + (fraction > 0); }
  int64_t nearestEven() const { return floor + (fraction > 0.5 || (fraction == 0.5 && floor % 2 != 0)); }
};

// `scale * p + offset`, or the whole number that only rounding error separates from it.
inline double snapped(double scale, double p, double offset = 0) {
  const double x = scale * p + offset, whole = double(Real(x).nearestEven());
  // The cap keeps the middle of 2^50 values or more from being taken for a whole rank.
  return std::abs(x - whole) <= std::min(2 * kEpsilon * scale * p, 0.25) ? whole : x;
}

// A rank that may be out of range, and the way from it to the next.
struct Unclamped {
  int64_t rank;
  Fraction fraction;
};

// The position `(scale * p + offset) / divisor`, whose three constants are exact. Unless it is within
// rounding error of a whole rank, or rounds to halfway between two, its fraction includes the product's
// rounding error.
inline Unclamped continuous(double scale, double p, double offset, double divisor = 1) {
  const Real rounded(snapped(scale / divisor, p, offset / divisor));
  if (rounded.fraction == 0 || rounded.fraction == 0.5) return {rounded.floor, rounded.fraction};
  const DoubleDouble product = exactProduct(scale, p);
  // The product is close to what is taken from it, so the difference is exact.
  Fraction fraction = exactSum(product.upper - (double(rounded.floor) * divisor - offset), product.lower);
  if (divisor != 1) {
    const double quotient = fraction.upper / divisor;
    const DoubleDouble taken = exactProduct(quotient, divisor);
    fraction = exactSum(quotient, (fraction.upper - taken.upper - taken.lower + fraction.lower) / divisor);
  }
  // Only a count beyond 2^51, whose constants are rounded, can put the fraction out of range.
  if (!(fraction.upper > 0 && fraction.upper < 1)) return {rounded.floor, rounded.fraction};
  return {rounded.floor, {fraction.upper, fraction.upper == 0.5 ? 0 : fraction.lower}};
}

}  // namespace position

// The position of quantile `p`, from 0 to 1, among 1 to `kMostValues` values.
inline Position positionOf(Method method, uint64_t count, double p) {
  using namespace position;
  const double n = double(int64_t(count));
  const auto at = [count](int64_t rank, Fraction fraction = 0) -> Position {
    if (rank < 0) return {0, 0};
    return uint64_t(rank) >= count - 1 ? Position{count - 1, 0} : Position{uint64_t(rank), fraction};
  };
  // Hyndman and Fan's position is `(n + 1 - alpha - beta) * p + alpha - 1`. Here `alpha` equals `beta`, and
  // is given as a ratio.
  const auto symmetric = [&](double numerator, double denominator = 1) {
    if (p == 0.5) return at(int64_t((count - 1) / 2), count % 2 == 0 ? 0.5 : 0);
    const Unclamped x =
        continuous(denominator * n + (denominator - 2 * numerator), p, numerator - denominator, denominator);
    return at(x.rank, x.fraction);
  };
  const auto linear = [&] { return Real(p == 0.5 ? (n - 1) / 2 : snapped(n - 1, p)); };

  switch (method) {
    case Method::kInvertedCdf:
      return at(Real(snapped(n, p)).ceiling() - 1);
    case Method::kAveragedInvertedCdf: {
      const Real x(snapped(n, p));
      return x.fraction > 0 ? at(x.floor) : at(x.floor - 1, 0.5);
    }
    case Method::kClosestObservation:
      return at(Real(snapped(n, p, -0.5) + 0.5).nearestEven() - 1);
    case Method::kInterpolatedInvertedCdf: {
      const Unclamped x = continuous(n, p, -1);
      return at(x.rank, x.fraction);
    }
    case Method::kHazen:
      return symmetric(0.5);
    case Method::kWeibull:
      return symmetric(0);
    case Method::kMedianUnbiased:
      return symmetric(1, 3);
    case Method::kNormalUnbiased:
      return symmetric(0.375);
    case Method::kLower:
      return at(linear().floor);
    case Method::kHigher:
      return at(linear().ceiling());
    case Method::kMidpoint:
      return at(linear().floor, linear().fraction > 0 ? 0.5 : 0);
    case Method::kNearest:
      return at(linear().nearestEven());
    default:
      return symmetric(1);
  }
}

}  // namespace unboxed
