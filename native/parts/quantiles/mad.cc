// The median absolute deviation of each part.
#include "parts/quantiles/quantiles.h"
#include "parts/quantiles/slice_quantiles.h"
#include "parts/quantiles/window_mad.h"
#include "parts/tiles/each.h"
#include "quantiles/deviation.h"

namespace unboxed::parts {
namespace {

class Mad final : public SlidingStatistic<Mad> {
 public:
  explicit Mad(const Context& context) : medians_(context, median_), windows_(context) {}

  void ofSlices(const Batch& batch, Parts slices, Results out) override {
    ofEach(batch.values(), slices, out);
  }

  template <class Windows>
  void slide(const Batch& batch, Windows windows, Results out) {
    if (!isFloat(batch.values().type) || !windows.haveMeanSizeUpTo(kLongestSeparateWindow))
      return windows_.run(batch.values(), windows, out.data);
    // A few windows are taken at a time, so that their deviations stay in the cache and their places fit 32
    // bits.
    Part some[tuned(1024, 20)];
    for (size_t first = 0, count; first < windows.count; first += count) {
      const size_t most = std::min(std::size(some), windows.count - first);
      count = 0;
      for (size_t values = 0; count < most && values < kSliceTile; values += some[count++].size())
        some[count] = windows[first + count];
      ofEach(batch.values(), {some, count}, out);
    }
  }

 private:
  const Quantiles median_ = {{0.5}};
  SliceQuantiles medians_;
  WindowMad windows_;
  ScratchBuffer<double> deviations_;
  // The next two buffers say where the deviations of each part lie, and which parts have a median that is not
  // finite.
  ScratchBuffer<Part> places_;
  std::vector<uint32_t> undefined_;

  // Finds the medians, and then the medians of the deviations from them.
  void ofEach(const Values& values, Parts parts, Results out) {
    Part* const places = places_.reserve(parts.count);
    uint32_t total = 0;
    for (size_t i = 0; i < parts.count; total = places[i++].end)
      places[i] = {total, total + uint32_t(parts[i].size()), parts[i].index};
    double* const deviations = deviations_.reserve(total);

    if (isFloat(values.type)) medians_.run(values, parts, out);
    undefined_.clear();
    for (size_t i = 0; i < parts.count; i++) {
      const Part part = parts[i];
      const Centre<int64_t> centre = centreOf(values, part, out);
      centre.deviations(values.elements + part.begin, part.size(), deviations + places[i].begin);
      if (!centre.isFinite()) undefined_.push_back(part.index);
    }
    medians_.run({Type::kFloat64, reinterpret_cast<int64_t*>(deviations), total, true}, {places, parts.count},
                 out);
    for (uint32_t index : undefined_) out.data[index] = NAN;
  }

  // The median of wide integers would round, so their centre is the two in the middle.
  Centre<int64_t> centreOf(const Values& values, Part slice, Results medians) {
    if (!isFloat(values.type)) {
      const int64_t* keys = medians_.keysOfRanks(values, slice);
      return {values.type, keys[0], keys[1 - slice.size() % 2]};
    }
    const int64_t key = values.order().key(reinterpret_cast<int64_t*>(medians.data)[slice.index]);
    return {values.type, key, key};
  }
};

}  // namespace

void madOfEach(const Context& context, const Column& column, const Cut& cut, double* out) {
  computeEach(context, column, cut, {[](const Context& own) { return std::make_unique<Mad>(own); }}, out);
}

}  // namespace unboxed::parts
