// The exact sum of each part, rounded once.
#pragma once

#include "parts/tiles/each.h"
#include "statistics/exact_sum.h"

namespace unboxed::parts {

// Nothing is rounded, so here a value can be taken out again. Infinities are only counted.
class RunningSum {
 public:
  void change(double x, int times) {
    if (std::isfinite(x)) return finite_.add(x * times);
    (x > 0 ? rising_ : falling_) += times;
  }

  double rounded() const {
    if (rising_ == 0 && falling_ == 0) return finite_.rounded();
    return falling_ == 0 ? HUGE_VAL : rising_ == 0 ? -HUGE_VAL : NAN;
  }

 private:
  ExactSum finite_;
  int64_t rising_ = 0, falling_ = 0;
};

class ExactSums final : public SlidingStatistic<ExactSums> {
 public:
  void ofSlices(const Batch& batch, Parts slices, Results out) override { slide(batch, slices, out); }

  template <class Windows>
  void slide(const Batch& batch, Windows windows, Results out) {
    const double* const values = batch.values().doubles();
    RunningSum sum;
    for (size_t i = 0, begin = 0, end = 0; i < windows.count; i++) {
      const Part window = windows[i];
      if (window.begin >= end) sum = {}, begin = end = window.begin;
      while (begin < window.begin) sum.change(values[begin++], -1);
      while (end < window.end) sum.change(values[end++], +1);
      out.data[window.index] = sum.rounded();
    }
  }

  double ofSkipped(const SkippedPart& skipped) const override {
    return skipped.reason == SkippedPart::kEmpty ? 0 : NAN;
  }
};

}  // namespace unboxed::parts
