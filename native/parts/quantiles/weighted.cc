// Weighted quantiles of parts that do not overlap.
#include <atomic>

#include "parts/quantiles/quantiles.h"
#include "parts/tiles/each.h"
#include "quantiles/rank_plan.h"
#include "quantiles/select_ranks.h"
#include "quantiles/weight_check.h"

namespace unboxed::parts {
namespace {

// What the threads of one call share.
struct Shared {
  Span weights;
  Weighting weighting;
  std::atomic<bool> tooMany{false};
  std::atomic<size_t> nans{0};
};

class WeightedQuantiles final : public Statistic {
 public:
  WeightedQuantiles(const Context& context, const Quantiles& wanted, Shared& shared)
      : context_(context), wanted_(wanted), shared_(shared) {}

  void ofSlices(const Batch& batch, Parts slices, Results out) override {
    const double* const weights = batch.gather(shared_.weights, weights_);
    for (size_t j = 0; j < slices.count; j++) {
      const size_t count = collect(batch.values(), weights, slices[j]);
      if (count > 0) select(count);
      for (size_t i = 0; i < wanted_.ps.size(); i++)
        out.series(i)[slices[j].index] =
            count > 0 ? plan_.interpolate(batch.values().type, i, found_.data()) : NAN;
    }
  }

 private:
  const Context context_;
  const Quantiles& wanted_;
  Shared& shared_;
  RankPlan plan_;
  ScratchBuffer<Weighted<int64_t>> items_;
  ScratchBuffer<int64_t> found_;
  ScratchBuffer<double> weights_;

  // One selection among the `count` collected items serves all the probabilities.
  void select(size_t count) {
    plan_.assign(wanted_, normalizeWeights(context_, items_.data(), count), shared_.weighting);
    const size_t ranks = plan_.ranks.size();
    selectRanks(context_, items_.data(), count, plan_.ranks.data(), ranks, found_.reserve(ranks));
  }

  // Lists the values that have weight, and returns how many; or 0 if they have no quantile. A value of no
  // weight is absent even if it is NaN.
  size_t collect(const Values values, const double* weights, Part slice) {
    const Order<int64_t> order = values.order();
    Weighted<int64_t>* const items = items_.reserve(slice.size());
    size_t count = 0, nans = 0;
    for (size_t i = slice.begin; i < slice.end; i++) {
      const Weighted<int64_t> item = {order.key(values.elements[i]), weights[i]};
      items[count] = item;
      count += item.weight > 0;
      nans += item.weight > 0 && item.key > order.numbers().high;
    }
    const bool tooMany = shared_.weighting == Weighting::kCounts &&
                         weightOf(context_, items, count).value() > double(kMostValues);
    if (tooMany) shared_.tooMany = true;
    if (nans > 0) shared_.nans += nans;
    return tooMany || nans > 0 ? 0 : count;
  }
};

}  // namespace

Outcome weightedQuantilesOfEach(const Context& context, const Column& column, const Cut& cut,
                                const Weights& weights, const Quantiles& wanted, double* out) {
  // The copy of the weights is checked, since another thread may rewrite the original.
  const size_t n = column.size();
  const Scratch<double> copy(n);
  withElementType(weights.values.type,
                  [&](auto zero) { std::copy_n(weights.values.as<decltype(zero)>(), n, copy.data()); });
  Shared shared = {{Type::kFloat64, copy.data(), n}, weights.weighting};
  Outcome outcome;
  const size_t invalid = firstInvalidWeight(context, weights.weighting, shared.weights);
  if (invalid < n) return outcome.invalidWeight = double(invalid), outcome;

  const auto make = [&](const Context& own) {
    return std::make_unique<WeightedQuantiles>(own, wanted, shared);
  };
  computeEach(context, column, cut, {make, Nans::kKept, true, wanted.ps.size()}, out);
  outcome.numbers = shared.tooMany ? double(kMostValues) + 1 : 0;
  outcome.nans = double(shared.nans);
  return outcome;
}

}  // namespace unboxed::parts
