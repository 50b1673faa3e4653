// The statistics of each part that one pass over its values finds.
#pragma once

#include "columns/column.h"
#include "parts/cuts/cut.h"
#include "runtime/context.h"

namespace unboxed::parts {

// In each of these, `out` has an element for each part. A NaN that the column does not omit makes NaN.

void countEach(const Context& context, const Column& column, const Cut& cut, uint32_t* out);
void sumEach(const Context& context, const Column& column, const Cut& cut, bool exact, double* out);
void meanOfEach(const Context& context, const Column& column, const Cut& cut, double* out);
void varianceOfEach(const Context& context, const Column& column, const Cut& cut, double ddof, double* out);
void extremeOfEach(const Context& context, const Column& column, const Cut& cut, bool greatest, double* out);

// The position of the first extreme or the first NaN, or -1.
void extremeIndexOfEach(const Context& context, const Column& column, const Cut& cut, bool greatest,
                        int64_t* out);

// The first `k` positions of the stable order of each part, for a cut that does not slide. `offsets` has one
// element more than there are parts, and gets where those of each begin in the 32-bit `indices`.
void firstIndicesOfEach(const Context& context, const Column& column, const Cut& cut, size_t k,
                        bool descending, uint32_t* offsets, Span indices);

}  // namespace unboxed::parts
