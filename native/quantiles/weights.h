// What weights mean for a quantile.
//
// Lay the values end to end in order, each as long as its weight. A rank is then a distance along that line,
// and names the first value that ends beyond it, or else the last of all. With weights of 1, these are the
// usual ranks from 0.
#pragma once

#include <cmath>

#include "base/moments.h"
#include "quantiles/position.h"

namespace unboxed {

enum class Weighting {
  kNone,
  // The weights are whole numbers that say how often each value is repeated. They add up to at most
  // `kMostValues`.
  kCounts,
  // The weights are finite numbers from 0, whose scale does not matter. Any method but `kInvertedCdf`
  // averages.
  kWeights,
};
constexpr int kWeightingCount = 3;

inline bool isValidWeight(Weighting weighting, double weight) {
  if (weighting == Weighting::kWeights) return weight >= 0 && weight < HUGE_VAL;
  return weight >= 0 && weight <= double(kMostValues) && weight == double(int64_t(weight));
}

// A sum of weights. Its error is about one rounding, whatever their number and order; counts have none.
class WeightSum {
 public:
  WeightSum(double weight = 0) : total_{weight, 0} {}
  WeightSum(FloatSum total) : total_(total) {}

  WeightSum& operator+=(const WeightSum& other) {
    total_ = joined(total_, other.total_);
    return *this;
  }
  WeightSum& operator+=(double weight) {
    add(total_, weight);
    return *this;
  }
  WeightSum operator+(const WeightSum& other) const { return WeightSum(*this) += other; }

  // The value is NaN if the sum overflowed.
  double value() const { return total_.sum + total_.error; }

 private:
  FloatSum total_;
};

// The power of two that takes weights which add up to `total` clear of overflow and underflow. It is 1 for
// all but extreme ones.
inline double scaleFor(double total) {
  return !(total < 0x1p1000) ? 0x1p-64 : total < 0x1p-500 ? 0x1p600 : 1;
}

// Scales a weight, but never to 0 unless it was 0.
inline double scaled(double weight, double scale) {
  return weight > 0 ? std::max(weight * scale, std::numeric_limits<double>::denorm_min()) : weight;
}

// A quantile lies `fraction` of the way from the value of rank `low` to that of rank `high`.
struct RankPair {
  double low, high;
  Fraction fraction;
};

// The ranks of quantile `p` among values whose weights add up to `total`, which is more than 0.
inline RankPair ranksOfQuantile(Weighting weighting, Method method, double total, double p) {
  if (weighting != Weighting::kWeights) {
    const Position position = positionOf(method, uint64_t(int64_t(total)), p);
    return {double(int64_t(position.rank)), double(int64_t(position.nextRank())), position.fraction};
  }
  // The quantile 1 is the last value, however light that is.
  if (p == 1) return {HUGE_VAL, HUGE_VAL, 0};
  // The weights, their two sums, p and this product may each have been rounded, and some of them twice.
  const double target = p * total, slack = 4 * kEpsilon * target;
  if (method == Method::kInvertedCdf) return {target - slack, target - slack, 0};
  return {target - slack, target + slack, 0.5};
}

}  // namespace unboxed
