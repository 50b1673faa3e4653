// Reads the options that the ranks of a column and those of its parts share.
#pragma once

#include "binding/arguments.h"
#include "statistics/ranks.h"

namespace unboxed {

inline RankRules readRankRules(Arguments& in) { return {in.flag(), Ties(in.below(kTiesCount)), in.flag()}; }

}  // namespace unboxed
