// Returns one element of any type to JavaScript.
#pragma once

#include <cmath>

#include "binding/exports.h"

namespace unboxed {

// The result is a number, or a bigint if the element is an integer that a number may not hold.
inline Value element(const Arguments& in, Type type, const uint64_t* stored) {
  const double value = withElementType(
      type, [=](auto zero) { return double(*reinterpret_cast<const decltype(zero)*>(stored)); });
  if (isFloat(type) || std::abs(value) < 0x1p53) return number(in, value);
  return bigint(in, *stored, value < 0 ? UINT64_MAX : 0);
}

}  // namespace unboxed
