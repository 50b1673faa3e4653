// The sum, mean, variance or standard deviation of each part.
#include "base/moments.h"

#include "parts/folds/fold.h"
#include "parts/folds/folds.h"
#include "parts/folds/groups.h"
#include "parts/folds/running_sums.h"
#include "parts/folds/tuning.h"
#include "parts/tiles/each.h"
#include "statistics/rescaling.h"
#include "statistics/spread.h"
#include "statistics/statistics.h"

namespace unboxed::parts {
namespace {

// A signed integer converts to a double in one instruction, and an unsigned one does not.
double asDouble(size_t count) { return double(int64_t(count)); }

struct SumFold : LongestRuns {
  using State = FloatSum;
  const double* values;
  bool isMean;

  State start(Part) const { return {}; }
  State over(State state, size_t begin, size_t end) const {
    return addEach(state, end - begin, [&](size_t i) { return values[begin + i]; }), state;
  }
  State prepend(size_t i, State state) const { return append(state, i); }
  State append(State state, size_t i) const { return add(state, values[i]), state; }
  double finish(State front, State back, size_t n) const {
    return isMean ? meanFrom(joined(front, back), asDouble(n)) : sumFrom(joined(front, back));
  }
};

// The pivot of a run is the mean of the later half of its first window. Every window of the run holds that
// half, which is at least a third of it.
template <class Number>
struct VarianceFold {
  using State = Deviations<double>;
  const Number* values;
  double ddof;
  Number pivot = 0;

  static size_t middleOf(Part window) { return window.begin + window.size() / 2; }

  static size_t splitOf(Part first) { return middleOf(first) + 1; }

  static bool takes(Part first, Part window) {
    return window.begin <= middleOf(first) && window.size() <= 3 * uint64_t{first.end - middleOf(first)};
  }

  State start(Part window) {
    const size_t middle = middleOf(window);
    double sum = 0;
    for (size_t i = middle + 1; i < window.end; i++) sum += difference(values[i], values[middle]);
    pivot = movedPivot(values[middle], stepToMean(sum, asDouble(window.end - middle)), 1);
    return {};
  }
  State over(State state, size_t begin, size_t end) const {
    return addEach(state, end - begin, [&](size_t i) { return difference(values[begin + i], pivot); }), state;
  }
  State prepend(size_t i, State state) const { return append(state, i); }
  State append(State state, size_t i) const {
    return add(state, deviationsOf(difference(values[i], pivot))), state;
  }
  double finish(State front, State back, size_t n) const {
    return asDouble(n) > ddof ? varianceFrom(joined(rounded(front), rounded(back)), asDouble(n), ddof) : NAN;
  }
};

class Moments final : public Statistic {
 public:
  Moments(const Context& context, Moment moment) : context_(context), moment_(moment) {}

  void ofSlices(const Batch& batch, Parts slices, Results out) override {
    Part* const shortSlices = listed_.reserve(slices.count);
    size_t count = 0;
    for (size_t i = 0; i < slices.count; i++) {
      const Part slice = slices[i];
      if (slice.size() <= kLongestFolded) {
        shortSlices[count++] = slice;
      } else {
        out.data[slice.index] = momentOf(context_, batch.values().span(slice.begin, slice.size()), moment_);
      }
    }
    ofListed(batch.values(), {shortSlices, count}, false, out);
  }

  void ofWindows(const Batch& batch, Parts windows, Results out) override {
    ofListed(batch.values(), windows, true, out);
  }

  void ofEvenWindows(const Batch& batch, EvenWindows windows, Results out) override {
    const Values& values = batch.values();
    if (values.type == Type::kFloat64 && windows.size > 1 && double(windows.size) > moment_.ddof) {
      return computeAll(values, windows.count, out.data, [&](const Values& scaled, double* results) {
        return foldInLanes(context_, kernelKind(), moment_.ddof, scaled.doubles(), windows, room_, results);
      });
    }
    // Windows of 64-bit integers, of one value, or of at most `ddof` values are too rare to be worth their
    // own copies of the folds.
    Part* const listed = listed_.reserve(windows.count);
    for (size_t j = 0; j < windows.count; j++) listed[j] = windows[j];
    ofWindows(batch, {listed, windows.count}, out);
  }

  // A gap adds nothing to a sum, so a zero can take its place.
  bool ofGappedWindows(const Batch& batch, EvenWindows windows, size_t minCount, Results out) override {
    if (needsDeviations(moment_) || batch.values().type != Type::kFloat64 || windows.size == 1) return false;
    const double* const filled = batch.copyFilled(0, filled_);
    double* const counts = counts_.reserve(windows.count);
    batch.countValues(windows, minCount, counts);
    if (!foldInLanes(context_, kernelKind(), 0, filled, windows, room_, out.data, counts)) return false;
    if (moment_.kind == Moment::kSum) clearUncounted(counts, windows.count, out.data);
    return true;
  }

  double ofSkipped(const SkippedPart& skipped) const override {
    return skipped.reason == SkippedPart::kEmpty && moment_.kind == Moment::kSum ? 0 : NAN;
  }

 private:
  const Context context_;
  const Moment moment_;
  ScratchBuffer<Part> listed_;
  ScratchBuffer<char> room_;
  ScratchBuffer<double> scaled_, results_, filled_, counts_;

  WindowFold::Kind kernelKind() const {
    if (needsDeviations(moment_)) return WindowFold::kVariance;
    return moment_.kind == Moment::kMean ? WindowFold::kMean : WindowFold::kSum;
  }

  // `compute(values, results)` is as for `computeWithinRange`, but is given values that are already scaled.
  template <class Compute>
  void computeAll(const Values& values, size_t count, double* out, const Compute& compute) {
    computeWithinRange(
        context_, values.span(0, values.size), moment_, out, count, [&](double scale, double* to) {
          if (scale == 1) return compute(values, to);
          double* const scaled = scaled_.reserve(values.size);
          std::transform(values.doubles(), values.doubles() + values.size, scaled,
                         [=](double x) { return x * scale; });
          return compute({Type::kFloat64, reinterpret_cast<int64_t*>(scaled), values.size, false}, to);
        });
  }

  void ofListed(const Values& values, Parts parts, bool overlap, Results out) {
    if (parts.count == 0) return;
    double* const results = results_.reserve(parts.count);
    computeAll(values, parts.count, results,
               [&](const Values& scaled, double* to) { return foldListed(scaled, parts, overlap, to); });
    for (size_t j = 0; j < parts.count; j++) out.data[parts[j].index] = results[j];
  }

  // Returns true only if every result is finite.
  bool foldListed(const Values& values, Parts parts, bool overlap, double* results) {
    double sumOfResults = 0;
    const auto store = [&sumOfResults, results](size_t j, double result) {
      sumOfResults += results[j] = result;
    };
    const auto run = [&](auto fold) {
      overlap ? foldWindows(fold, parts, room_, store) : foldSlices(fold, parts, store);
    };
    const bool isMean = moment_.kind == Moment::kMean;
    if (!needsDeviations(moment_)) {
      if (values.type == Type::kFloat64) {
        run(SumFold{{}, values.doubles(), isMean});
      } else {
        forEachIntegerSum(values, parts, [&](size_t j, Int128 sum) {
          store(j, isMean ? finiteMeanFrom(exactly(sum), asDouble(parts[j].size())) : exactly(sum).sum);
        });
      }
    } else {
      withNumber<int64_t>(values.type, [&](auto zero) {
        using Number = decltype(zero);
        run(VarianceFold<Number>{reinterpret_cast<const Number*>(values.elements), moment_.ddof});
      });
    }
    return std::isfinite(sumOfResults);
  }
};

}  // namespace

void momentOfEach(const Context& context, const Column& column, const Cut& cut, Moment moment, double* out) {
  if (momentOfGroups(context, column, cut, moment, out)) return;
  const auto make = [=](const Context& own) { return std::make_unique<Moments>(own, moment); };
  const WindowsAtOnce windowsAtOnce =
      needsDeviations(moment) ? windowsInLanes<WindowFold::kVariance> : windowsInLanes<WindowFold::kSum>;
  // NaNs are kept, since arithmetic passes them on by itself.
  computeEach(context, column, cut, {make, Nans::kKept, false, 1, windowsAtOnce}, out);
}

}  // namespace unboxed::parts
