// Sums, means, variances and the cdf of a whole column.
#include "binding/moments.h"

#include "binding/exports.h"
#include "statistics/statistics.h"
#include "statistics/weighted.h"

namespace unboxed {
namespace {

Value sum(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  if (isFloat(values.type())) return number(in, sumOf(context, values));
  const auto [low, high] = sumOfIntegers(context, values);
  return bigint(in, low, high);
}

Value exactSum(Context& context, Arguments& in) {
  return number(in, sumOf(context, in.streamedColumn(), true));
}

Value moment(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  return number(in, momentOf(context, values, readMoment(in)));
}

Value weightedMoment(Context& context, Arguments& in) {
  const Column values = in.column();
  const Moment wanted = readMoment(in);
  const WeightArguments given(in, values.size());
  double result = NAN;
  given.ifValid(context, [&](Outcome& outcome) {
    result = weightedMomentOf(context, values, given.weights, wanted, outcome);
  });
  return number(in, result);
}

Value cdf(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  return number(in, cdfOf(context, values, readThreshold(in)));
}

}  // namespace

void defineMoments(Exports& exports) {
  exports.define<sum>("sum");
  exports.define<exactSum>("exactSum");
  exports.define<moment>("moment");
  exports.define<weightedMoment>("weightedMoment");
  exports.define<cdf>("cdf");
}

}  // namespace unboxed
