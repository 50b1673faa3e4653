// Sums and variances that are found in two halves and joined. `T` is a double, or a register of them. All
// here is static, so that each instruction set gets its own copy.
#pragma once

#include <cstddef>

namespace unboxed {

// The sum of two compensated sums. An infinite one has an error of NaN.
template <class T>
static inline T joinedSum(T sum, T error, T otherSum, T otherError) {
  const T errors = error + otherError;
  return (sum + otherSum) + (errors == errors ? errors : T{});
}

// A variance sums deviations from a pivot. That is the mean of this many values, which all windows of a run
// hold. They are never less than a 64th of a window, which bounds what the last subtraction can cancel at six
// bits, however large the mean or any one value is. A power of two keeps the mean of small integers exact.
static inline size_t pivotValuesOf(size_t windowSize) {
  size_t count = 1;
  while (count <= windowSize / 32) count *= 2;
  return count;
}

// For more than `ddof` values, from the sums of their deviations and of the squares of those.
template <class T>
static inline T varianceFrom(T sum, T squares, double n, double ddof) {
  const T variance = (n * squares - sum * sum) / (n * (n - ddof));
  // Squares that underflow can leave it below zero.
  return variance < 0 ? -variance : variance;
}

}  // namespace unboxed
