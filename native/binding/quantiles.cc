// Ranks and quantiles of data in memory.
#include <cmath>

#include "binding/element.h"
#include "binding/exports.h"
#include "binding/quantile_buffer.h"
#include "quantiles/interpolation.h"
#include "quantiles/position.h"
#include "search/order_statistics.h"

namespace unboxed {
namespace {

// Reads a weighting and, unless that is none, a typed array of `size` weights.
Weights readWeights(Arguments& in, size_t size) {
  const Weighting weighting = Weighting(in.below(kWeightingCount));
  if (weighting == Weighting::kNone) return {};
  const Span values = in.typedInput();
  in.require(values.size == size, "the weights differ in length");
  return {weighting, values};
}

Value kthSmallest(Context& context, Arguments& in) {
  const Column keys = in.streamedColumn();
  const bool descending = in.flag();
  const size_t rank = in.below(keys.size());
  uint64_t cell = 0;
  const size_t count = findRank(context, keys, rank, {keys.type(), &cell, 1}, descending);
  return rank < count ? element(in, keys.type(), &cell) : Value{};
}

// Finds one quantile by the default method, without the cost of a quantile buffer. It returns `undefined` if
// the answer must rest on safe integers and does not.
Value quantile(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  const double p = in.real();
  const bool omitsNans = in.flag(), mustBeSafe = in.flag();
  in.require(p >= 0 && p <= 1, "a probability is out of range");
  double answer;
  const Outcome outcome = findQuantiles(context, values, {}, {{p}, Method::kLinear, omitsNans}, &answer);
  return mustBeSafe && outcome.unsafeInteger != 0 ? Value{} : number(in, answer);
}

Value quantiles(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  const auto [buffer, wanted] = QuantileBuffer::read(in, values.omitsNans());
  const Weights weights = readWeights(in, values.size());
  storeOutcome(findQuantiles(context, values, weights, wanted, buffer + kOutcomeFields), buffer);
  return {};
}

Value quantileElements(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  const Span out = in.span(values.type());
  const auto [buffer, wanted] = QuantileBuffer::read(in, values.omitsNans());
  const Weights weights = readWeights(in, values.size());
  in.require(out.size == wanted.ps.size(), "the array for the result has the wrong length");
  storeOutcome(findQuantileElements(context, values, weights, wanted, out), buffer);
  return {};
}

Value mad(Context& context, Arguments& in) {
  const Column values = in.streamedColumn();
  const Span buffer = in.span(Type::kFloat64);
  in.require(buffer.size > kOutcomeFields, "the quantile buffer is too short");
  double* cells = buffer.as<double>();
  storeOutcome(findMad(context, values, values.omitsNans(), cells[kOutcomeFields]), cells);
  return {};
}

// Returns the rank at or after which a quantile of sorted values lies, and stores its fraction as the sum of
// two doubles.
Value locateQuantile(Context&, Arguments& in) {
  const Method method = Method(in.below(kMethodCount));
  const uint64_t count = in.count();
  const double p = in.real();
  const Span out = in.span(Type::kFloat64);
  in.require(count > 0 && p >= 0 && p <= 1, "there is no such quantile");
  in.require(out.size == 2, "the array for the result has the wrong length");
  const Position position = positionOf(method, count, p);
  out.as<double>()[0] = position.fraction.upper, out.as<double>()[1] = position.fraction.lower;
  return number(in, double(position.rank));
}

Value interpolate(Context&, Arguments& in) {
  const double low = in.real(), high = in.real(), fraction = in.real(), error = in.real();
  in.require(low <= high && fraction >= 0 && fraction < 1 && std::abs(error) < kEpsilon,
             "the point is not between the two");
  return number(in, between(low, high, {fraction, error}));
}

Value prepareQuantiles(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  const Quantiles wanted = QuantileBuffer::read(in, in.flag()).quantiles;
  const Weighting weighting = Weighting(in.below(kWeightingCount));
  const auto values = takeInput(job, Job::kValues, in);
  const auto alongside = [&](Job::Slot slot) {
    const auto input = takeInput(job, slot, in);
    in.require(input->span().size == values->span().size, "the inputs differ in length");
    return input;
  };
  const auto mask = job.inputs[Job::kMask] ? alongside(Job::kMask) : nullptr;
  const auto weights = weighting != Weighting::kNone ? alongside(Job::kWeights) : nullptr;
  job.task = [=](const Context& own) {
    const Column column = values->column().where(mask ? mask->span().as<uint8_t>() : nullptr);
    const Weights given = weights ? Weights{weighting, weights->span()} : Weights{};
    return quantileResult(wanted.ps.size(),
                          [&](double* out) { return findQuantiles(own, column, given, wanted, out); });
  };
  return {};
}

}  // namespace

void defineQuantiles(Exports& exports) {
  exports.define<kthSmallest>("kthSmallest");
  exports.define<quantile>("quantile");
  exports.define<quantiles>("quantiles");
  exports.define<quantileElements>("quantileElements");
  exports.define<mad>("mad");
  exports.define<locateQuantile>("locateQuantile");
  exports.define<interpolate>("interpolate");
  exports.define<prepareQuantiles>("prepareQuantilesJob");
}

}  // namespace unboxed
