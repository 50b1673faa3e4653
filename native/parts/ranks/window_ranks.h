// The rank of each element within its own window.
#pragma once

#include "parts/cuts/cut.h"
#include "statistics/ranks.h"

namespace unboxed::parts {

// Does the work of `ranksOfEach` for a cut that slides.
void ranksInWindows(const Context& context, const Column& column, const Cut& windows, const RankRules& rules,
                    double* out);

}  // namespace unboxed::parts
