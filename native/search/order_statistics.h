// Ranks and quantiles of a column, which is read about once and left untouched. The rules of
// ordering/ordering.h hold.
#pragma once

#include <cstdint>
#include <vector>

#include "columns/column.h"
#include "quantiles/request.h"
#include "runtime/context.h"

namespace unboxed {

// Stores the element of `rank` among those present in `out`, and returns their number. NaNs come last in both
// directions. A rank past the end gives any element.
size_t findRank(const Context& context, const Column& column, size_t rank, Span out, bool descending = false);

// Stores a double for each p. It is NaN if there is no answer, as when counts add up to over `kMostValues`.
Outcome findQuantiles(const Context& context, const Column& column, const Weights& weights,
                      const Quantiles& quantiles, double* out);

// Stores the element at or below each quantile in `out`, which has a place for each p, if there are answers.
Outcome findQuantileElements(const Context& context, const Column& column, const Weights& weights,
                             const Quantiles& quantiles, Span out);

// Stores the median of the absolute deviations from the median, or NaN.
Outcome findMad(const Context& context, const Column& column, bool omitsNans, double& out);

}  // namespace unboxed
