// Turns a number of any type into a threshold among the keys of another type, with no rounding. Elements can
// then be compared with that number by their keys alone.
#pragma once

#include <cmath>
#include <limits>
#include <optional>

#include "base/numbers.h"
#include "base/order.h"
#include "statistics/tuning.h"

namespace unboxed {

// Returns `x` if the type `Number` holds it exactly, and otherwise a neighbour on either side of it, or the
// nearer end of the range of `Number`. `x` must not be NaN.
template <class Number, class Given>
Number neighbourOf(Given x) {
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

// Returns the sign of `a - b`, neither of which is NaN. Rounding to doubles keeps order, so only numbers that
// round to the same double need their rounding errors compared.
template <class A, class B>
int compareExactly(A a, B b) {
  if constexpr (std::is_same_v<A, B>) return (a > b) - (a < b);
  if (double(a) != double(b)) return double(a) < double(b) ? -1 : 1;
  const auto roundingError = [](auto x) {
    if constexpr (std::is_integral_v<decltype(x)>) {
      constexpr decltype(x) kLowBits = 2047;
      return double(x & ~kLowBits) - double(x) + double(x & kLowBits);
    } else {
      return 0.0;
    }
  };
  return (roundingError(a) > roundingError(b)) - (roundingError(a) < roundingError(b));
}

// Returns the greatest key whose `Number` is less than `x`, or with `orEqual` at most `x`, if there is such a
// key. `order` must ascend. The two zeros are equal, and so are all NaNs, which come last.
template <class Number, class K, class Given>
std::optional<K> lastKeyBelow(const Order<K>& order, Given x, bool orEqual) {
  if (std::isnan(double(x))) return orEqual ? kGreatest<K> : order.numbers().high;
  Number near = neighbourOf<Number>(x);
  if constexpr (std::is_floating_point_v<Number>) {
    if (std::isinf(double(x))) near = Number(x);
  }
  const bool isBelow = compareExactly(near, x) < int{orEqual};
  if constexpr (std::is_floating_point_v<Number>) {
    if (near == 0) near = isBelow ? Number(0.0) : Number(-0.0);
  }
  const K key = order.key(bitCast<K>(near));
  if (isBelow) return key;
  return key == kLeast<K> ? std::nullopt : std::optional<K>(key - 1);
}

// Runs `count` binary searches. Search i stores in `out[i]` the number of indices j below `n` for which
// `isPast(i, j)` holds; those indices must come first. All searches take the same steps, so several advance
// together, without a branch. Even if `isPast` is inconsistent, j stays below `n`.
template <class IsPast>
void partitionPoints(size_t count, size_t n, const IsPast& isPast, uint32_t* out) {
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
