// Counts, extremes, ranks and bins.
#include "statistics/statistics.h"

#include "binding/exports.h"
#include "columns/copies.h"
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
  const bool descending = in.flag();
  const Ties ties = Ties(in.below(kTiesCount));
  rankElements(context, keys, descending, ties, result(in, Type::kFloat64, keys.size()).as<double>());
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
  exports.define<search>("searchSorted");
}

}  // namespace unboxed
