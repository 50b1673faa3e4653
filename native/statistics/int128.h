// The exact sum of fewer than 2^32 integers of up to 64 bits. Not every compiler has a type for it.
#pragma once

#include <cstdint>
#include <type_traits>

#include "base/moments.h"

namespace unboxed {

// An integer in two's complement.
struct Int128 {
  uint64_t low, high;

  template <class Integer>
  static Int128 of(Integer x) {
    return {uint64_t(x), std::is_signed_v<Integer> ? uint64_t(int64_t(x) >> 63) : 0};
  }
};

inline Int128 operator+(Int128 a, Int128 b) {
  return {a.low + b.low, a.high + b.high + (a.low + b.low < a.low)};
}
inline Int128 operator-(Int128 a, Int128 b) { return {a.low - b.low, a.high - b.high - (a.low < b.low)}; }

// The nearest double to `x`, and exactly what that rounding left over. `x` has at most 97 bits.
inline FloatSum exactly(Int128 x) {
  const int64_t low = int64_t(x.low);
  if (int64_t(x.high) == low >> 63 && (x.low + (uint64_t{1} << 53)) >> 54 == 0) return {double(low), 0};
  constexpr uint64_t kLowerBits = (uint64_t{1} << 48) - 1;
  FloatSum result = {double(int64_t(x.high << 16 | x.low >> 48)) * 0x1p48, 0};
  add(result, double(int64_t(x.low & kLowerBits)));
  return result;
}

}  // namespace unboxed
