// The digits of keys, as a plain loop that the compiler vectorises for each instruction set.
#pragma once

#include "kernels/lanes.h"

namespace unboxed {
namespace {

template <class K>
size_t toDigits(const K* data, size_t n, const Order<K>& order, const DigitScale<K>& given, K last,
                uint16_t* digits) {
  using U = Unsigned<K>;
  // The fields are copied, so that the compiler knows that no store changes them.
  const K magnitude = order.magnitude, flip = order.flip, bias = order.bias;
  const DigitScale<K> scale = given;
  const U origin = U(scale.lower.low) + U(scale.upper.low);
  const auto clamped = [](K key, const Bounds<K>& range) {
    const K capped = key < range.high ? key : range.high;
    return U(capped > range.low ? capped : range.low);
  };
  U above = 0;
  for (size_t i = 0; i < n; i++) {
    const K key = keyOf(data[i], magnitude, flip, bias);
    above += key > last;
    digits[i] = uint16_t((clamped(key, scale.lower) + clamped(key, scale.upper) - origin) >> scale.shift);
  }
  return size_t(above);
}

}  // namespace
}  // namespace unboxed
