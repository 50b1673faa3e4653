// The statistics that need no sorting, of the present elements of a column of any type. No result depends on
// the instruction set, the number of threads, or how the column is cut into chunks.
#pragma once

#include <cmath>

#include "base/two_sum.h"
#include "columns/column.h"
#include "runtime/context.h"

namespace unboxed {

// In two's complement.
struct Int128 {
  uint64_t low, high;
};

// The sums, the mean and the variance allocate nothing on one thread, so they also suit short slices.
Int128 sumOfIntegers(const Context& context, const Column& values);

// As if added in twice the precision, or if `exact` in infinite precision, and then rounded. The result is
// infinite only if the true one is too large, or an element is infinite.
double sumOfFloats(const Context& context, const Column& values, bool exact = false);

// The nearest double, for any type.
double sumOf(const Context& context, const Column& values, bool exact = false);

// NaN if there are no elements.
double meanOf(const Context& context, const Column& values);

// The mean of `count` terms that add up to `total`, which is finite. Dividing the remainder too saves a
// second rounding, so that the mean of equal terms is that term.
inline double meanOf(FloatSum total, double count) {
  double sum = total.sum, error = 0;
  addCompensated(sum, error, total.error);
  const double quotient = sum / count;
  return quotient + (std::fma(-quotient, count, sum) + error) / count;
}

// NaN unless there are more elements than `ddof`, all finite.
double varianceOf(const Context& context, const Column& values, double ddof);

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
