// The median absolute deviation of each part.
#include "parts/quantiles/quantiles.h"
#include "parts/quantiles/slice_quantiles.h"
#include "parts/quantiles/sliding.h"
#include "parts/tiles/each.h"
#include "quantiles/deviation.h"

namespace unboxed::parts {
namespace {

// The first number up to `last` that passes `test`, or else `last`, in steps that double from `guess`.
template <class Test>
size_t firstPassing(size_t guess, size_t last, const Test& test) {
  size_t low = 0, high = last;
  for (size_t at = std::min(guess, last - 1), step = 1; low < high; step *= 2) {
    if (test(at)) {
      high = at;
      at -= std::min(step, (high - low + 1) / 2);
    } else {
      low = at + 1;
      at += std::min(step, (high - low + 1) / 2);
    }
  }
  return low;
}

class Mad final : public SlidingStatistic<Mad> {
 public:
  explicit Mad(const Context& context) : medians_(context, median_), ranking_(context) {}

  // The medians, then the medians of the deviations from them.
  void ofSlices(const Batch& batch, Parts slices, Results out) override {
    const Values& values = batch.values();
    double* const deviations = deviations_.reserve(values.size);
    if (isFloat(values.type)) medians_.run(values, slices, out);
    undefined_.clear();
    for (size_t i = 0; i < slices.count; i++) {
      const Part slice = slices[i];
      const Centre<int64_t> centre = centreOf(values, slice, out);
      centre.deviations(values.elements + slice.begin, slice.size(), deviations + slice.begin);
      if (!centre.isFinite()) undefined_.push_back(slice.index);
    }
    medians_.run({Type::kFloat64, reinterpret_cast<int64_t*>(deviations), values.size, true}, slices, out);
    for (uint32_t index : undefined_) out.data[index] = NAN;
  }

  template <class Windows>
  void slide(const Batch& batch, Windows windows, Results out) {
    const Values& values = batch.values();
    for (WindowBlock block = {}; block.last < windows.count;) {
      block = blockAt(windows, block.last);
      ranking_.rank(values, block.begin, block.size);
      parts::slide<3>(windows, block, ranking_.ranks(), setRoom_, [&](Part window, RankWindow<3>& held) {
        out.data[window.index] = ofWindow(values.type, window.size(), held);
        return true;
      });
    }
  }

 private:
  const Quantiles median_ = {{0.5}};
  SliceQuantiles medians_;
  ScratchBuffer<double> deviations_;
  std::vector<uint32_t> undefined_;

  Ranking ranking_;
  ScratchBuffer<char> setRoom_;
  // Where the nearest half of the last window began.
  size_t nearest_ = 0;

  // The median of wide integers would round, so they need the two in the middle.
  Centre<int64_t> centreOf(const Values& values, Part slice, Results medians) {
    if (!isFloat(values.type)) {
      const int64_t* keys = medians_.keysOfRanks(values, slice);
      return {values.type, keys[0], keys[1 - slice.size() % 2]};
    }
    const int64_t key = values.order().key(reinterpret_cast<int64_t*>(medians.data)[slice.index]);
    return {values.type, key, key};
  }

  // The half of the values that lie nearest the median are neighbours in their order, and seldom far from
  // where they were in the last window. Each of the three places has a cursor.
  double ofWindow(Type type, size_t n, RankWindow<3>& held) {
    const SortedKeys sorted = ranking_.sorted();
    const auto keyAt = [&](size_t cursor, size_t k) { return sorted[held.find(k, cursor)]; };
    const int64_t middle = keyAt(1, (n - 1) / 2);
    const Centre<int64_t> centre(type, middle, n % 2 == 1 ? middle : keyAt(1, n / 2));
    if (!centre.isFinite()) return NAN;
    const auto left = [&](size_t k) { return centre.deviationOfKey(keyAt(0, k)); };
    const auto right = [&](size_t k) { return centre.deviationOfKey(keyAt(2, k)); };

    const size_t half = (n + 1) / 2;
    const size_t first = nearest_ =
        firstPassing(nearest_, n - half, [&](size_t k) { return left(k) <= right(k + half); });
    const double inside = std::max(left(first), right(first + half - 1));
    if (n % 2 == 1) return inside;
    return meanOfTwo(inside, std::min(first > 0 ? left(first - 1) : HUGE_VAL,
                                      first + half < n ? right(first + half) : HUGE_VAL));
  }
};

}  // namespace

void madOfEach(const Context& context, const Column& column, const Cut& cut, double* out) {
  computeEach(context, column, cut, {[](const Context& own) { return std::make_unique<Mad>(own); }}, out);
}

}  // namespace unboxed::parts
