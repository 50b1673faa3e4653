// The statistics of each part that one pass over its values finds.
#pragma once

#include "columns/column.h"
#include "parts/cuts/cut.h"
#include "parts/folds/integers.h"
#include "quantiles/request.h"
#include "runtime/context.h"
#include "statistics/cdf.h"

namespace unboxed::parts {

// In each of these functions, `out` has an element for each part, or two series of them if `form` asks for
// remainders. A NaN that the column does not omit makes its part's result NaN.

void countEach(const Context& context, const Column& column, const Cut& cut, uint32_t* out);
void momentOfEach(const Context& context, const Column& column, const Cut& cut, Moment moment, double* out);
// A sum of floats is rounded once, and takes no `form` but `kDouble`.
void exactSumOfEach(const Context& context, const Column& column, const Cut& cut, IntegerForm form,
                    double* out);
void extremeOfEach(const Context& context, const Column& column, const Cut& cut, bool greatest,
                   IntegerForm form, double* out);

// `weightedMomentOfEach` and `cdfOfEach` are for slices only. The first does `weightedMomentOf` for each
// slice, and reports the greatest total weight of a slice.
void weightedMomentOfEach(const Context& context, const Column& column, const Cut& cut, Span weights,
                          Moment moment, Outcome& outcome, double* out);
void cdfOfEach(const Context& context, const Column& column, const Cut& cut, Threshold threshold,
               double* out);

// Finds the position of each part's first extreme or first NaN, or -1 if it has no values.
void extremeIndexOfEach(const Context& context, const Column& column, const Cut& cut, bool greatest,
                        int64_t* out);

// Finds the first `k` positions in the stable order of each slice. `offsets` has one element more than there
// are slices, and gets where the positions of each slice begin in the 32-bit `indices`.
void firstIndicesOfEach(const Context& context, const Column& column, const Cut& cut, size_t k,
                        bool descending, uint32_t* offsets, Span indices);

}  // namespace unboxed::parts
