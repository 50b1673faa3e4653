// Quantiles of each part. A NaN that the column does not omit makes the results of its part NaN.
#pragma once

#include "columns/column.h"
#include "parts/cuts/cut.h"
#include "quantiles/request.h"
#include "runtime/context.h"

namespace unboxed::parts {

// `out` has all the results for one p, then all those for the next.
void quantilesOfEach(const Context& context, const Column& column, const Cut& cut, const Quantiles& wanted,
                     double* out);

// Likewise, for a cut that does not slide. The outcome's `numbers` are 0, unless a part counts too many.
Outcome weightedQuantilesOfEach(const Context& context, const Column& column, const Cut& cut,
                                const Weights& weights, const Quantiles& wanted, double* out);

// `out` has an element for each part.
void madOfEach(const Context& context, const Column& column, const Cut& cut, double* out);

}  // namespace unboxed::parts
