// Sums, means and variances of a whole column.
#include "binding/moments.h"

#include "binding/exports.h"
#include "statistics/statistics.h"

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

}  // namespace

void defineMoments(Exports& exports) {
  exports.define<sum>("sum");
  exports.define<exactSum>("exactSum");
  exports.define<moment>("moment");
}

}  // namespace unboxed
