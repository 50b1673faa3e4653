// Quantiles and median absolute deviations of each part.

#include "parts/quantiles/quantiles.h"
#include "binding/exports.h"
#include "binding/parts/cuts.h"
#include "binding/quantile_buffer.h"

namespace unboxed {

namespace {

using namespace parts;

Value quantiles(Context& context, Arguments& in) {
  const Column column = in.column();
  const Quantiles wanted = QuantileBuffer::read(in, false).quantiles;
  const Target<double> target(in, column, wanted.ps.size());
  quantilesOfEach(context, column, target.cut, wanted, target.data());
  return {};
}

Value weightedQuantiles(Context& context, Arguments& in) {
  const Column column = in.column();
  const auto [head, wanted] = QuantileBuffer::read(in, false);
  const Weighting weighting = Weighting(in.below(kWeightingCount));
  const Span weights = in.typedInput();
  const Target<double> target(in, column, wanted.ps.size());
  in.require(weights.size == column.size(), "the weights differ in length");
  in.require(weighting != Weighting::kNone && !slides(target.cut), "these parts cannot be weighted so");
  storeOutcome(
      weightedQuantilesOfEach(context, column, target.cut, {weighting, weights}, wanted, target.data()),
      head);
  return {};
}

Value mad(Context& context, Arguments& in) {
  const Column column = in.column();
  const Target<double> target(in, column);
  madOfEach(context, column, target.cut, target.data());
  return {};
}

}  // namespace

void definePartQuantiles(Exports& exports) {
  exports.define<quantiles>("quantilesOfEach");
  exports.define<weightedQuantiles>("weightedQuantilesOfEach");
  exports.define<mad>("madOfEach");
}

}  // namespace unboxed
