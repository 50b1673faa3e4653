// Compares the gap between two floating-point times with the span of a window.
//
// Times such as i / 10 have been rounded, so a gap within rounding error of the span counts as equal to it.
// Whole times are taken to be exact, however large they are.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/two_sum.h"
#include "parts/cuts/cut.h"

namespace unboxed::parts {

class FloatSpan {
 public:
  // `epsilon` is the relative spacing of the times' type.
  FloatSpan(const RollingBy& cut, double epsilon)
      : span_(cut.span),
        reach_(cut.reach),
        closedLeft_(cut.closedLeft),
        epsilon_(epsilon),
        harmlessError_(isWhole(span_) ? 0.25 : std::abs(span_ - std::round(span_)) / 2) {}

  // Returns whether `other`, which is no later than `now`, lies too far back for the window of `now`.
  bool excludes(double now, double other) const {
    const double error = epsilon_ * (std::abs(now) + span_), gap = now - other;
    if (error >= harmlessError_ && isWhole(now) && isWhole(other)) return excludesExactly(now, other);
    const double slack = std::min(error, span_ / 2);
    return int{other < now} & int{closedLeft_ ? gap > span_ + slack : gap >= span_ - slack};
  }

 private:
  const double span_;
  const uint64_t reach_;
  const bool closedLeft_;
  const double epsilon_;
  // Allowing for a smaller error than this changes no comparison of whole times, which then need no test.
  const double harmlessError_;

  // The infinities count as whole.
  static bool isWhole(double x) { return !(std::abs(x) < 0x1p52) || double(int64_t(x)) == x; }

  bool excludesExactly(double now, double other) const {
    if (std::abs(now) < 0x1p63 && std::abs(other) < 0x1p63)
      return uint64_t(int64_t(now)) - uint64_t(int64_t(other)) > reach_;
    double gap = now, error = 0;
    addCompensated(gap, error, -other);
    if (gap != span_) return gap > span_;
    return closedLeft_ ? error > 0 : other < now && error >= 0;
  }
};

}  // namespace unboxed::parts
