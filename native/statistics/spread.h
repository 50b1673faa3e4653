// The deviations of some elements from a pivot that follows their mean.
#pragma once

#include <cmath>
#include <type_traits>

#include "base/moments.h"
#include "base/numbers.h"

namespace unboxed {

// The element nearest to `pivot + step / scale`. `step` is from `stepToMean`, so the result lies among the
// elements. Only doubles ever have a `scale` other than 1.
template <class Number>
Number movedPivot(Number pivot, double step, [[maybe_unused]] double scale) {
  if constexpr (std::is_integral_v<Number>) {
    // The step is not trusted to fit, since another thread may have rewritten the elements.
    const uint64_t distance = uint64_t(std::min(std::abs(step) * (1 - 0x1p-40) + 0.5, 0x1.fffffffffp63));
    return Number(step < 0 ? uint64_t(pivot) - distance : uint64_t(pivot) + distance);
  } else {
    return Number((pivot * scale + step) / scale);
  }
}

// The pivot is of the elements' own type, so 64-bit integers are subtracted before they are rounded.
template <class Number>
struct Spread {
  Number pivot;
  double count;
  // Each deviation is a `scaledDifference`.
  Deviations<double> deviations;

  double sum() const { return rounded(deviations).sum; }

  // Whether a variance would lose more than a bit or so to cancellation.
  bool isPivotFar() const { return sum() * sum() > 0.6 * count * deviations.squares.sum; }

  Number pivotAtMean(double scale) const { return movedPivot(pivot, stepToMean(sum(), count), scale); }

  void movePivot(Number to, double scale) {
    deviations = afterStep(deviations, count, scaledDifference(to, pivot, scale));
    pivot = to;
  }

  // Takes in the elements of `other`, and moves the pivot to the mean of both.
  void join(Spread other, double scale) {
    if (other.count == 0) return;
    if (count == 0) return void(*this = other);
    const double gap = scaledDifference(other.pivot, pivot, scale), both = count + other.count;
    movePivot(movedPivot(pivot, stepToMean(sum() + other.sum() + gap * other.count, both), scale), scale);
    other.movePivot(pivot, scale);
    *this = {pivot, both, joined(deviations, other.deviations)};
  }

  double variance(double ddof) const {
    return count > ddof ? varianceFrom(rounded(deviations), count, ddof) : NAN;
  }
};

}  // namespace unboxed
