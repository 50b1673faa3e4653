// The statistics of statistics/distribution.h, for each of some parts that do not overlap.
#pragma once

#include "columns/column.h"
#include "parts/cuts/cut.h"
#include "parts/folds/integers.h"
#include "runtime/context.h"

namespace unboxed::parts {

// In each of these functions, `out` has an element for each part, or two series of them if `form` asks for
// remainders.

void modeOfEach(const Context& context, const Column& column, const Cut& cut, IntegerForm form, double* out);
void countDistinctInEach(const Context& context, const Column& column, const Cut& cut, uint32_t* out);
void trimmedMeanOfEach(const Context& context, const Column& column, const Cut& cut, double fraction,
                       double* out);

}  // namespace unboxed::parts
