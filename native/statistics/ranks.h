// The rank of each element of a column of any type.
#pragma once

#include "columns/column.h"
#include "runtime/context.h"

namespace unboxed {

// The values are the indices of `TIES` in lib/statistics/ranks.ts.
enum class Ties { kAverage, kMin, kMax, kDense, kOrdinal };
constexpr int kTiesCount = 5;

struct RankRules {
  bool descending = false;
  Ties ties = Ties::kAverage;
  // Whether each rank is divided by the number of values ranked, or for `kDense` by that of the distinct
  // ones.
  bool asFraction = false;
};

// Returns twice the rank of the `distinct`th value, whose elements fill the sorted places from `first` to
// before `end`. Twice an average rank is whole. For `kOrdinal`, the rank is that of the first element.
template <class Doubled>
Doubled doubledRank(Ties ties, Doubled first, Doubled end, Doubled distinct) {
  return ties == Ties::kAverage ? first + 1 + end
         : ties == Ties::kMax   ? 2 * end
         : ties == Ties::kDense ? 2 * distinct
                                : 2 * (first + 1);
}

// Stores the rank of each element, from 1, or NaN for one that is absent or NaN. The two zeros tie. A short
// column allocates nothing.
void rankElements(const Context& context, const Column& keys, const RankRules& rules, double* out);

}  // namespace unboxed
