// Quantiles of long groups, in two passes that move few of their elements.
//
// A small sample gives each group a scale, which divides its values into even buckets. The first pass counts
// them, and the second collects the buckets that hold a wanted rank. A poor scale costs time, never a result.
#pragma once

#include "columns/column.h"
#include "parts/cuts/cut.h"
#include "quantiles/request.h"
#include "runtime/context.h"

namespace unboxed::parts {

// Returns whether the groups are long enough, for so many quantiles, to gain by this method.
bool suitBuckets(const Groups& groups, const Quantiles& wanted);

// Does the work of `quantilesOfEach` for groups that suit buckets. Returns false, having stored nothing, if
// the scales prove poor.
bool quantilesByBuckets(const Context& context, const Column& column, const Groups& groups,
                        const Quantiles& wanted, double* out);

}  // namespace unboxed::parts
