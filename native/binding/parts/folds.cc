// Counts, sums, moments, extremes and top-k of each part.

#include "parts/folds/folds.h"
#include "binding/exports.h"
#include "binding/parts/cuts.h"

namespace unboxed {

namespace {

using namespace parts;

template <class Result, void (*kStatistic)(const Context&, const Column&, const Cut&, Result*)>
Value plain(Context& context, Arguments& in) {
  const Column column = in.column();
  const Target<Result> target(in, column);
  kStatistic(context, column, target.cut, target.data());
  return {};
}

template <class Result, void (*kStatistic)(const Context&, const Column&, const Cut&, bool, Result*)>
Value flagged(Context& context, Arguments& in) {
  const Column column = in.column();
  const bool flag = in.flag();
  const Target<Result> target(in, column);
  kStatistic(context, column, target.cut, flag, target.data());
  return {};
}

Value variance(Context& context, Arguments& in) {
  const Column column = in.column();
  const double ddof = in.real();
  const Target<double> target(in, column);
  varianceOfEach(context, column, target.cut, ddof, target.data());
  return {};
}

Value firstIndices(Context& context, Arguments& in) {
  const Column column = in.column();
  const size_t k = sizeUpTo(in, column.size());
  const bool descending = in.flag();
  const Span indices = in.span(Type::kUint32), offsets = in.span(Type::kUint32);
  const Cut cut = readCut(in, column);
  in.require(!slides(cut), "windows have no top k");
  in.require(
      indices.size <= column.size() && offsets.size - 1 == countParts(cut, column.size()) && offsets.size > 0,
      "an array for the result has the wrong length");
  firstIndicesOfEach(context, column, cut, k, descending, offsets.as<uint32_t>(), indices);
  return {};
}

}  // namespace

void definePartFolds(Exports& exports) {
  exports.define<plain<uint32_t, countEach>>("countEach");
  exports.define<flagged<double, sumEach>>("sumEach");
  exports.define<plain<double, meanOfEach>>("meanOfEach");
  exports.define<variance>("varianceOfEach");
  exports.define<flagged<double, extremeOfEach>>("extremeOfEach");
  exports.define<flagged<int64_t, extremeIndexOfEach>>("extremeIndexOfEach");
  exports.define<firstIndices>("firstIndicesOfEach");
}

}  // namespace unboxed
