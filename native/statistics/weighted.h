// Means and variances of values that have weights or counts.
#pragma once

#include "base/moments.h"
#include "columns/column.h"
#include "quantiles/request.h"
#include "runtime/context.h"

namespace unboxed {

// Finds the mean, or for weights that are counts also the variance or the standard deviation. `weights` are
// valid, and of any type. An element of no weight is absent, even if it is NaN. Sets the `numbers` of
// `outcome` to the total weight, and adds to its `nans`.
double weightedMomentOf(const Context& context, const Column& values, Span weights, Moment moment,
                        Outcome& outcome);

}  // namespace unboxed
