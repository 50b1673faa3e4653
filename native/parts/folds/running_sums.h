// Sums that are never rounded, so that a value which leaves a window can simply be subtracted.
#pragma once

#include "parts/cuts/values.h"
#include "statistics/exact_sum.h"
#include "statistics/int128.h"

namespace unboxed::parts {

// An exact sum of doubles. Infinities are only counted, so that they too can leave.
class RunningFloats {
 public:
  void add(double x) { change(x, +1); }
  void subtract(double x) { change(x, -1); }

  double rounded() const {
    if (positiveInfinities_ == 0 && negativeInfinities_ == 0) return finite_.rounded();
    return negativeInfinities_ == 0 ? HUGE_VAL : positiveInfinities_ == 0 ? -HUGE_VAL : NAN;
  }

 private:
  ExactSum finite_;
  int64_t positiveInfinities_ = 0, negativeInfinities_ = 0;

  void change(double x, int sign) {
    if (std::isfinite(x)) return finite_.add(x * sign);
    (x > 0 ? positiveInfinities_ : negativeInfinities_) += sign;
  }
};

struct RunningIntegers {
  Int128 total = {};

  void add(Int128 x) { total = total + x; }
  void subtract(Int128 x) { total = total - x; }
};

// Calls `store(j, sum)` with the sum of `at(i)` over each of `parts`, which may be windows or slices.
template <class Sum, class AnyParts, class At, class Store>
void forEachRunningSum(const AnyParts parts, const At at, const Store store) {
  Sum sum;
  for (size_t j = 0, begin = 0, end = 0; j < parts.count; j++) {
    const Part part = parts[j];
    if (part.begin >= end) sum = {}, begin = end = part.begin;
    while (begin < part.begin) sum.subtract(at(begin++));
    while (end < part.end) sum.add(at(end++));
    store(j, sum);
  }
}

// Does `forEachRunningSum` for `values` that are all integers, whether they are held as such or as doubles.
template <class AnyParts, class Store>
void forEachIntegerSum(const Values& values, const AnyParts parts, const Store store) {
  const auto sumAll = [&](const auto* numbers, auto integer) {
    forEachRunningSum<RunningIntegers>(
        parts, [=](size_t i) { return Int128::of(decltype(integer)(numbers[i])); },
        [=](size_t j, RunningIntegers sum) { store(j, sum.total); });
  };
  if (values.type == Type::kFloat64) return sumAll(values.doubles(), int64_t{});
  if (values.type == Type::kInt64) return sumAll(values.elements, int64_t{});
  sumAll(reinterpret_cast<const uint64_t*>(values.elements), uint64_t{});
}

}  // namespace unboxed::parts
