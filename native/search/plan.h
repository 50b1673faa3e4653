// What one pass over the data is to count and keep.
#pragma once

#include <cstdint>
#include <vector>

#include "base/order.h"
#include "kernels/kernels.h"

namespace unboxed {

// A bracket is a range of keys that likely holds a wanted rank. A pass counts the keys below it and those
// equal to each end, so duplicates take no room. The pass keeps the keys strictly inside if they fit, or else
// counts them by their leading digit.
template <class K>
struct Bracket {
  Bounds<K> bounds;
  // The most keys that may be kept.
  size_t capacity = 0;
  // The bits in a digit, or 0 to keep keys.
  int digitBits = 0;
  // Joined brackets are sieved from the input as one range, and are only then told apart.
  bool joinsPrevious = false;

  bool hasInside() const { return bounds.span() > 1; }
  Bounds<K> inside() const { return {K(bounds.low + 1), K(bounds.high - 1)}; }

  // The digit of a key inside is its distance from the first, shifted right by this much.
  int shift() const { return std::max(bitLength(inside().span()) - digitBits, 0); }
  size_t digits() const { return digitBits > 0 && hasInside() ? size_t(inside().span() >> shift()) + 1 : 0; }

  Bounds<K> keysOfDigit(size_t digit) const {
    using U = Unsigned<K>;
    const U first = U(digit) << shift(), last = std::min(first + ((U{1} << shift()) - 1), inside().span());
    return {K(U(inside().low) + first), K(U(inside().low) + last)};
  }
};

// The brackets ascend, and share no key.
template <class K>
using Plan = std::vector<Bracket<K>>;

// These limits on a plan bound the memory of whoever follows it.
constexpr size_t kMostPlanBrackets = 2048;
constexpr int kMostDigitBits = 12;

}  // namespace unboxed
