// The exact sum of each part.
#include "parts/folds/fold.h"
#include "parts/folds/folds.h"
#include "parts/folds/groups.h"
#include "parts/folds/running_sums.h"
#include "parts/tiles/each.h"
#include "statistics/rescaling.h"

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
  IntegerSums(const Context& context, IntegerForm form) : context_(context), form_(form) {}

  template <class Windows>
  void slide(const Batch& batch, Windows windows, Results out) {
    if constexpr (std::is_same_v<Windows, EvenWindows>) {
      if (sumsAsDoubles(batch.values(), windows, out.data)) return;
    }
    forEachIntegerSum(batch.values(), windows, [=, form = form_](size_t j, Int128 sum) {
      storeInteger(sum, form, out, windows[j].index);
    });
  }

 private:
  const Context context_;
  const IntegerForm form_;
  ScratchBuffer<char> room_;

  // Tries the kernel for doubles, which adds integers exactly as long as no sum can pass 2^53.
  bool sumsAsDoubles(const Values& values, EvenWindows windows, double* out) {
    if (values.type != Type::kFloat64 || form_ != IntegerForm::kDouble || windows.size == 1) return false;
    return !hasMagnitude(context_, values.span(0, values.size), 0x1p53 / double(windows.size), HUGE_VAL) &&
           foldInLanes(context_, WindowFold::kSum, 0, values.doubles(), windows, room_, out);
  }
};

}  // namespace

void exactSumOfEach(const Context& context, const Column& column, const Cut& cut, IntegerForm form,
                    double* out) {
  if (exactSumOfGroups(context, column, cut, form, out)) return;
  const auto make = [&](const Context& own) -> std::unique_ptr<Statistic> {
    if (isFloat(column.type())) return std::make_unique<FloatSums>();
    return std::make_unique<IntegerSums>(own, form);
  };
  computeEach(context, column, cut, {make, Nans::kPropagate, false, seriesOf(form)}, out);
}

}  // namespace unboxed::parts
