// The statistics of groups that one pass finds, with no sort by group.
//
// Each function does what its namesake in folds.h does, and returns true. Or it returns false at once, if the
// cut is not into groups, or the groups are too many for a table of states.
#pragma once

#include "columns/column.h"
#include "parts/cuts/cut.h"
#include "parts/folds/integers.h"
#include "runtime/context.h"

namespace unboxed::parts {

bool momentOfGroups(const Context& context, const Column& column, const Cut& cut, Moment moment, double* out);
// The exact sum also returns false for floats.
bool exactSumOfGroups(const Context& context, const Column& column, const Cut& cut, IntegerForm form,
                      double* out);
bool extremeOfGroups(const Context& context, const Column& column, const Cut& cut, bool greatest,
                     IntegerForm form, double* out);
bool extremeIndexOfGroups(const Context& context, const Column& column, const Cut& cut, bool greatest,
                          int64_t* out);
// The top k also returns false for a large `k`.
bool firstIndicesOfGroups(const Context& context, const Column& column, const Cut& cut, size_t k,
                          bool descending, uint32_t* offsets, Span indices);

}  // namespace unboxed::parts
