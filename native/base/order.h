// Maps the bits of an element, one to one, onto a signed integer key that compares as the element should.
//
// Every algorithm therefore exists for just two key types, int32_t and int64_t, and keeps every bit pattern.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "base/span.h"

namespace unboxed {

template <class K>
constexpr K kLeast = std::numeric_limits<K>::min();
template <class K>
constexpr K kGreatest = std::numeric_limits<K>::max();

template <class K>
using Unsigned = std::make_unsigned_t<K>;

// Returns the number of bits of `value`, up to its highest set bit.
inline int bitLength(uint64_t value) {
  int length = 0;
  for (; value != 0; value >>= 1) length++;
  return length;
}

// The keys from `low` to `high`, both included.
template <class K>
struct Bounds {
  K low = kLeast<K>;
  K high = kGreatest<K>;

  Unsigned<K> span() const { return Unsigned<K>(high) - Unsigned<K>(low); }
};

// key = (bits ^ (bits < 0 ? magnitude : 0) ^ flip) - bias, with wraparound. The default is the identity.
template <class K>
struct Order {
  // Floats are sign and magnitude, so the magnitude of a negative one must be inverted.
  K magnitude = 0;
  // The sign bit is flipped for an unsigned type, and every bit for a descending order.
  K flip = 0;
  // Inverting the magnitude leaves half of the NaNs at each end of the keys. Subtracting the size of one half
  // wraps it round to join the other.
  K bias = 0;

  // NaN comes last in both directions. 8- and 16-bit elements are widened first, so they count as signed.
  static Order of(Type type, bool descending) {
    Order order;
    if (type == Type::kUint32 || type == Type::kUint64) order.flip = kLeast<K>;
    if (descending) order.flip = ~order.flip;
    if (isFloat(type)) {
      constexpr int kFractionBits = sizeof(K) == 4 ? 23 : 52;
      order.magnitude = kGreatest<K>;
      order.bias = (K{1} << kFractionBits) - 1;
    }
    return order;
  }

  // Returns the opposite order, whose keys are the bitwise complements of these.
  Order reversed() const { return {magnitude, K(~flip), K(-bias)}; }

  bool isIdentity() const { return magnitude == 0 && flip == 0; }

  K key(K bits) const { return K(Unsigned<K>(invertNegative(bits) ^ flip) - Unsigned<K>(bias)); }

  K bits(K key) const { return invertNegative(K(Unsigned<K>(key) + Unsigned<K>(bias)) ^ flip); }

  // Returns the range that holds the key of every element but NaN.
  Bounds<K> numbers() const {
    return {K(kLeast<K> - 2 * std::min<K>(bias, 0)), K(kGreatest<K> - 2 * std::max<K>(bias, 0))};
  }

  // Returns the keys that a stable operation treats as equal to `key`: all NaNs tie.
  Bounds<K> tiesOf(K key) const {
    const Bounds<K> range = numbers();
    if (key < range.low) return {kLeast<K>, K(range.low - 1)};
    if (key > range.high) return {K(range.high + 1), kGreatest<K>};
    return {key, key};
  }

 private:
  K invertNegative(K value) const { return value ^ (value < 0 ? magnitude : 0); }
};

}  // namespace unboxed
