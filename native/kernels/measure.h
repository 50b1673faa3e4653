// The digits of keys, as a plain loop that the compiler vectorises for each instruction set.
#pragma once

#include "kernels/lanes.h"

namespace unboxed {
namespace {

template <class K>
size_t measure(const K* data, size_t n, const Order<K>& order, const Ruler<K>& given, K last,
               uint16_t* digits) {
  using U = Unsigned<K>;
  // Copies, which no store can change.
  const K magnitude = order.magnitude, flip = order.flip, bias = order.bias;
  const Ruler<K> ruler = given;
  const U origin = U(ruler.lower.low) + U(ruler.upper.low);
  const auto clamped = [](K key, const Bounds<K>& stretch) {
    const K capped = key < stretch.high ? key : stretch.high;
    return U(capped > stretch.low ? capped : stretch.low);
  };
  U above = 0;
  for (size_t i = 0; i < n; i++) {
    const K key = K(U(data[i] ^ (data[i] >> (8 * sizeof(K) - 1) & magnitude) ^ flip) - U(bias));
    above += key > last;
    digits[i] = uint16_t((clamped(key, ruler.lower) + clamped(key, ruler.upper) - origin) >> ruler.shift);
  }
  return size_t(above);
}

}  // namespace
}  // namespace unboxed
