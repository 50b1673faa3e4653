// The rank of each element within its slice, or within its own window.
#pragma once

#include "parts/cuts/cut.h"
#include "statistics/ranks.h"

namespace unboxed::parts {

// Stores a result for each element of the column: its rank as `rankElements` would give it for its part
// alone. That is NaN for an element that is absent, is NaN, or lies in no part. A NaN does not count towards
// the `minCount` of a window.
void ranksOfEach(const Context& context, const Column& column, const Cut& cut, const RankRules& rules,
                 double* out);

}  // namespace unboxed::parts
