// Counts, sums, moments, extremes and top-k of each part.

#include "parts/folds/folds.h"
#include "binding/exports.h"
#include "binding/moments.h"
#include "binding/parts/cuts.h"
#include "binding/parts/integers.h"

namespace unboxed {

namespace {

using namespace parts;

Value count(Context& context, Arguments& in) {
  const Column column = in.column();
  const Target<uint32_t> target(in, column);
  countEach(context, column, target.cut, target.data());
  return {};
}

Value moment(Context& context, Arguments& in) {
  const Column column = in.column();
  const Moment wanted = readMoment(in);
  const Target<double> target(in, column);
  momentOfEach(context, column, target.cut, wanted, target.data());
  return {};
}

Value weightedMoment(Context& context, Arguments& in) {
  const Column column = in.column();
  const Moment wanted = readMoment(in);
  const WeightArguments given(in, column.size());
  const Target<double> target(in, column);
  in.require(!slides(target.cut), "windows take no weights");
  given.ifValid(context, [&](Outcome& outcome) {
    weightedMomentOfEach(context, column, target.cut, given.weights, wanted, outcome, target.data());
  });
  return {};
}

Value cdf(Context& context, Arguments& in) {
  const Column column = in.column();
  const Threshold threshold = readThreshold(in);
  const Target<double> target(in, column);
  in.require(!slides(target.cut), "windows have no cdf");
  cdfOfEach(context, column, target.cut, threshold, target.data());
  return {};
}

// Integers are always added exactly.
Value sum(Context& context, Arguments& in) {
  const Column column = in.column();
  const bool isExact = in.flag() || !isFloat(column.type());
  const IntegerForm form = readForm(in, column);
  const Target<double> target(in, column, seriesOf(form));
  if (isExact) {
    exactSumOfEach(context, column, target.cut, form, target.data());
  } else {
    momentOfEach(context, column, target.cut, {Moment::kSum}, target.data());
  }
  return {};
}

Value extreme(Context& context, Arguments& in) {
  const Column column = in.column();
  const bool greatest = in.flag();
  const IntegerForm form = readForm(in, column);
  const Target<double> target(in, column, seriesOf(form));
  extremeOfEach(context, column, target.cut, greatest, form, target.data());
  return {};
}

Value extremeIndex(Context& context, Arguments& in) {
  const Column column = in.column();
  const bool greatest = in.flag();
  const Target<int64_t> target(in, column);
  extremeIndexOfEach(context, column, target.cut, greatest, target.data());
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
  exports.define<count>("countEach");
  exports.define<moment>("momentOfEach");
  exports.define<weightedMoment>("weightedMomentOfEach");
  exports.define<cdf>("cdfOfEach");
  exports.define<sum>("sumEach");
  exports.define<extreme>("extremeOfEach");
  exports.define<extremeIndex>("extremeIndexOfEach");
  exports.define<firstIndices>("firstIndicesOfEach");
}

}  // namespace unboxed
