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

  // Finds the medians, and then the medians of the deviations from them.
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
    windows_.run(batch.values(), windows, out.data);
  }

 private:
  const Quantiles median_ = {{0.5}};
  SliceQuantiles medians_;
  ScratchBuffer<double> deviations_;
  // The slices whose median is not finite.
  std::vector<uint32_t> undefined_;
  WindowMad windows_;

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
