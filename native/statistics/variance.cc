// The variance and the standard deviation, in one read of memory. Each block is measured from a pivot near
// its own mean, so a large mean cancels before anything is rounded.
#include "columns/tuning.h"
#include "statistics/fold.h"
#include "statistics/rescaling.h"
#include "statistics/spread.h"
#include "statistics/statistics.h"

namespace unboxed {
namespace {

// The mean of a few evenly spaced elements of a block that is not empty.
template <class Number, class K>
Number guessMean(const Block<K>& block, double scale) {
  constexpr size_t kSamples = 8;
  const size_t first = block.firstPresent();
  const Number from = bitCast<Number>(block.elements[first]);
  double sum = 0, count = 0;
  for (size_t i = first; i < block.count; i += block.count / kSamples + 1) {
    if (block.has(i)) sum += scaledDifference(bitCast<Number>(block.elements[i]), from, scale), count++;
  }
  return movedPivot(from, stepToMean(sum, count), scale);
}

template <class Number, class K>
Spread<Number> spreadOfBlock(const Source<K>& source, const Block<K>& block, double scale) {
  const auto around = [&](Number pivot) -> Spread<Number> {
    // An absent element stands at the pivot, where it adds nothing.
    K room[kBlock<K>];
    const K bits = bitCast<K>(pivot);
    return {pivot, double(block.count - block.absent),
            source.kernels().sumDeviations(source.filled(block, bits, room), block.count,
                                           source.column.type(), bits, scale)};
  };
  const Spread<Number> spread = around(guessMean<Number>(block, scale));
  return spread.isPivotFar() ? around(spread.pivotAtMean(scale)) : spread;
}

template <class Number, class K>
double varianceOf(const Source<K>& source, double ddof, double scale) {
  const auto summarise = [&](size_t begin, size_t end) {
    Spread<Number> own = {};
    source.forEachBlock(begin, end, [&](const Block<K>& block) {
      if (!block.isEmpty()) own.join(spreadOfBlock<Number>(source, block, scale), scale);
    });
    return own;
  };
  Spread<Number> all = {};
  foldInOrder(source, summarise, [&](const Spread<Number>& own) { all.join(own, scale); });
  return all.variance(ddof);
}

}  // namespace

double spreadOf(const Context& context, const Column& values, Moment moment) {
  double result;
  computeWithinRange(context, values, moment, &result, 1, [&](double scale, double* out) {
    *out = withSource(context, values, false, [&](const auto& source) {
      using K = typename std::decay_t<decltype(source)>::Key;
      return withNumber<K>(values.type(),
                           [&](auto zero) { return varianceOf<decltype(zero)>(source, moment.ddof, scale); });
    });
    return std::isfinite(*out);
  });
  return result;
}

}  // namespace unboxed
