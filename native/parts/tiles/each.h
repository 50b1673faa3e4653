// Finds one statistic of each part of any cut.
#pragma once

#include <cmath>
#include <functional>
#include <memory>

#include "parts/tiles/batch.h"

namespace unboxed::parts {

// Each thread has one of its own, which keeps its scratch from tile to tile. No part that it gets is empty.
class Statistic {
 public:
  virtual ~Statistic() = default;

  // Parts that do not overlap.
  virtual void ofSlices(const Batch& batch, Parts slices, Results out) = 0;
  // A statistic that is not offered for windows leaves these two.
  virtual void ofWindows(const Batch& batch, Parts windows, Results out) { ofSlices(batch, windows, out); }
  virtual void ofEvenWindows(const Batch&, EvenWindows, Results) {}

  virtual double ofSkipped(const SkippedPart&) const { return NAN; }
};

// Serves both forms of windows with `Derived::slide`, a template.
template <class Derived>
class SlidingStatistic : public Statistic {
 public:
  void ofWindows(const Batch& batch, Parts windows, Results out) final {
    static_cast<Derived*>(this)->slide(batch, windows, out);
  }
  void ofEvenWindows(const Batch& batch, EvenWindows windows, Results out) final {
    static_cast<Derived*>(this)->slide(batch, windows, out);
  }
};

struct StatisticSpec {
  std::function<std::unique_ptr<Statistic>(const Context&)> make;
  Nans nans = Nans::kPropagate;
  // Whether the statistic asks its batch for positions.
  bool needsPositions = false;
  // The results that it has for each part.
  size_t series = 1;
  WindowsAtOnce windowsAtOnce = windowsInBlock;
};

// `out` has room for all of them, a series at a time.
void computeEach(const Context& context, const Column& column, const Cut& cut, const StatisticSpec& spec,
                 double* out);

}  // namespace unboxed::parts
