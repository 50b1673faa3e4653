#include "statistics/distribution.h"

#include "statistics/frequencies.h"
#include "statistics/trimmed_mean.h"

namespace unboxed {
namespace {

template <class K>
Frequencies<K> frequenciesOf(const Source<K>& source) {
  return FrequencyCounter<K>().count(source);
}

}  // namespace

bool findMode(const Context& context, const Column& values, Span out) {
  return withSource(context, values, false, [&](const auto& source) {
    const auto found = frequenciesOf(source);
    source.storeElement(found.mode, out, 0);
    return found.hasMode();
  });
}

size_t countDistinct(const Context& context, const Column& values) {
  return withSource(context, values, false,
                    [](const auto& source) { return frequenciesOf(source).distinct(); });
}

double trimmedMeanOf(const Context& context, const Column& values, double cut) {
  return withSource(context, values, false, [=](const auto& source) {
    return TrimmedMean<typename std::decay_t<decltype(source)>::Key>(cut).of(source);
  });
}

}  // namespace unboxed
