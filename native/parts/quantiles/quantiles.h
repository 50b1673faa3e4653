// Quantiles of each part. A NaN that the column does not omit makes the results of its part NaN.
#pragma once

#include "columns/column.h"
#include "parts/cuts/cut.h"
#include "quantiles/request.h"
#include "runtime/context.h"

namespace unboxed::parts {

// Stores all the results for one probability in `out`, then all those for the next.
void quantilesOfEach(const Context& context, const Column& column, const Cut& cut, const Quantiles& wanted,
                     double* out);

// Stores weighted quantiles in the layout of `quantilesOfEach`, for a cut that does not slide. The outcome's
// `numbers` are 0, unless the counts of some part add up to more than `kMostValues`.
Outcome weightedQuantilesOfEach(const Context& context, const Column& column, const Cut& cut,
                                const Weights& weights, const Quantiles& wanted, double* out);

// Stores the median absolute deviation of each part.
void madOfEach(const Context& context, const Column& column, const Cut& cut, double* out);

}  // namespace unboxed::parts
