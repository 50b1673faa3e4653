// The mode, the number of distinct values and the trimmed mean, of a column and of its slices.
#include "statistics/distribution.h"

#include "binding/element.h"
#include "binding/parts/cuts.h"
#include "binding/parts/integers.h"
#include "parts/folds/distribution.h"

namespace unboxed {
namespace {

using namespace parts;

double readTrimmedFraction(Arguments& in) {
  const double fraction = in.real();
  in.require(fraction >= 0 && fraction < 0.5, "the fraction to trim is out of range");
  return fraction;
}

template <class Result>
Target<Result> readSliceTarget(Arguments& in, const Column& column, size_t series = 1) {
  const Target<Result> target(in, column, series);
  in.require(!slides(target.cut), "windows do not have this statistic");
  return target;
}

Value mode(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  uint64_t stored = 0;
  return findMode(context, values, {values.type(), &stored, 1}) ? element(in, values.type(), &stored)
                                                                : Value{};
}

Value distinct(Context& context, Arguments& in) {
  return number(in, countDistinct(context, in.streamedColumn()));
}

Value trimmedMean(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  return number(in, trimmedMeanOf(context, values, readTrimmedFraction(in)));
}

Value modes(Context& context, Arguments& in) {
  const Column column = in.column();
  const IntegerForm form = readForm(in, column);
  const auto target = readSliceTarget<double>(in, column, seriesOf(form));
  modeOfEach(context, column, target.cut, form, target.data());
  return {};
}

Value distinctCounts(Context& context, Arguments& in) {
  const Column column = in.column();
  const auto target = readSliceTarget<uint32_t>(in, column);
  countDistinctInEach(context, column, target.cut, target.data());
  return {};
}

Value trimmedMeans(Context& context, Arguments& in) {
  const Column column = in.column();
  const double fraction = readTrimmedFraction(in);
  const auto target = readSliceTarget<double>(in, column);
  trimmedMeanOfEach(context, column, target.cut, fraction, target.data());
  return {};
}

}  // namespace

void defineDistribution(Exports& exports) {
  exports.define<mode>("mode");
  exports.define<distinct>("countDistinct");
  exports.define<trimmedMean>("trimmedMean");
  exports.define<modes>("modeOfEach");
  exports.define<distinctCounts>("countDistinctInEach");
  exports.define<trimmedMeans>("trimmedMeanOfEach");
}

}  // namespace unboxed
