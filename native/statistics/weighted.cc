// A weighted mean adds exact products, and divides once. A variance takes a second pass, with that mean as
// its pivot. If either may have overflowed or underflowed, it is found again at another scale.
#include "statistics/weighted.h"

#include <functional>

#include "columns/doubles.h"
#include "quantiles/double_double.h"
#include "statistics/fold.h"
#include "statistics/int128.h"

namespace unboxed {
namespace {

constexpr size_t kRows = kBlock<int64_t>;

// The powers of two by which values and weights are multiplied as they are read.
struct Scales {
  double values = 1, weights = 1;
};

// Up to `kRows` elements, each the exact sum of a value and a remainder. An absent one has a weight of 0, and
// one of no weight has a value of 0.
struct Rows {
  size_t count;
  double values[kRows], remainders[kRows], weights[kRows];
};

// A mean's pass sums products and weights. A variance's pass sums weighted deviations and their squares.
struct Sums {
  FloatSum first, second;
};

class WeightedValues {
 public:
  WeightedValues(const Context& context, const Column& values, Span weights)
      : context_(context), values_(values), weights_(weights) {}

  double find(Moment moment, Outcome& outcome) {
    const Attempt plain = attempt(moment);
    outcome.numbers = plain.weight;
    if (plain.weight == 0) return NAN;
    if (plain.isInRange) return plain.result;

    const Extent extent = measure();
    outcome.nans += extent.nans;
    if (extent.nonFinite != 0) return needsDeviations(moment) ? NAN : extent.nonFinite;
    // Counts must keep their own scale, and are never out of range.
    scales_ = {scaleFor(extent.greatestValue), needsDeviations(moment) ? 1 : scaleFor(extent.greatestWeight)};
    const double result = attempt(moment).result / scales_.values;
    return moment.kind == Moment::kVariance ? result / scales_.values : result;
  }

 private:
  struct Attempt {
    double result, weight;
    bool isInRange;
  };

  // What the elements that have weight span. `nonFinite` is the sum of those that are not finite.
  struct Extent {
    double greatestValue, greatestWeight, nonFinite, nans;
  };

  const Context& context_;
  const Column& values_;
  const Span weights_;
  Scales scales_;

  // The scale that takes `greatest` towards 2^400. Sums of products of two such numbers stay finite.
  static double scaleFor(double greatest) {
    return greatest == 0 ? 1 : std::ldexp(1, std::min(400 - std::ilogb(greatest), 1000));
  }

  // Whether a sum is finite, and too large for what underflowed in its terms to matter.
  static bool isInRange(double sum) { return std::isfinite(sum) && std::abs(sum) > 0x1p-800; }

  bool hasRemainders() const { return values_.type() == Type::kInt64 || values_.type() == Type::kUint64; }

  FloatSum sumOf(const double* terms, size_t n) const {
    return context_.kernels<int64_t>().sumFloats(terms, n);
  }

  template <class K>
  void read(const Source<K>& source, size_t position, Rows& rows) const {
    BlockRoom<K> room;
    const size_t n = rows.count;
    const Block<K> block = source.read(position, n, room);
    const double* const given = readDoubles(context_, weights_.slice(position, n), rows.weights);
    const double* const weights = presentWeights(context_, block, given, rows.weights);
    const double* const values = source.doubles(block, rows.values);
    const Scales scales = scales_;
    for (size_t i = 0; i < n; i++) {
      const double value = values[i], weight = weights[i];
      rows.values[i] = (weight > 0 ? value : 0) * scales.values;
      rows.weights[i] = weight * scales.weights;
      rows.remainders[i] = 0;
    }
    if (!hasRemainders()) return;
    for (size_t i = 0; i < n; i++) {
      const K element = block.elements[i];
      const Int128 integer =
          values_.type() == Type::kInt64 ? Int128::of(element) : Int128::of(uint64_t(element));
      rows.remainders[i] = exactly(integer).error * scales.values;
    }
  }

  // Joins `summaryOf(rows)` of all the rows, in order.
  template <class Summary, class Summarise, class Join>
  Summary fold(const Summarise& summaryOf, const Join& join) const {
    Summary all = {};
    withSource(context_, values_, false, [&](const auto& source) {
      const auto summarise = [&](size_t begin, size_t end) {
        Summary own = {};
        Rows rows;
        for (size_t position = begin; position < end; position += rows.count) {
          rows.count = std::min(kRows, end - position);
          read(source, position, rows);
          own = join(own, summaryOf(rows));
        }
        return own;
      };
      foldInOrder(source, summarise, [&](const Summary& own) { all = join(all, own); });
    });
    return all;
  }

  Sums sumAll(const std::function<Sums(Rows&)>& sumsOf) const {
    return fold<Sums>(sumsOf, [](Sums a, Sums b) -> Sums {
      return {joined(a.first, b.first), joined(a.second, b.second)};
    });
  }

  Attempt attempt(Moment moment) const {
    const auto [total, weights] = sumAll([this](Rows& rows) -> Sums {
      for (size_t i = 0; i < rows.count; i++) {
        const DoubleDouble product = exactProduct(rows.values[i], rows.weights[i]);
        rows.values[i] = product.upper;
        rows.remainders[i] = product.lower + rows.remainders[i] * rows.weights[i];
      }
      return {joined(sumOf(rows.values, rows.count), sumOf(rows.remainders, rows.count)),
              sumOf(rows.weights, rows.count)};
    });
    const double weight = sumFrom(weights);
    const DoubleDouble mean = quotientOf(total, weights);
    if (!needsDeviations(moment))
      return {mean.upper, weight, isInRange(sumFrom(total)) && isInRange(weight) && isInRange(mean.upper)};

    // The pivot is a number that the elements could equal, so that equal ones deviate by exactly 0.
    const DoubleDouble pivot = {
        mean.upper, hasRemainders() ? std::round(mean.lower / scales_.values) * scales_.values : 0};
    const auto [sum, squares] = sumAll([this, pivot](Rows& rows) -> Sums {
      for (size_t i = 0; i < rows.count; i++) {
        const double deviation = (rows.values[i] - pivot.upper) + (rows.remainders[i] - pivot.lower);
        rows.values[i] = rows.weights[i] * deviation;
        rows.remainders[i] = rows.values[i] * deviation;
      }
      return {sumOf(rows.values, rows.count), sumOf(rows.remainders, rows.count)};
    });
    const double variance = weight > moment.ddof
                                ? varianceFrom(rounded(Deviations<double>{sum, squares}), weight, moment.ddof)
                                : NAN;
    return {moment.kind == Moment::kVariance ? variance : std::sqrt(variance), weight, isInRange(variance)};
  }

  static DoubleDouble quotientOf(FloatSum dividend, FloatSum divisor) {
    const DoubleDouble a = exactSum(dividend.sum, dividend.error), b = exactSum(divisor.sum, divisor.error);
    const double quotient = a.upper / b.upper;
    const DoubleDouble back = exactProduct(quotient, b.upper);
    return exactSum(quotient, ((a.upper - back.upper) - back.lower + a.lower - quotient * b.lower) / b.upper);
  }

  Extent measure() const {
    const auto join = [](Extent a, Extent b) -> Extent {
      return {std::max(a.greatestValue, b.greatestValue), std::max(a.greatestWeight, b.greatestWeight),
              a.nonFinite + b.nonFinite, a.nans + b.nans};
    };
    const auto extentOf = [&](const Rows& rows) {
      Extent extent = {};
      for (size_t i = 0; i < rows.count; i++) {
        const double x = rows.values[i];
        extent = join(extent, std::isfinite(x) ? Extent{std::abs(x), rows.weights[i], 0, 0}
                                               : Extent{0, 0, x, double(std::isnan(x))});
      }
      return extent;
    };
    return fold<Extent>(extentOf, join);
  }
};

}  // namespace

double weightedMomentOf(const Context& context, const Column& values, Span weights, Moment moment,
                        Outcome& outcome) {
  return WeightedValues(context, values, weights).find(moment, outcome);
}

}  // namespace unboxed
