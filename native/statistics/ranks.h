// The rank of each element of a column of any type.
#pragma once

#include "columns/column.h"
#include "runtime/context.h"

namespace unboxed {

// The values are the indices of `TIES` in lib/.
enum class Ties { kAverage, kMin, kMax, kDense, kOrdinal };
constexpr int kTiesCount = 5;

// Stores the rank of each element, from 1, or NaN for one that is absent or NaN. The two zeros tie.
void rankElements(const Context& context, const Column& keys, bool descending, Ties ties, double* out);

}  // namespace unboxed
