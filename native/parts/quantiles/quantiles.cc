#include "parts/quantiles/quantiles.h"
#include "parts/quantiles/group_buckets.h"
#include "parts/quantiles/slice_quantiles.h"
#include "parts/quantiles/window_quantiles.h"
#include "parts/tiles/each.h"

namespace unboxed::parts {
namespace {

class QuantilesStatistic final : public SlidingStatistic<QuantilesStatistic> {
 public:
  QuantilesStatistic(const Context& context, const Quantiles& wanted, size_t size)
      : slices_(context, wanted), windows_(context, wanted, size) {}

  void ofSlices(const Batch& batch, Parts slices, Results out) override {
    slices_.run(batch.values(), slices, out);
  }

  template <class Windows>
  void slide(const Batch& batch, Windows windows, Results out) {
    if constexpr (std::is_same_v<Windows, Parts>) {
      if (windows.haveMeanSizeUpTo(kLongestSeparateWindow)) return ofSlices(batch, windows, out);
    }
    windows_.run(batch.values(), windows, out);
  }

 private:
  SliceQuantiles slices_;
  WindowQuantiles windows_;
};

}  // namespace

void quantilesOfEach(const Context& context, const Column& column, const Cut& cut, const Quantiles& wanted,
                     double* out) {
  if (wanted.ps.empty()) return;
  const Groups* const groups = std::get_if<Groups>(&cut);
  if (groups != nullptr && suitBuckets(*groups, wanted) &&
      quantilesByBuckets(context, column, *groups, wanted, out))
    return;
  const auto make = [&](const Context& own) {
    return std::make_unique<QuantilesStatistic>(own, wanted, column.size());
  };
  computeEach(context, column, cut, {make, Nans::kPropagate, false, wanted.ps.size()}, out);
}

}  // namespace unboxed::parts
