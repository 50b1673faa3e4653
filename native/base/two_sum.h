#pragma once

namespace unboxed {

// Adds `x` to `sum`, and the exact rounding error of that to `error` (Knuth's TwoSum). It is static so that
// the kernels of each instruction set get their own copy, in which `T` may be a register of doubles.
template <class T, class Addend>
static inline void addCompensated(T& sum, T& error, Addend x) {
  const T next = sum + x;
  const T added = next - sum;
  // The error is subtracted, since a compiler could pair an addition with the one to `sum`, which would then
  // wait for the error.
  error -= ((next - added) - sum) + (added - x);
  sum = next;
}

}  // namespace unboxed
