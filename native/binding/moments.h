// Reads the arguments that the moments of a column share with those of its parts.
#pragma once

#include "base/moments.h"
#include "binding/arguments.h"
#include "binding/quantile_buffer.h"
#include "quantiles/weight_check.h"
#include "statistics/cdf.h"

namespace unboxed {

// Takes the kind of moment, and then `ddof`.
inline Moment readMoment(Arguments& in) {
  const auto kind = Moment::Kind(in.below(kMomentKindCount));
  return {kind, double(in.count())};
}

// Takes a type of 64 bits, and an array with one number of that type.
inline Threshold readThreshold(Arguments& in) {
  const Span given = in.typedInput();
  in.require(widthOf(given.type) == 8 && given.size == 1, "the threshold is not one number of 64 bits");
  return {given.type, *given.as<int64_t>()};
}

// Takes a quantile buffer for the outcome, the kind of weighting, and the weights of `size` elements.
struct WeightArguments {
  Span head;
  Weighting weighting;
  Span weights;

  WeightArguments(Arguments& in, size_t size)
      : head(in.span(Type::kFloat64)),
        weighting(Weighting(in.below(kWeightingCount))),
        weights(in.typedInput()) {
    in.require(head.size >= kOutcomeFields, "the quantile buffer is too short");
    in.require(weights.size == size, "the weights differ in length");
  }

  // Calls `compute(outcome)` unless a weight is not valid, and stores the outcome either way.
  template <class Compute>
  void ifValid(const Context& context, const Compute& compute) const {
    Outcome outcome;
    const size_t invalid = firstInvalidWeight(context, weighting, weights);
    if (invalid < weights.size) {
      outcome.invalidWeight = double(invalid);
    } else {
      compute(outcome);
    }
    storeOutcome(outcome, head.as<double>());
  }
};

}  // namespace unboxed
