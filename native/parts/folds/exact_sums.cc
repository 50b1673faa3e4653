// The exact sum of each part.
#include "parts/folds/folds.h"
#include "parts/folds/running_sums.h"
#include "parts/tiles/each.h"

namespace unboxed::parts {
namespace {

template <class Derived>
class ExactSums : public SlidingStatistic<Derived> {
 public:
  void ofSlices(const Batch& batch, Parts slices, Results out) override {
    this->ofWindows(batch, slices, out);
  }

  double ofSkipped(const SkippedPart& skipped) const override {
    return skipped.reason == SkippedPart::kEmpty ? 0 : NAN;
  }
};

class FloatSums final : public ExactSums<FloatSums> {
 public:
  template <class Windows>
  void slide(const Batch& batch, Windows windows, Results out) {
    forEachRunningSum<RunningFloats>(
        windows, [values = batch.values().doubles()](size_t i) { return values[i]; },
        [=](size_t j, const RunningFloats& sum) { out.data[windows[j].index] = sum.rounded(); });
  }
};

class IntegerSums final : public ExactSums<IntegerSums> {
 public:
  explicit IntegerSums(IntegerForm form) : form_(form) {}

  template <class Windows>
  void slide(const Batch& batch, Windows windows, Results out) {
    forEachIntegerSum(batch.values(), windows, [=, form = form_](size_t j, Int128 sum) {
      storeInteger(sum, form, out, windows[j].index);
    });
  }

 private:
  const IntegerForm form_;
};

}  // namespace

void exactSumOfEach(const Context& context, const Column& column, const Cut& cut, IntegerForm form,
                    double* out) {
  const auto make = [&](const Context&) -> std::unique_ptr<Statistic> {
    if (isFloat(column.type())) return std::make_unique<FloatSums>();
    return std::make_unique<IntegerSums>(form);
  };
  computeEach(context, column, cut, {make, Nans::kPropagate, false, seriesOf(form)}, out);
}

}  // namespace unboxed::parts
