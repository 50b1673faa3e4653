// Single passes over keys: the least of them, whether they ascend, and conversion to and from elements.
#pragma once

#include "lanes.h"

namespace unboxed {
namespace {

template <class S>
KeyOf<S> least(const KeyOf<S>* data, size_t n, const Order<KeyOf<S>>& order) {
  using K = KeyOf<S>;
  using Vec = VecOf<S>;
  constexpr size_t kLanes = S::kLanes;
  // Independent minima hide the latency of each.
  constexpr size_t kWays = 4;

  K padded[kLanes];
  if (n < kLanes) {
    if (n == 0) return kGreatest<K>;
    for (size_t i = 0; i < kLanes; i++) padded[i] = data[lesser(i, n - 1)];
    data = padded;
    n = kLanes;
  }
  return withKeys<S>(order, [=](auto map) {
    const auto keysAt = [&](size_t i) { return map.key(S::load(data + i)); };
    const Vec top = S::broadcast(kGreatest<K>);
    Vec ways[kWays] = {top, top, top, top};
    size_t i = 0;
    for (; i + kWays * kLanes <= n; i += kWays * kLanes) {
      prefetch<kWays * sizeof(Vec)>(data + i);
      for (size_t way = 0; way < kWays; way++) ways[way] = S::min(ways[way], keysAt(i + way * kLanes));
    }
    Vec all = S::min(S::min(ways[0], ways[1]), S::min(ways[2], ways[3]));
    // Reading a key twice does a minimum no harm.
    for (; i < n; i += kLanes) all = S::min(all, keysAt(lesser(i, n - kLanes)));
    return reduce<S>(all, [](Vec a, Vec b) { return S::min(a, b); });
  });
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
