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
  constexpr size_t kUnroll = 4, kLines = kUnroll * sizeof(Vec) / kCacheLine;

  const Vec low = S::broadcast(bounds.low), high = S::broadcast(bounds.high),
            ceiling = S::broadcast(lastNumber);
  Vec positions = laneNumbers<S>(), belowCounts = S::broadcast(0), nanCounts = S::broadcast(0);
  K* next = out;
  // Counts the keys below, and returns the lanes inside.
  const auto judge = [&](Vec keys) {
    const auto below = S::less(keys, low);
    belowCounts = S::tally(belowCounts, below);
    if constexpr (Map::kHasNans) nanCounts = S::tally(nanCounts, S::less(ceiling, keys));
    return S::bitsOfNeither(below, S::less(high, keys));
  };
  // Stores the first `bytes` of what it keeps.
  const auto keep = [&](Vec keys, unsigned inside, size_t bytes = sizeof(Vec)) {
    const Vec kept = S::compress(kPositions ? positions : keys, inside);
    std::memcpy(next, &kept, bytes);
    next += S::count(inside);
    positions = S::add(positions, S::broadcast(K{kLanes}));
  };

  // A register as wide as a cache line straddles two wherever it is stored. So only its first half is stored,
  // until one keeps more than that, which carries `crowding` to `kLanes` for good.
  size_t crowding = 0;
  size_t i = 0;
  for (; i + kUnroll * kLanes <= n; i += kUnroll * kLanes) {
    for (size_t line = 0; line < kLines; line++, ahead.distance += ahead.pace)
      prefetch<kCacheLine>(data, ptrdiff_t(ahead.distance));
    Vec keys[kUnroll];
    unsigned inside[kUnroll];
    for (size_t j = 0; j < kUnroll; j++) {
      keys[j] = map.key(S::load(data + i + j * kLanes));
      inside[j] = judge(keys[j]);
      crowding |= S::count(inside[j]) + (kLanes - 1) / 2;
    }
    if (sizeof(Vec) == kCacheLine && crowding < kLanes) {
      for (size_t j = 0; j < kUnroll; j++) keep(keys[j], inside[j], sizeof(Vec) / 2);
    } else {
      for (size_t j = 0; j < kUnroll; j++) keep(keys[j], inside[j]);
    }
  }
  for (; i + kLanes <= n; i += kLanes) {
    const Vec keys = map.key(S::load(data + i));
    keep(keys, judge(keys));
  }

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
