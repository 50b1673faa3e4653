// The weighted mean or variance of each slice.
#include "statistics/weighted.h"

#include <mutex>

#include "parts/folds/folds.h"
#include "parts/tiles/each.h"
#include "runtime/parallel.h"

namespace unboxed::parts {
namespace {

class WeightedMoments final : public Statistic {
 public:
  // All the threads of a call report to one `outcome`, which `mutex` guards.
  WeightedMoments(const Context& context, Span weights, Moment moment, Outcome& outcome, Mutex& mutex)
      : context_(context), weights_(weights), moment_(moment), outcome_(outcome), mutex_(mutex) {}

  void ofSlices(const Batch& batch, Parts slices, Results out) override {
    const Values& values = batch.values();
    const double* const weights = batch.gather(weights_, gathered_);
    Outcome own;
    double greatestTotal = 0;
    for (size_t j = 0; j < slices.count; j++) {
      const Part slice = slices[j];
      out.data[slice.index] = weightedMomentOf(
          context_, values.span(slice.begin, slice.size()),
          {Type::kFloat64, const_cast<double*>(weights) + slice.begin, slice.size()}, moment_, own);
      greatestTotal = std::max(greatestTotal, own.numbers);
    }
    const std::lock_guard lock(mutex_);
    outcome_.numbers = std::max(outcome_.numbers, greatestTotal);
    outcome_.nans += own.nans;
  }

 private:
  const Context context_;
  const Span weights_;
  const Moment moment_;
  Outcome& outcome_;
  Mutex& mutex_;
  ScratchBuffer<double> gathered_;
};

}  // namespace

void weightedMomentOfEach(const Context& context, const Column& column, const Cut& cut, Span weights,
                          Moment moment, Outcome& outcome, double* out) {
  Mutex mutex;
  const auto make = [&](const Context& own) {
    return std::make_unique<WeightedMoments>(own, weights, moment, outcome, mutex);
  };
  computeEach(context, column, cut, {make, Nans::kKept, true}, out);
}

}  // namespace unboxed::parts
