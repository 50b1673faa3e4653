// The mode, the number of distinct values and the trimmed mean of the present elements of a column of any
// type.
#pragma once

#include "columns/column.h"
#include "runtime/context.h"

namespace unboxed {

// Stores the most frequent element in `out`, and the least of them on a tie. Returns false if there is none,
// or if a NaN is present. Either zero counts as +0.
bool findMode(const Context& context, const Column& values, Span out);

// The two zeros are one value, and so are all NaNs.
size_t countDistinct(const Context& context, const Column& values);

// `cut` is the fraction of the values to leave out at each end, from 0 to below 0.5.
double trimmedMeanOf(const Context& context, const Column& values, double cut);

}  // namespace unboxed
