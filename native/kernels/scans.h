// Single passes over keys: the least of them, whether they ascend, and conversion to and from elements.
#pragma once

#include <cmath>

#include "base/numbers.h"
#include "kernels/lanes.h"

namespace unboxed {
namespace {

// This many independent minima hide the latency of the instruction.
constexpr size_t kWays = 4;

template <class S, class Map, class Presence>
UNBOXED_INLINE KeyOf<S> leastWith(Map map, const KeyOf<S>* data, size_t n, Presence present) {
  using Vec = VecOf<S>;
  constexpr size_t kLanes = S::kLanes;
  static_assert(kWordBits % (kWays * kLanes) == 0);

  const auto keysAt = [&](size_t i, uint64_t bits) {
    return presentKeys<S, Presence>(map.key(S::load(data + i)), bits);
  };
  const Vec top = S::broadcast(kGreatest<KeyOf<S>>);
  Vec ways[kWays] = {top, top, top, top};
  size_t i = 0;
  for (; i + kWays * kLanes <= n; i += kWays * kLanes) {
    prefetch<kWays * sizeof(Vec)>(data + i);
    const uint64_t word = bitsFrom(present, i);
    for (size_t way = 0; way < kWays; way++)
      ways[way] = S::min(ways[way], keysAt(i + way * kLanes, word >> way * kLanes));
  }
  Vec all = S::min(S::min(ways[0], ways[1]), S::min(ways[2], ways[3]));
  for (; i + kLanes <= n; i += kLanes) all = S::min(all, keysAt(i, bitsFrom(present, i)));
  if (i < n) {
    const unsigned used = lanesOf<S>(bitsFrom(present, i) & lowBits(n - i));
    all = S::min(all, S::blend(used, map.key(loadLast<S>(data, n, n - i)), top));
  }
  return reduce<S>(all, [](Vec a, Vec b) { return S::min(a, b); });
}

template <class S, class Presence>
KeyOf<S> leastPresent(const KeyOf<S>* data, size_t n, const Order<KeyOf<S>>& order, Presence present) {
  return withKeys<S>(order, [=](auto map) { return leastWith<S>(map, data, n, present); });
}

// The least or greatest double that is not NaN, or else an infinity. `n` is a multiple of `kWays` registers.
template <class S, bool kMaximum>
UNBOXED_INLINE double extremeDouble(const int64_t* data, size_t n) {
  using T = RegisterOf<double, S::kLanes>;
  constexpr size_t kLanes = sizeof(T) / sizeof(double);
  const auto better = [](auto x, auto best) { return (kMaximum ? x > best : x < best) ? x : best; };
  const T worst = T{} + (kMaximum ? -HUGE_VAL : HUGE_VAL);
  T ways[kWays] = {worst, worst, worst, worst};
  for (size_t i = 0; i < n; i += kWays * kLanes) {
    prefetch<sizeof ways>(data + i);
    for (size_t way = 0; way < kWays; way++) {
      T x;
      std::memcpy(&x, data + i + way * kLanes, sizeof x);
      ways[way] = better(x, ways[way]);
    }
  }
  const T all = better(better(ways[0], ways[1]), better(ways[2], ways[3]));
  double lanes[kLanes];
  std::memcpy(lanes, &all, sizeof all);
  for (size_t lane = 1; lane < kLanes; lane++) lanes[0] = better(lanes[lane], lanes[0]);
  return lanes[0];
}

// Doubles compare in one instruction, where their keys take up to eight. Only a zero, whose sign they ignore,
// and an infinity, which may stand for NaNs, need the keys.
template <class S, bool kFloat, bool kFlip>
UNBOXED_INLINE KeyOf<S> leastOfAll(Keys<S, kFloat, kFlip> map, const KeyOf<S>* data, size_t n,
                                   [[maybe_unused]] bool nansAreLast) {
  if constexpr (kFloat && sizeof *data == sizeof(double)) {
    if (nansAreLast && n % (kWays * S::kLanes) == 0) {
      const double x = extremeDouble<S, kFlip>(data, n);
      if (x != 0 && x != HUGE_VAL && x != -HUGE_VAL)
        return S::first(map.key(S::broadcast(bitCast<int64_t>(x))));
    }
  }
  return leastWith<S>(map, data, n, AllPresent{});
}

template <class S>
void leastOfRuns(const KeyOf<S>* data, size_t n, const Order<KeyOf<S>>& order, size_t run, KeyOf<S>* out) {
  withKeys<S>(order, [&](auto map) {
    for (size_t i = 0; i < n; i += run)
      *out++ = leastOfAll(map, data + i, lesser(run, n - i), order.bias > 0);
  });
}

template <class S>
KeyOf<S> least(const KeyOf<S>* data, size_t n, const Order<KeyOf<S>>& order) {
  KeyOf<S> key = kGreatest<KeyOf<S>>;
  leastOfRuns<S>(data, n, order, n, &key);
  return key;
}

template <class S>
bool ascends(const KeyOf<S>* data, size_t n, const Order<KeyOf<S>>& order) {
  return withKeys<S>(order, [=](auto map) {
    const auto falls = [&](VecOf<S> v, VecOf<S> next) {
      return S::bitsOf(S::less(map.key(next), map.key(v))) != 0;
    };
    size_t i = 0;
    for (; i + S::kLanes < n; i += S::kLanes) {
      if (falls(S::load(data + i), S::load(data + i + 1))) return false;
    }
    return i + 1 >= n || !falls(loadFirst<S>(data + i, n - i - 1), loadFirst<S>(data + i + 1, n - i - 1));
  });
}

template <class S, bool kToKeys>
void convert(const KeyOf<S>* from, size_t n, const Order<KeyOf<S>>& order, KeyOf<S>* to) {
  withKeys<S>(order, [=](auto map) {
    const auto converted = [&](VecOf<S> v) { return kToKeys ? map.key(v) : map.bits(v); };
    if (n < S::kLanes) {
      KeyOf<S> lanes[S::kLanes];
      S::store(lanes, converted(loadFirst<S>(from, n)));
      std::memcpy(to, lanes, n * sizeof *to);
      return;
    }
    // The last register may overlap the one before, so it is read before that one is rewritten.
    const size_t last = n - S::kLanes;
    const VecOf<S> tail = converted(S::load(from + last));
    for (size_t i = 0; i < last; i += S::kLanes) S::store(to + i, converted(S::load(from + i)));
    S::store(to + last, tail);
  });
}

}  // namespace
}  // namespace unboxed
