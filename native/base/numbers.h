// Arithmetic on elements of any type. Every function here is static, so that each instruction set gets its
// own copy.
#pragma once

#include <cstring>
#include <type_traits>

#include "base/span.h"

namespace unboxed {

// Calls `f` with a zero of the arithmetic type whose bits a `K` holds, for elements of `type`.
template <class K, class F>
static inline auto withNumber(Type type, const F& f) {
  if (isFloat(type)) return f(std::conditional_t<sizeof(K) == 4, float, double>{});
  return type == Type::kUint32 || type == Type::kUint64 ? f(std::make_unsigned_t<K>{}) : f(K{});
}

template <class To, class From>
static inline To bitCast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

// Returns `a - b`, rounded once. Only signed 32-bit integers convert to doubles in every instruction set, so
// the sign of others is flipped, and each half of a 64-bit one is planted in the fraction of a double.
template <class Number>
static inline double difference(Number a, Number b) {
  if constexpr (std::is_same_v<Number, uint32_t>) {
    return difference(int32_t(a ^ 0x80000000), int32_t(b ^ 0x80000000));
  } else if constexpr (std::is_integral_v<Number> && sizeof(Number) == 8) {
    constexpr uint64_t kFlip = std::is_signed_v<Number> ? 0x80000000 : 0;
    constexpr uint64_t kTwoTo84 = 0x4530000000000000, kTwoTo52 = 0x4330000000000000;
    const auto upper = [](Number x) { return bitCast<double>(uint64_t(x) >> 32 ^ (kTwoTo84 | kFlip)); };
    const auto lower = [](Number x) { return bitCast<double>((uint64_t(x) & 0xFFFFFFFF) | kTwoTo52); };
    return (upper(a) - upper(b)) + (lower(a) - lower(b));
  } else {
    return double(a) - double(b);
  }
}

// Returns `(a - b) * scale` without overflow on the way, for a power of two as the scale. Only doubles ever
// need a scale but 1.
template <class Number>
static inline double scaledDifference(Number a, Number b, [[maybe_unused]] double scale) {
  if constexpr (std::is_same_v<Number, double>) return a * scale - b * scale;
  return difference(a, b);
}

}  // namespace unboxed
