// The reference is arithmetic on floats of 113 bits, which hold every element of every type.
#include "test/native/statistics/statistics.h"

#include <cfloat>

#include "statistics/bin_starts.h"
#include "statistics/cdf.h"
#include "statistics/statistics.h"
#include "statistics/weighted.h"
#include "test/native/support/check.h"

namespace unboxed::test {
namespace {

#ifdef __x86_64__
using Precise = __float128;
#else
using Precise = long double;
#endif

Precise absolute(Precise x) { return x < 0 ? -x : x; }

std::vector<long double> numbersOf(const Model& model) {
  static_assert(LDBL_MANT_DIG >= 64);
  std::vector<long double> numbers;
  for (Bits bits : model.elements) numbers.push_back(numberOf(model.type, bits));
  return numbers;
}

bool same(double a, double b) { return bitsOf(a) == bitsOf(b) || (std::isnan(a) && std::isnan(b)); }

// Whether `found` is the rounding of something within `slack` of `expected`.
bool isNear(double found, Precise expected, Precise slack) {
  if (expected != expected || slack - slack != 0) return same(found, double(expected));
  return found >= double(expected - slack) && found <= double(expected + slack);
}

// Elements of any type, most of them equal or next to those of `model`.
Model neighboursOf(const Model& model, Type type, size_t count, Dice& dice) {
  Elements elements(count);
  for (Bits& bits : elements) {
    bits = dice() % 2 ? edge(type, dice()) : truncated(type, dice());
    if (model.size() == 0 || dice() % 4 == 0) continue;
    const long double x = numberOf(model.type, model.elements[dice() % model.size()]);
    withValueType(type, [&](auto zero) {
      using Limits = std::numeric_limits<decltype(zero)>;
      if (x >= Limits::lowest() && x <= Limits::max())
        bits = truncated(type, bitsOf(decltype(zero)(x)) + dice() % 3 - 1);
    });
  }
  return {type, elements};
}

}  // namespace

void checkSums(const Context& context, const Column& column, const Model& present) {
  const std::vector<long double> numbers = numbersOf(present);
  const Precise n = Precise(numbers.size());
  Precise sum = 0, magnitude = 0, shifted = 0, squares = 0;
  for (long double x : numbers) sum += x, magnitude += absolute(x), shifted += Precise(x) - numbers[0];
  for (long double x : numbers) {
    const Precise deviation = Precise(x) - numbers[0] - shifted / n;
    squares += deviation * deviation;
  }

  // The reference's own error, and that of a sum in twice the precision of a double.
  const Precise slack = isFloat(present.type) ? magnitude * n * 0x1p-112 : 0, compensated = slack * 1024;
  if (!isFloat(present.type)) {
    const Int128 total = sumOfIntegers(context, column);
    CHECK(total.low == uint64_t(__int128(sum)) && total.high == uint64_t(__int128(sum) >> 64));
  }
  const double results[] = {sumOf(context, column, true), sumOf(context, column), meanOf(context, column),
                            spreadOf(context, column, {Moment::kVariance, 1})};
  CHECK(isNear(results[0], sum, slack));
  CHECK(isNear(results[1], sum, compensated));
  CHECK(isNear(results[2], sum / n, compensated / n + DBL_TRUE_MIN * isFloat(present.type)));
  CHECK(n <= 1 ? std::isnan(results[3])
               : isNear(results[3], squares / (n - 1), squares / n * 0x1p-49 + 4 * DBL_TRUE_MIN));

  // Equal weights change no mean, and counts of 1 no variance.
  std::vector<uint8_t> ones(column.size() + 1, 1);
  const Span weights = {Type::kUint8, ones.data(), column.size()};
  Outcome outcome;
  const double weightedMean = weightedMomentOf(context, column, weights, {Moment::kMean}, outcome);
  CHECK(isNear(weightedMean, sum / n, magnitude * 0x1p-100 + DBL_TRUE_MIN));
  CHECK(outcome.numbers == double(numbers.size()) && outcome.nans == double(present.nans()));
  const double counted = weightedMomentOf(context, column, weights, {Moment::kVariance, 1}, outcome);
  CHECK(n <= 1 ? std::isnan(counted)
               : isNear(counted, squares / (n - 1), squares / n * 0x1p-49 + 4 * DBL_TRUE_MIN));

  const double x = numbers.empty() || std::isnan(numbers[0]) ? 0 : double(numbers[0]);
  const auto atMost =
      std::count_if(numbers.begin(), numbers.end(), [=](long double each) { return each <= x; });
  CHECK(same(cdfOf(context, column, {Type::kFloat64, bitCast<int64_t>(x)}),
             present.nans() > 0 ? NAN : double(atMost) / double(n)));

  const Context plain = {&kScalar};
  CHECK(same(results[0], sumOf(plain, column, true)) && same(results[1], sumOf(plain, column)));
  CHECK(same(results[2], meanOf(plain, column)) &&
        same(results[3], spreadOf(plain, column, {Moment::kVariance, 1})));
}

void checkBins(const Context& context, const Column& column, const Model& present, Dice& dice) {
  std::vector<long double> numbers = numbersOf(present);
  numbers.erase(std::remove_if(numbers.begin(), numbers.end(), [](auto x) { return std::isnan(x); }),
                numbers.end());
  const auto [low, high] = rangeOf(context, column);
  if (present.nans() > 0) {
    CHECK(std::isnan(low) && std::isnan(high));
  } else if (numbers.empty()) {
    CHECK(low > high);
  } else {
    const auto [least, greatest] = std::minmax_element(numbers.begin(), numbers.end());
    CHECK(low == *least || (low < *least && std::nextafter(low, HUGE_VAL) > *least));
    CHECK(high == *greatest || (high > *greatest && std::nextafter(high, -HUGE_VAL) < *greatest));
  }

  constexpr size_t kMostBins[] = {4, 4, 40, 40, 600};
  const size_t bins = dice() % kMostBins[dice() % std::size(kMostBins)] + 1;
  std::vector<double> edges;
  for (long double x : numbersOf(neighboursOf(present, Type::kFloat64, bins + 1, dice)))
    edges.push_back(std::isnan(x) ? 0.5 : double(x));
  std::sort(edges.begin(), edges.end());
  if (const double step = (edges[bins] - edges[0]) / double(bins); std::isfinite(step) && dice() % 2) {
    for (size_t i = 1; i < bins; i++) edges[i] = std::min(double(i) * step + edges[0], edges[bins]);
    if (present.type == Type::kFloat32 && dice() % 2) {
      for (double& edge : edges) edge = std::abs(edge) <= FLT_MAX ? double(float(edge)) : edge;
    }
  }

  std::vector<uint32_t> expected(bins), counts(bins, 7);
  for (long double x : numbers) {
    if (x >= edges[0] && x <= edges[bins])
      expected[size_t(std::upper_bound(edges.begin(), edges.end() - 1, x) - edges.begin()) - 1]++;
  }
  countInBins(context, column, edges.data(), bins, counts.data());
  CHECK(counts == expected);
}

namespace {

void checkBinStarts(const Context& context, const Model& model, Dice& dice) {
  const Layout layout(model, dice);
  const std::vector<long double> numbers = numbersOf(model);
  std::vector<uint64_t> starts(model.size());
  std::vector<uint8_t> validity((model.size() + 7) / 8);
  const BinStarts out = {starts.data(), validity.data()};
  const auto check = [&](size_t nulls, const auto& startOf) {
    for (size_t i = 0; i < model.size(); i++) {
      const bool isNumber = layout.isPresent[i] && !std::isnan(numbers[i]);
      const std::optional<Bits> expected = isNumber ? startOf(numbers[i]) : std::nullopt;
      CHECK((validity[i / 8] >> i % 8 & 1) == expected.has_value());
      CHECK(expected ? starts[i] == *expected : nulls-- > 0);
    }
    CHECK(nulls == 0);
  };

  check(roundDownDoubles(context, layout.column(), 1, 2.5, out),
        [](long double x) { return std::optional(bitsOf(1 + std::floor((double(x) - 1) / 2.5) * 2.5)); });

  std::vector<double> edges;
  for (long double x : numbersOf(neighboursOf(model, Type::kFloat64, dice() % 30 + 2, dice)))
    edges.push_back(std::isnan(x) ? 0.5 : double(x));
  std::sort(edges.begin(), edges.end());
  std::vector<uint64_t> bins(edges.size() - 1);
  std::iota(bins.begin(), bins.end(), 0);
  const Span edgeSpan = {Type::kFloat64, edges.data(), edges.size()};
  check(roundDownToEdges(context, layout.column(), edgeSpan, bins.data(), out), [&](long double x) {
    const Bits bin = Bits(std::upper_bound(edges.begin(), edges.end() - 1, x) - edges.begin()) - 1;
    return x >= edges[0] && x <= edges.back() ? std::optional(bin) : std::nullopt;
  });

  if (isFloat(model.type)) return;
  const uint64_t width = std::max<uint64_t>((uint64_t(dice()) << 32 ^ dice()) >> dice() % 64, 1);
  const uint64_t phase = dice() % width;
  const long double least = model.type == Type::kUint64 ? 0 : -0x1p63L;
  const auto heightOf = [&](long double x) { return uint64_t(x - least); };
  const std::optional<size_t> nulls = roundDownIntegers(context, layout.column(), phase, width, out);
  const auto fits = [&](size_t i) { return heightOf(numbers[i]) >= phase; };
  CHECK(nulls.has_value() == std::all_of(layout.positions.begin(), layout.positions.end(), fits));
  if (!nulls) return;
  check(*nulls, [&](long double x) {
    return std::optional<Bits>(phase + (heightOf(x) - phase) / width * width - uint64_t(-least));
  });
}

}  // namespace

void checkSearches(const Context& context, const Model& model, Dice& dice) {
  checkBinStarts(context, model, dice);
  Elements elements(model.size());
  for (size_t i = 0; i < model.size(); i++) elements[i] = model.elements[model.positionOf(i)];
  const Model sorted(model.type, elements);
  const Layout layout(sorted, dice);
  const std::vector<long double> numbers = numbersOf(sorted);

  const Type type = dice() % 2 ? model.type : Type(dice() % kTypeCount);
  const Model values = neighboursOf(model, type, dice() % 40, dice);
  std::vector<Bits> memory(values.size() + 1);
  for (size_t i = 0; i < values.size(); i++)
    std::memcpy(reinterpret_cast<char*>(memory.data()) + i * widthOf(type), &values.elements[i],
                widthOf(type));

  const bool afterTies = dice() % 2;
  std::vector<uint32_t> found(values.size());
  searchSorted(context, layout.column(), Span{type, memory.data(), values.size()}, afterTies, found.data());
  const auto less = [](long double a, long double b) { return !std::isnan(a) && !(a >= b); };
  for (size_t i = 0; i < values.size(); i++) {
    const long double x = numberOf(type, values.elements[i]);
    const auto end =
        std::partition_point(layout.positions.begin(), layout.positions.end(), [&](size_t position) {
          return afterTies ? !less(x, numbers[position]) : less(numbers[position], x);
        });
    CHECK(found[i] == (end == layout.positions.begin() ? 0 : end[-1] + 1));
  }
}

}  // namespace unboxed::test
