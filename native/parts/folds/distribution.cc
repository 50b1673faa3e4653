#include "parts/folds/distribution.h"

#include "parts/tiles/each.h"
#include "statistics/frequencies.h"
#include "statistics/trimmed_mean.h"

namespace unboxed::parts {
namespace {

// A statistic that gives each slice, as a source of its own, to `Derived::store`.
template <class Derived>
class OfSources : public Statistic {
 public:
  explicit OfSources(const Context& context) : context_(context) {}

  void ofSlices(const Batch& batch, Parts slices, Results out) final {
    const Values& values = batch.values();
    for (size_t i = 0; i < slices.count; i++) {
      const Part slice = slices[i];
      static_cast<Derived*>(this)->store({context_, values.span(slice.begin, slice.size()), values.order()},
                                         out, slice.index);
    }
  }

 private:
  const Context context_;
};

class Modes final : public OfSources<Modes> {
 public:
  Modes(const Context& context, IntegerForm form) : OfSources(context), form_(form) {}

  void store(const Source<int64_t>& slice, Results out, size_t index) {
    storeElement(slice.column.type(), slice.order.bits(counter_.count(slice).mode), form_, out, index);
  }

 private:
  const IntegerForm form_;
  FrequencyCounter<int64_t> counter_;
};

class DistinctCounts final : public OfSources<DistinctCounts> {
 public:
  using OfSources::OfSources;

  double ofSkipped(const SkippedPart&) const override { return 0; }

  void store(const Source<int64_t>& slice, Results out, size_t index) {
    out.data[index] = double(counter_.count(slice).distinct());
  }

 private:
  FrequencyCounter<int64_t> counter_;
};

class TrimmedMeans final : public OfSources<TrimmedMeans> {
 public:
  TrimmedMeans(const Context& context, double fraction) : OfSources(context), mean_(fraction) {}

  void store(const Source<int64_t>& slice, Results out, size_t index) { out.data[index] = mean_.of(slice); }

 private:
  TrimmedMean<int64_t> mean_;
};

}  // namespace

void modeOfEach(const Context& context, const Column& column, const Cut& cut, IntegerForm form, double* out) {
  const auto make = [=](const Context& own) { return std::make_unique<Modes>(own, form); };
  computeEach(context, column, cut, {make, Nans::kPropagate, false, seriesOf(form)}, out);
}

void countDistinctInEach(const Context& context, const Column& column, const Cut& cut, uint32_t* out) {
  // Every statistic of parts stores doubles.
  const size_t n = countParts(cut, column.size());
  const Scratch<double> counts(n);
  const auto make = [](const Context& own) { return std::make_unique<DistinctCounts>(own); };
  computeEach(context, column, cut, {make, Nans::kKept}, counts.data());
  std::transform(counts.data(), counts.data() + n, out, [](double count) { return uint32_t(count); });
}

void trimmedMeanOfEach(const Context& context, const Column& column, const Cut& cut, double fraction,
                       double* out) {
  const auto make = [=](const Context& own) { return std::make_unique<TrimmedMeans>(own, fraction); };
  computeEach(context, column, cut, {make}, out);
}

}  // namespace unboxed::parts
