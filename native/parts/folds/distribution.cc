#include "parts/folds/distribution.h"

#include "parts/tiles/each.h"
#include "statistics/frequencies.h"
#include "statistics/trimmed_mean.h"

namespace unboxed::parts {
namespace {

// A statistic that gives each slice, as a source of its own, to the code for whole columns.
class OfSources : public Statistic {
 public:
  explicit OfSources(const Context& context) : context_(context) {}

  void ofSlices(const Batch& batch, Parts slices, Results out) final {
    const Values& values = batch.values();
    for (size_t i = 0; i < slices.count; i++) {
      const Part slice = slices[i];
      store({context_, values.span(slice.begin, slice.size()), values.order()}, out, slice.index);
    }
  }

 private:
  const Context context_;

  virtual void store(const Source<int64_t>& slice, Results out, size_t index) = 0;
};

class Modes final : public OfSources {
 public:
  Modes(const Context& context, IntegerForm form) : OfSources(context), form_(form) {}

 private:
  const IntegerForm form_;
  FrequencyCounter<int64_t> counter_;

  void store(const Source<int64_t>& slice, Results out, size_t index) override {
    storeElement(slice.column.type(), slice.order.bits(counter_.count(slice).mode), form_, out, index);
  }
};

class DistinctCounts final : public OfSources {
 public:
  using OfSources::OfSources;

  double ofSkipped(const SkippedPart&) const override { return 0; }

 private:
  FrequencyCounter<int64_t> counter_;

  void store(const Source<int64_t>& slice, Results out, size_t index) override {
    out.data[index] = double(counter_.count(slice).distinct());
  }
};

class TrimmedMeans final : public OfSources {
 public:
  TrimmedMeans(const Context& context, double fraction) : OfSources(context), mean_(fraction) {}

 private:
  TrimmedMean<int64_t> mean_;

  void store(const Source<int64_t>& slice, Results out, size_t index) override {
    out.data[index] = mean_.of(slice);
  }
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
