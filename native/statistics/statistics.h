// The statistics that need no sorting, of the present elements of a column of any type. No result depends on
// the instruction set, the number of threads, or how the column is cut into chunks.
#pragma once

#include <cmath>

#include "base/moments.h"
#include "columns/column.h"
#include "runtime/context.h"
#include "statistics/int128.h"

namespace unboxed {

// The sums, the mean and the variance allocate nothing on one thread, so they also suit short slices.
Int128 sumOfIntegers(const Context& context, const Column& values);

// The nearest double to the sum. Floats are added as if in twice the precision of a double, or if `exact`
// with no error. The result is infinite only if the true one is too large, or an element is infinite.
double sumOf(const Context& context, const Column& values, bool exact = false);

// The mean is NaN if there are no elements.
double meanOf(const Context& context, const Column& values);

// The variance or the standard deviation. It is NaN unless there are more elements than `ddof`, all finite.
double spreadOf(const Context& context, const Column& values, Moment moment);

inline double momentOf(const Context& context, const Column& values, Moment moment) {
  if (needsDeviations(moment)) return spreadOf(context, values, moment);
  return moment.kind == Moment::kMean ? meanOf(context, values) : sumOf(context, values);
}

// The greatest double that is no greater than any element, and the least that is no less. Both are NaN if an
// element is, and they are the wrong way round if there is none.
struct Range {
  double low, high;
};
Range rangeOf(const Context& context, const Column& values);

// Counts the elements from each of `bins + 1` edges up to the next, and in the last bin those on its end too.
// The edges are not NaN, never fall, and are the caller's own: no other thread rewrites them.
void countInBins(const Context& context, const Column& values, const double* edges, size_t bins,
                 uint32_t* counts);

// Stores, for each of `values`, the position just after the last element of `sorted` that is less than it, or
// if `afterTies`, no greater; or 0. The two may differ in type, and are compared exactly. `values` is full.
void searchSorted(const Context& context, const Column& sorted, const Column& values, bool afterTies,
                  uint32_t* out);

}  // namespace unboxed
