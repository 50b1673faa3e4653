// Where a number of any type falls among the keys of another, exactly. After that only keys need be compared.
#pragma once

#include <cmath>
#include <limits>
#include <optional>

#include "base/numbers.h"
#include "base/order.h"
#include "statistics/tuning.h"

namespace unboxed {

// `x`, which is not NaN, if a `Number` holds it; otherwise one of the two on either side, or the nearer end.
template <class Number, class Given>
Number adjacent(Given x) {
  using Limits = std::numeric_limits<Number>;
  if constexpr (std::is_same_v<Number, Given> || std::is_same_v<Number, double>) {
    return Number(x);
  } else if constexpr (std::is_integral_v<Number> && std::is_integral_v<Given>) {
    if (x > 0) return Number(std::min<uint64_t>(uint64_t(x), Limits::max()));
    return Number(std::max<int64_t>(int64_t(x), Limits::min()));
  } else {
    if (double(x) >= double(Limits::max())) return Limits::max();
    return double(x) <= double(Limits::lowest()) ? Limits::lowest() : Number(x);
  }
}

// The sign of `a - b`, neither of which is NaN. Rounding keeps order, so only equal doubles need a closer
// look.
template <class A, class B>
int compareExactly(A a, B b) {
  if constexpr (std::is_same_v<A, B>) return (a > b) - (a < b);
  if (double(a) != double(b)) return double(a) < double(b) ? -1 : 1;
  const auto excess = [](auto x) {
    if constexpr (std::is_integral_v<decltype(x)>) {
      constexpr decltype(x) kLowBits = 2047;
      return double(x & ~kLowBits) - double(x) + double(x & kLowBits);
    } else {
      return 0.0;
    }
  };
  return (excess(a) > excess(b)) - (excess(a) < excess(b));
}

// The greatest key, in the ascending `order` of `Number`, of an element that is less than `x`, or if
// `orEqual`, no greater; if there is one. The zeros are equal, and so are all NaNs, which come last.
template <class Number, class K, class Given>
std::optional<K> lastKeyBelow(const Order<K>& order, Given x, bool orEqual) {
  if (std::isnan(double(x))) return orEqual ? kGreatest<K> : order.numbers().high;
  Number near = adjacent<Number>(x);
  if constexpr (std::is_floating_point_v<Number>) {
    if (std::isinf(double(x))) near = Number(x);
  }
  const bool counts = compareExactly(near, x) < int{orEqual};
  if constexpr (std::is_floating_point_v<Number>) {
    if (near == 0) near = counts ? Number(0.0) : Number(-0.0);
  }
  const K key = order.key(bitCast<K>(near));
  if (counts) return key;
  return key == kLeast<K> ? std::nullopt : std::optional<K>(key - 1);
}

// Stores, for each i below `count`, how many j below `n` satisfy `isPast(i, j)`; those come first. The
// searches take the same steps, so several advance together, without a branch. Whatever `isPast` gives, j
// stays below `n`.
template <class IsPast>
void countPassed(size_t count, size_t n, const IsPast& isPast, uint32_t* out) {
  const auto search = [n, isPast, out](size_t first, auto searches) {
    size_t passed[searches()] = {};
    for (size_t left = n; left > 0; left /= 2) {
      const size_t step = left - left / 2;
      for (size_t i = 0; i < searches(); i++)
        passed[i] += step & (0 - size_t{isPast(first + i, passed[i] + step - 1)});
    }
    for (size_t i = 0; i < searches(); i++) out[first + i] = uint32_t(passed[i]);
  };
  size_t first = 0;
  for (; first + kSearchesAtOnce <= count; first += kSearchesAtOnce)
    search(first, std::integral_constant<size_t, kSearchesAtOnce>{});
  for (; first < count; first++) search(first, std::integral_constant<size_t, 1>{});
}

}  // namespace unboxed
