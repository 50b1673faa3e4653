// One read of some keys that counts those below a range and keeps those inside it.
#pragma once

#include "lanes.h"

namespace unboxed {
namespace {

template <class S, bool kPositions, class Map>
Sieved sieveWith(Map map, const KeyOf<S>* data, size_t n, Bounds<KeyOf<S>> bounds, KeyOf<S> lastNumber,
                 KeyOf<S>* out, Lookahead ahead) {
  using K = KeyOf<S>;
  using Vec = VecOf<S>;
  constexpr size_t kLanes = S::kLanes;
  constexpr size_t kLines = 4, kStride = kLines * kCacheLine / sizeof(K);

  const Vec low = S::broadcast(bounds.low), high = S::broadcast(bounds.high),
            ceiling = S::broadcast(lastNumber);
  Vec positions = laneNumbers<S>(), belowCounts = S::broadcast(0), nanCounts = S::broadcast(0);
  K* next = out;
  const auto keep = [&](Vec keys, unsigned inside) {
    S::store(next, S::compress(kPositions ? positions : keys, inside));
    next += S::count(inside);
    positions = S::add(positions, S::broadcast(K{kLanes}));
  };
  const auto step = [&](const K* from) {
    const Vec keys = map.key(S::load(from));
    const auto below = S::less(keys, low);
    belowCounts = S::tally(belowCounts, below);
    if constexpr (Map::kHasNans) nanCounts = S::tally(nanCounts, S::less(ceiling, keys));
    keep(keys, S::bitsOfNeither(below, S::less(high, keys)));
  };

  size_t i = 0;
  for (; i + kStride <= n; i += kStride) {
    for (size_t line = 0; line < kLines; line++) {
      prefetch<kCacheLine>(data, ptrdiff_t(ahead.distance));
      ahead.distance += ahead.pace;
      const K* from = data + i + line * (kStride / kLines);
      for (size_t j = 0; j < kStride / kLines; j += kLanes) step(from + j);
    }
  }
  for (; i + kLanes <= n; i += kLanes) step(data + i);

  size_t below = sumOfLanes<S>(belowCounts), nans = sumOfLanes<S>(nanCounts);
  if (i < n) {
    const unsigned used = (1u << (n - i)) - 1;
    const Vec keys = map.key(loadFirst<S>(data + i, n - i));
    below += S::count(S::bitsOf(S::less(keys, low)) & used);
    nans += S::count(S::bitsOf(S::less(ceiling, keys)) & used);
    keep(keys, S::bitsOfNeither(S::less(keys, low), S::less(high, keys)) & used);
  }
  return {below, size_t(next - out), nans};
}

// Takes fewer than 2^31 keys, since it counts in lanes.
template <class S, bool kPositions>
Sieved sieve(const KeyOf<S>* data, size_t n, const Order<KeyOf<S>>& order, Bounds<KeyOf<S>> bounds,
             KeyOf<S>* out, Lookahead ahead) {
  const KeyOf<S> lastNumber = kGreatest<KeyOf<S>> - (order.bias > 0 ? 2 * order.bias : 0);
  return withKeys<S>(order, [=](auto map) {
    return sieveWith<S, kPositions>(map, data, n, bounds, lastNumber, out, ahead);
  });
}

}  // namespace
}  // namespace unboxed
