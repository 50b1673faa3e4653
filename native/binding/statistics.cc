// Counts, extremes, ranks and bins.
#include "statistics/statistics.h"

#include "binding/exports.h"
#include "binding/rank_rules.h"
#include "columns/copies.h"
#include "statistics/bin_starts.h"
#include "statistics/ranks.h"

namespace unboxed {
namespace {

// The next argument, which receives `size` elements of `type`.
Span result(Arguments& in, Type type, size_t size) {
  const Span out = in.span(type);
  in.require(out.size == size, "the array for the result has the wrong length");
  return out;
}

Value count(Context& context, Arguments& in) {
  return number(in, countPresent(context, in.streamedColumn()));
}

Value extremeIndex(Context& context, Arguments& in) {
  const Column keys = in.streamedColumn();
  const size_t position = findExtreme(context, keys, in.flag());
  return position < keys.size() ? number(in, position) : number(in, -1);
}

Value rank(Context& context, Arguments& in) {
  const Column keys = in.column();
  const RankRules rules = readRankRules(in);
  rankElements(context, keys, rules, result(in, Type::kFloat64, keys.size()).as<double>());
  return {};
}

Value range(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  double* out = result(in, Type::kFloat64, 2).as<double>();
  const auto [low, high] = rangeOf(context, values);
  out[0] = low, out[1] = high;
  return {};
}

Value histogram(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  const Span given = in.input(Type::kFloat64);
  // The copy is what is checked, since the array may be shared.
  const std::vector<double> edges(given.as<double>(), given.as<double>() + given.size);
  in.require(edges.size() >= 2 && edges.size() <= kMaxLength, "the number of edges is out of range");
  for (size_t i = 1; i < edges.size(); i++) in.require(edges[i - 1] <= edges[i], "the edges must not fall");
  const Span counts = result(in, Type::kUint32, edges.size() - 1);
  countInBins(context, values, edges.data(), counts.size, counts.as<uint32_t>());
  return {};
}

// Reads the next two arguments, which receive the starts of the bins of `values` and their validity bitmap.
BinStarts binStartsFor(Arguments& in, const Column& values) {
  const size_t n = values.size();
  uint64_t* starts = result(in, Type::kUint64, n).as<uint64_t>();
  return {starts, result(in, Type::kUint8, n / 8 + (n % 8 != 0)).as<uint8_t>()};
}

Value roundDoubles(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  const double origin = in.real(), width = in.real();
  return number(in, roundDownDoubles(context, values, origin, width, binStartsFor(in, values)));
}

Value roundIntegers(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  const Span given = in.input(Type::kUint64);
  in.require(given.size == 2, "there must be a phase and a width");
  // The phase and the width are read once, so that the width that is checked is the one that divides.
  const volatile uint64_t* phaseAndWidth = given.as<uint64_t>();
  const uint64_t phase = phaseAndWidth[0], width = phaseAndWidth[1];
  in.require(width > 0, "the width must be positive");
  const std::optional<size_t> nulls =
      roundDownIntegers(context, values, phase, width, binStartsFor(in, values));
  return nulls ? number(in, *nulls) : number(in, -1);
}

Value roundToEdges(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  const Span edges = in.typedInput(), starts = in.input(Type::kUint64);
  in.require(widthOf(edges.type) == 8, "the edges must be of a 64-bit type");
  in.require(starts.size > 0 && starts.size + 1 == edges.size, "there must be a start for each bin");
  return number(in,
                roundDownToEdges(context, values, edges, starts.as<uint64_t>(), binStartsFor(in, values)));
}

Value search(Context& context, Arguments& in) {
  const Column sorted = in.column(), values = in.typedInput();
  const bool afterTies = in.flag();
  searchSorted(context, sorted, values, afterTies, result(in, Type::kUint32, values.size()).as<uint32_t>());
  return {};
}

}  // namespace

void defineStatistics(Exports& exports) {
  exports.define<count>("count");
  exports.define<extremeIndex>("extremeIndex");
  exports.define<rank>("rankElements");
  exports.define<range>("range");
  exports.define<histogram>("histogram");
  exports.define<roundDoubles>("roundDownDoubles");
  exports.define<roundIntegers>("roundDownIntegers");
  exports.define<roundToEdges>("roundDownToEdges");
  exports.define<search>("searchSorted");
}

}  // namespace unboxed
