// The fraction of each slice's values that are at most a given number.
#include "parts/folds/folds.h"
#include "parts/folds/group_fold.h"
#include "parts/tiles/each.h"

namespace unboxed::parts {
namespace {

// A fold as in group_fold.h, which also serves one slice at a time.
class CdfFold {
 public:
  struct State {
    uint32_t atMost, numbers, count;
  };
  static constexpr bool kIsExact = true;
  static constexpr size_t width = 1;

  CdfFold(Type type, Threshold threshold)
      : order_(Order<int64_t>::of(type, false)), last_(threshold.lastKey<int64_t>(type)) {}

  static State empty() { return {}; }
  void add(State* state, int64_t element, size_t) const {
    const int64_t key = order_.key(element);
    const State own = {key <= last_.value_or(0), key <= order_.numbers().high, 1};
    join(state, &own);
  }
  static void join(State* state, const State* later) {
    *state = {state->atMost + later->atMost, state->numbers + later->numbers, state->count + later->count};
  }

  double resultOf(State state) const {
    return state.count == 0 || state.numbers < state.count ? NAN
           : last_                                         ? double(state.atMost) / state.count
                                                           : 0;
  }

 private:
  Order<int64_t> order_;
  std::optional<int64_t> last_;
};

class Cdf final : public Statistic {
 public:
  Cdf(const Context& context, Threshold threshold) : context_(context), threshold_(threshold) {}

  void ofSlices(const Batch& batch, Parts slices, Results out) override {
    const Values values = batch.values();
    const CdfFold fold(values.type, threshold_);
    for (size_t j = 0; j < slices.count; j++) {
      const Part slice = slices[j];
      if (slice.size() > kLongestFolded) {
        out.data[slice.index] = cdfOf(context_, values.span(slice.begin, slice.size()), threshold_);
        continue;
      }
      CdfFold::State state = {};
      for (size_t i = slice.begin; i < slice.end; i++) fold.add(&state, values.elements[i], i);
      out.data[slice.index] = fold.resultOf(state);
    }
  }

 private:
  const Context context_;
  const Threshold threshold_;
};

}  // namespace

void cdfOfEach(const Context& context, const Column& column, const Cut& cut, Threshold threshold,
               double* out) {
  if (const Groups* groups = std::get_if<Groups>(&cut)) {
    const CdfFold fold(GroupReader::typeOf(column), threshold);
    return foldGroups(context, column, *groups, fold,
                      [&](size_t id, const CdfFold::State* state) { out[id] = fold.resultOf(*state); });
  }
  const auto make = [=](const Context& own) { return std::make_unique<Cdf>(own, threshold); };
  computeEach(context, column, cut, {make, Nans::kKept}, out);
}

}  // namespace unboxed::parts
