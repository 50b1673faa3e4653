#include "search/order_statistics.h"

#include "quantiles/weight_check.h"
#include "search/in_memory.h"
#include "search/key_of_rank.h"
#include "search/one_bracket.h"
#include "search/weighted_reader.h"

namespace unboxed {
namespace {

void note(const Totals& totals, Outcome& outcome) {
  outcome.numbers = totals.numbers.weight.value();
  outcome.nans = double(int64_t(totals.nans));
}

// Calls `f(source, i, lowKey, highKey, fraction)` for each answer.
template <class F>
void forEachQuantile(const Context& context, const Column& column, const Weights& weights,
                     const Quantiles& given, Outcome& outcome, const F& f) {
  const auto areWeightsValid = [&] {
    const size_t invalid = firstInvalidWeight(context, weights.weighting, weights.values);
    if (invalid < weights.values.size) outcome.invalidWeight = double(invalid);
    return invalid == weights.values.size;
  };
  // The search itself notices whatever else could be wrong with a weight, but not a count that is not whole.
  if (weights.weighting == Weighting::kCounts && !areWeightsValid()) return;
  // The search counts NaNs anyway, and looks only among the numbers.
  withSource(context, column.omittingNans(false), false, [&](const auto& source) {
    using K = typename std::decay_t<decltype(source)>::Key;
    const Question question(given, weights.weighting);
    const auto store = [&](size_t i, K low, K high, Fraction fraction) { f(source, i, low, high, fraction); };
    if (weights.weighting == Weighting::kNone) {
      const bool isOneBracket =
          given.ps.size() == 1 && source.size() > sortedToSelect(source.kernels()) && suitsOneBracket(column);
      return note(isOneBracket ? answerInCache(source, given, store)
                               : answerInMemory(KeyReader<K>{source}, question, store),
                  outcome);
    }

    std::atomic<bool> mayBeInvalid{false};
    Found<K> found = searchInMemory(WeightedReader<K>{source, weights.values, 1, mayBeInvalid}, question);
    if (mayBeInvalid && !areWeightsValid()) return;
    const double scale = scaleFor(found.totals.numbers.weight.value());
    if (scale != 1 && found.totals.numbers.count > 0)
      found = searchInMemory(WeightedReader<K>{source, weights.values, scale, mayBeInvalid}, question);
    found.forEachAnswer(store);
    note(found.totals, outcome);
  });
}

template <class K>
Totals findKey(const Source<K>& source, size_t rank, K& key) {
  return answerInMemory(KeyReader<K>{source}, Question(rank, source.countPresent()),
                        [&](size_t, K found, K, Fraction) { key = found; });
}

}  // namespace

template <class K>
K keyOfRank(const Source<K>& source, size_t rank) {
  if (source.column.isFull() && suitsOneBracket(source.column)) return keyOfRankInCache(source, rank);
  K key = kGreatest<K>;
  findKey(source, rank, key);
  return key;
}
template int32_t keyOfRank(const Source<int32_t>&, size_t);
template int64_t keyOfRank(const Source<int64_t>&, size_t);

size_t findRank(const Context& context, const Column& column, size_t rank, Span out, bool descending) {
  // NaNs come last, so omitting them changes no rank.
  return withSource(context, column.omittingNans(false), descending, [&](const auto& source) {
    if (column.isFull() && suitsOneBracket(column)) {
      source.storeElement(keyOfRankInCache(source, rank), out, 0);
      return column.size();
    }
    typename std::decay_t<decltype(source)>::Key key = 0;
    const Totals totals = findKey(source, rank, key);
    source.storeElement(key, out, 0);
    return size_t(totals.numbers.count + (column.omitsNans() ? 0 : totals.nans));
  });
}

Outcome findQuantiles(const Context& context, const Column& column, const Weights& weights,
                      const Quantiles& quantiles, double* out) {
  Outcome outcome;
  std::fill_n(out, quantiles.ps.size(), NAN);
  forEachQuantile(context, column, weights, quantiles, outcome,
                  [&](const auto&, size_t i, auto low, auto high, Fraction fraction) {
                    storeQuantile(column.type(), low, high, fraction, out[i], outcome);
                  });
  return outcome;
}

Outcome findQuantileElements(const Context& context, const Column& column, const Weights& weights,
                             const Quantiles& quantiles, Span out) {
  Outcome outcome;
  forEachQuantile(
      context, column, weights, quantiles, outcome,
      [&](const auto& source, size_t i, auto low, auto, Fraction) { source.storeElement(low, out, i); });
  return outcome;
}

Outcome findMad(const Context& context, const Column& column, bool omitsNans, double& out) {
  const Quantiles median = {{0.5}, Method::kLinear, omitsNans};
  Outcome outcome;
  out = NAN;
  forEachQuantile(context, column, {}, median, outcome,
                  [&](const auto& source, size_t, auto low, auto high, Fraction) {
                    using K = decltype(low);
                    const Centre<K> centre(column.type(), low, high);
                    if (!centre.isFinite()) return;
                    answerInMemory(DeviationReader<K>{source, centre}, Question(median),
                                   [&](size_t, int64_t lesser, int64_t greater, Fraction fraction) {
                                     out = betweenKeys(Type::kFloat64, lesser, greater, fraction);
                                   });
                  });
  return outcome;
}

}  // namespace unboxed
