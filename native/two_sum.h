#pragma once

namespace unboxed {

// Adds `x` to `sum`, and the exact rounding error of that to `error` (Knuth's TwoSum). It is static so that
// the kernels of each instruction set get their own copy.
static inline void addCompensated(double& sum, double& error, double x) {
  const double next = sum + x;
  const double added = next - sum;
  error += (sum - (next - added)) + (x - added);
  sum = next;
}

}  // namespace unboxed
