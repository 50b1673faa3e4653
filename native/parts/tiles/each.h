// Finds one statistic of each part of any cut.
#pragma once

#include <cmath>
#include <functional>
#include <memory>

#include "parts/tiles/batch.h"

namespace unboxed::parts {

// Each thread has its own instance of a statistic, which keeps its scratch memory from tile to tile. No part
// that it is given is empty.
class Statistic {
 public:
  virtual ~Statistic() = default;

  // Computes the results of parts that do not overlap.
  virtual void ofSlices(const Batch& batch, Parts slices, Results out) = 0;
  // A statistic that is not offered for windows need not override these two.
  virtual void ofWindows(const Batch& batch, Parts windows, Results out) { ofSlices(batch, windows, out); }
  virtual void ofEvenWindows(const Batch&, EvenWindows, Results) {}
  // Computes windows of one size over a tile in which some elements are absent. Returns false if the
  // statistic cannot, and the caller then lists the windows for `ofWindows`.
  virtual bool ofGappedWindows(const Batch&, EvenWindows, size_t /*minCount*/, Results) { return false; }

  // Returns the result of a part whose values do not decide it.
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

// Says how to make a statistic for each thread, and what it needs.
struct StatisticSpec {
  std::function<std::unique_ptr<Statistic>(const Context&)> make;
  Nans nans = Nans::kPropagate;
  // Whether the statistic asks its batch for positions.
  bool needsPositions = false;
  // The number of results that the statistic has for each part.
  size_t series = 1;
  WindowsAtOnce windowsAtOnce = windowsInBlock;
  // Whether the statistic asks its batch which element each window belongs to. It then gets no `EvenWindows`.
  bool needsOwnElements = false;
};

// Stores the first result of every part in `out`, then the second of every part, and so on.
void computeEach(const Context& context, const Column& column, const Cut& cut, const StatisticSpec& spec,
                 double* out);

}  // namespace unboxed::parts
