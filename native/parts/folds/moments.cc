// The sum, mean and variance of each part.
#include "base/moments.h"

#include "parts/folds/exact_sums.h"
#include "parts/folds/fold.h"
#include "parts/folds/folds.h"
#include "parts/folds/tuning.h"
#include "parts/tiles/each.h"
#include "statistics/statistics.h"

namespace unboxed::parts {
namespace {

// How the folds read values.
struct Doubles {
  const double* values;

  void addTo(FloatSum& total, size_t i) const { addCompensated(total.sum, total.error, values[i]); }

  struct Pivot {
    double value;
  };
  Pivot pivotAt(size_t i, double offset) const { return {values[i] + offset}; }
  double from(Pivot pivot, size_t i) const { return values[i] - pivot.value; }
};

// They are added in two exact halves, and subtracted before they are rounded.
template <class Integer>
struct Integers {
  const Integer* values;

  void addTo(FloatSum& total, size_t i) const {
    const DoubleDouble halves = interpolation::exactly(values[i]);
    addCompensated(total.sum, total.error, halves.upper);
    total.error += halves.lower;
  }

  struct Pivot {
    Integer value;
    double offset;
  };
  Pivot pivotAt(size_t i, double offset) const { return {values[i], offset}; }
  double from(Pivot pivot, size_t i) const { return difference(values[i], pivot.value) - pivot.offset; }
};

struct Sum {
  bool isMean;
  // The kernel may round twice.
  bool isExact = false;
  static constexpr double ddof = 0;
  // Values that are this many times as large cannot overflow, and make a result `kPower` such factors larger.
  static constexpr double kScale = 0x1p-64;
  static constexpr int kPower = 1;

  template <class Numbers>
  struct Fold : AnyRun {
    using State = FloatSum;
    Numbers numbers;
    bool isMean;

    State start(Part) const { return {0, 0}; }
    State prepend(size_t i, State state) const { return append(state, i); }
    State append(State state, size_t i) const {
      numbers.addTo(state, i);
      return state;
    }
    double finish(State front, State back, size_t n) const {
      addCompensated(front.sum, front.error, back.sum);
      const double sum = joinedSum(front.sum, front.error, 0.0, back.error);
      return isMean ? sum / double(int64_t(n)) : sum;
    }
  };

  template <class Numbers>
  Fold<Numbers> foldOf(Numbers numbers) const {
    return {{}, numbers, isMean};
  }

  WindowFolding::Kind kind() const { return isMean ? WindowFolding::kMean : WindowFolding::kSum; }
  bool suitsKernel(size_t size) const { return size > 1 && !isExact; }

  double ofVector(const Context& context, Span values) const {
    return isMean ? meanOf(context, values) : sumOf(context, values);
  }
};

// Sums the deviations from a pivot, and their squares.
struct Variance {
  double ddof;
  static constexpr double kScale = 0x1p-560;
  static constexpr int kPower = 2;

  template <class Numbers>
  struct Fold {
    struct State {
      double sum, squares;
    };
    Numbers numbers;
    double ddof;
    typename Numbers::Pivot pivot = {};

    static bool takes(Part first, Part window) {
      return window.begin + first.size() / 16 < first.end && window.size() / 2 < first.size();
    }

    State start(Part window) {
      const size_t last = window.end - 1, shared = pivotValuesOf(window.size());
      pivot = numbers.pivotAt(last, 0);
      if (shared == 1) return {0, 0};
      double sum = 0;
      for (size_t i = 1; i < shared; i++) sum += numbers.from(pivot, last - i);
      pivot = numbers.pivotAt(last, sum / double(shared));
      return {0, 0};
    }
    State prepend(size_t i, State state) const { return append(state, i); }
    State append(State state, size_t i) const {
      const double deviation = numbers.from(pivot, i);
      return {state.sum + deviation, state.squares + deviation * deviation};
    }
    double finish(State front, State back, size_t count) const {
      const double n = double(int64_t(count));
      return n > ddof ? varianceFrom(front.sum + back.sum, front.squares + back.squares, n, ddof) : NAN;
    }
  };

  template <class Numbers>
  Fold<Numbers> foldOf(Numbers numbers) const {
    return {numbers, ddof};
  }

  WindowFolding::Kind kind() const { return WindowFolding::kVariance; }
  bool suitsKernel(size_t size) const { return size > 1 && double(size) > ddof; }

  double ofVector(const Context& context, Span values) const { return varianceOf(context, values, ddof); }
};

template <class Moment>
class Moments final : public SlidingStatistic<Moments<Moment>> {
 public:
  Moments(const Context& context, Moment moment, double ofNone)
      : context_(context), moment_(moment), ofNone_(ofNone) {}

  void ofSlices(const Batch& batch, Parts slices, Results out) override {
    Part* const shorter = shorter_.reserve(slices.count);
    size_t count = 0;
    for (size_t i = 0; i < slices.count; i++) {
      const Part slice = slices[i];
      if (slice.size() <= kLongestFolded) {
        shorter[count++] = slice;
      } else {
        out.data[slice.index] = moment_.ofVector(context_, batch.values().span(slice.begin, slice.size()));
      }
    }
    run(batch.values(), out.data, [&](auto fold, auto store) { foldSlices(fold, {shorter, count}, store); });
  }

  template <class Windows>
  void slide(const Batch& batch, Windows windows, Results out) {
    if constexpr (std::is_same_v<Windows, EvenWindows>) {
      if (isFloat(batch.values().type) && moment_.suitsKernel(windows.size))
        return slideInLanes(batch.values(), windows, out.data);
    }
    run(batch.values(), out.data, [&](auto fold, auto store) { foldWindows(fold, windows, room_, store); });
  }

  double ofSkipped(const SkippedPart& skipped) const override {
    return skipped.reason == SkippedPart::kEmpty ? ofNone_ : NAN;
  }

 private:
  const Context context_;
  const Moment moment_;
  const double ofNone_;
  ScratchBuffer<Part> shorter_;
  ScratchBuffer<char> room_;
  ScratchBuffer<double> scaled_, again_;

  template <class F>
  void run(const Values& values, double* out, const F& fold) {
    bool areFinite = true;
    const auto store = [&areFinite, out](size_t i, double result) {
      out[i] = result;
      if (!std::isfinite(result)) areFinite = false;
    };
    if (values.type == Type::kInt64) return fold(moment_.foldOf(Integers<int64_t>{values.elements}), store);
    if (values.type == Type::kUint64)
      return fold(moment_.foldOf(Integers<uint64_t>{reinterpret_cast<const uint64_t*>(values.elements)}),
                  store);
    fold(moment_.foldOf(Doubles{values.doubles()}), store);
    if (areFinite) return;
    fold(moment_.foldOf(Doubles{scaled(values).doubles()}),
         [out](size_t i, double result) { mend(out[i], result); });
  }

  void slideInLanes(const Values& values, EvenWindows windows, double* out) {
    if (foldInLanes(context_, moment_.kind(), moment_.ddof, values, windows, room_, out)) return;
    double* const again = again_.reserve(windows.count);
    foldInLanes(context_, moment_.kind(), moment_.ddof, scaled(values), windows, room_, again);
    for (size_t i = 0; i < windows.count; i++) mend(out[i], again[i]);
  }

  // A result that is not finite may have overflowed on the way, so it is found again from these.
  Values scaled(const Values& values) {
    double* const scaled = scaled_.reserve(values.size);
    std::transform(values.doubles(), values.doubles() + values.size, scaled,
                   [](double x) { return x * Moment::kScale; });
    return {Type::kFloat64, reinterpret_cast<int64_t*>(scaled), values.size, false};
  }

  static void mend(double& result, double ofScaled) {
    for (int power = 0; power < Moment::kPower; power++) ofScaled /= Moment::kScale;
    if (!std::isfinite(result)) result = ofScaled;
  }
};

// Arithmetic passes a NaN on by itself.
template <class Moment>
StatisticSpec specOf(Moment moment, double ofNone) {
  return {[=](const Context& own) { return std::make_unique<Moments<Moment>>(own, moment, ofNone); },
          Nans::kKept, false, 1, windowsInLanes};
}

}  // namespace

void sumEach(const Context& context, const Column& column, const Cut& cut, bool exact, double* out) {
  // Twice the precision of a double holds any sum of integers.
  const StatisticSpec exactly = {[](const Context&) { return std::make_unique<ExactSums>(); }};
  computeEach(context, column, cut, exact && isFloat(column.type()) ? exactly : specOf(Sum{false, exact}, 0),
              out);
}

void meanOfEach(const Context& context, const Column& column, const Cut& cut, double* out) {
  computeEach(context, column, cut, specOf(Sum{true}, NAN), out);
}

void varianceOfEach(const Context& context, const Column& column, const Cut& cut, double ddof, double* out) {
  computeEach(context, column, cut, specOf(Variance{ddof}, NAN), out);
}

}  // namespace unboxed::parts
