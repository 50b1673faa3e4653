// What a caller asks of a search for quantiles, and what the search reports besides the answers.
#pragma once

#include <vector>

#include "base/span.h"
#include "quantiles/weights.h"

namespace unboxed {

struct Quantiles {
  // The probabilities, each from 0 to 1.
  std::vector<double> ps;
  Method method = Method::kLinear;
  // If NaNs are not omitted, a single one makes every quantile NaN.
  bool omitsNans = false;
};

struct Weights {
  Weighting weighting = Weighting::kNone;
  // The weights are of any type, and as many as the column has positions.
  Span values = {};
};

// What a search saw of its input. Values that are absent or have no weight are not counted.
struct Outcome {
  // The number of values that are not NaN, or their total weight.
  double numbers = 0;
  double nans = 0;
  // An element that an answer rests on, if it is a signed 64-bit integer that a double may not hold; or 0.
  double unsafeInteger = 0;
  // The position of the first weight that is not valid, or -1. If there is one, the other fields are not set.
  double invalidWeight = -1;
};

}  // namespace unboxed
