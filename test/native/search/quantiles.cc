// The search against a sorted copy. test/statistics/ checks positions and interpolation against exact
// arithmetic.
#include "test/native/search/quantiles.h"

#include "quantiles/interpolation.h"
#include "search/order_statistics.h"
#include "test/native/support/layout.h"

namespace unboxed::test {
namespace {

double betweenElements(Type type, Bits low, Bits high, Fraction fraction) {
  return withValueType(type, [&](auto zero) {
    using T = decltype(zero);
    if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
      return betweenIntegers(valueOf<T>(low), valueOf<T>(high), fraction);
    } else {
      return between(valueOf<T>(low), valueOf<T>(high), fraction);
    }
  });
}

// The numbers that are present and have weight, in order.
class Sorted {
 public:
  Sorted(const Model& whole, const Layout& layout, const std::vector<uint32_t>& counts) : type_(whole.type) {
    for (size_t rank = 0; rank < whole.size(); rank++) {
      const size_t i = whole.positionOf(rank);
      if (!layout.isPresent[i] || counts[i] == 0) continue;
      if (whole.isNan(whole.elements[i])) {
        nans++;
      } else {
        elements.push_back(whole.elements[i]);
        ends_.push_back(total += counts[i]);
      }
    }
  }

  Elements elements;
  uint64_t total = 0, nans = 0;

  Bits at(uint64_t rank) const {
    return elements[size_t(std::upper_bound(ends_.begin(), ends_.end(), rank) - ends_.begin())];
  }

  double quantile(Method method, double p) const {
    const Position position = positionOf(method, total, p);
    return betweenElements(type_, at(position.rank), at(position.nextRank()), position.fraction);
  }

 private:
  Type type_;
  std::vector<uint64_t> ends_;
};

// Even, sparse, or with a few that outweigh all the rest.
std::vector<uint32_t> anyCounts(size_t n, Dice& dice) {
  const uint64_t style = dice() % 4;
  std::vector<uint32_t> counts(n);
  for (uint32_t& count : counts) {
    const uint32_t heavy = dice() % (n / 3 + 1) == 0 ? 1 << 20 : 1;
    count = style == 0 ? dice() % 5 + 1 : style == 1 ? dice() % 3 : style == 2 ? dice() % 50 == 0 : heavy;
  }
  return counts;
}

void check(const Context& context, const Column& column, const Weights& weights, const Quantiles& quantiles,
           const Sorted& sorted) {
  const size_t count = quantiles.ps.size();
  const bool hasAnswers = sorted.total > 0 && (quantiles.omitsNans || sorted.nans == 0);
  std::vector<double> found(count);
  const Outcome outcome = findQuantiles(context, column, weights, quantiles, found.data());
  CHECK(outcome.invalidWeight < 0 && (quantiles.omitsNans || outcome.nans == double(sorted.nans)));
  CHECK(weights.weighting == Weighting::kWeights || outcome.numbers == double(sorted.total));
  for (size_t i = 0; i < count; i++)
    CHECK(isSame(found[i], hasAnswers ? sorted.quantile(quantiles.method, quantiles.ps[i]) : NAN));

  // A single quantile has a search of its own.
  const Quantiles one = {{count == 0 ? 0.5 : quantiles.ps[0]}, quantiles.method, quantiles.omitsNans};
  if (count > 1 && weights.weighting == Weighting::kNone) check(context, column, weights, one, sorted);

  if (!hasAnswers || weights.weighting == Weighting::kWeights) return;
  Bits element = 0;
  findQuantileElements(context, column, weights, one, {column.type(), &element, 1});
  CHECK(element == sorted.at(positionOf(one.method, sorted.total, one.ps[0]).rank));
}

void checkMad(const Context& context, const Column& column, const Sorted& sorted) {
  double found;
  findMad(context, column, column.omitsNans(), found);
  const size_t n = sorted.elements.size();
  const double median = n == 0 || sorted.nans > 0 ? NAN : sorted.quantile(Method::kLinear, 0.5);
  if (!std::isfinite(median)) return CHECK(std::isnan(found));

  std::vector<double> deviations;
  withValueType(column.type(), [&](auto zero) {
    using T = decltype(zero);
    const T low = valueOf<T>(sorted.at((n - 1) / 2)), high = valueOf<T>(sorted.at(n / 2));
    for (Bits bits : sorted.elements) {
      if constexpr (std::is_integral_v<T>) {
        const __int128 twice = __int128{valueOf<T>(bits)} * 2 - low - high;
        deviations.push_back(std::abs(double(twice)) / 2);
      } else {
        deviations.push_back(std::abs(valueOf<T>(bits) - median));
      }
    }
  });
  std::sort(deviations.begin(), deviations.end());
  const double expected = meanOfTwo(deviations[(n - 1) / 2], deviations[n / 2]);
  // A deviation between 64-bit integers is rounded more than once, if it is too large to be exact.
  const bool rounds = !isFloat(column.type()) && expected > 0x1p52;
  CHECK(found == expected || (rounds && std::abs(found - expected) <= 2 * kEpsilon * expected));
}

void checkRanks(const Context& context, const Column& column, const Sorted& sorted, size_t choice) {
  if (sorted.total == 0) return;
  Bits element = 0;
  findRank(context, column, choice % sorted.total, {column.type(), &element, 1});
  CHECK(element == sorted.at(choice % sorted.total));
}

}  // namespace

std::vector<double> anyProbabilities(const Choices& choices, size_t n) {
  std::vector<double> ps;
  for (size_t rank : choices.ranks)
    ps.push_back(rank % 4 == 0 ? double(rank / 4 % 11) / 10 : double(rank % (n + 1)) / double(n + (n == 0)));
  return ps;
}

void checkQuantiles(const Context& context, const Model& whole, const Choices& choices) {
  Dice dice(choices.count << 16 ^ choices.rank);
  const size_t n = whole.size();
  const Layout layout(whole, dice);
  const Column column = layout.column();
  Quantiles quantiles = {anyProbabilities(choices, n), Method(dice() % kMethodCount), column.omitsNans()};

  const Sorted once(whole, layout, std::vector<uint32_t>(n, 1));
  check(context, column, {}, quantiles, once);
  checkMad(context, column, once);
  checkRanks(context, column, once, choices.rank);

  std::vector<uint32_t> counts = anyCounts(n, dice);
  const Sorted repeated(whole, layout, counts);
  counts.push_back(0);
  check(context, column, {Weighting::kCounts, {Type::kUint32, counts.data(), n}}, quantiles, repeated);

  // Weights are counts at any scale.
  constexpr double kScales[] = {1, 0.1, 1.0 / 3, 1.7e302, 0x1p-1074};
  const double scale = kScales[dice() % std::size(kScales)];
  std::vector<double> weights;
  for (uint32_t count : counts) weights.push_back(count * scale);
  const Weights scaled = {Weighting::kWeights, {Type::kFloat64, weights.data(), n}};
  quantiles.method = dice() % 2 ? Method::kInvertedCdf : Method::kAveragedInvertedCdf;
  check(context, column, scaled, quantiles, repeated);

  if (n == 0) return;
  constexpr double kInvalid[] = {-1, -0x1p-1074, NAN, HUGE_VAL};
  const size_t position = dice() % n;
  weights[n - 1] = weights[position] = kInvalid[dice() % std::size(kInvalid)];
  double unused;
  CHECK(findQuantiles(context, column, scaled, {{0.5}}, &unused).invalidWeight == double(position));
}

}  // namespace unboxed::test
