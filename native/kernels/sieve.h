// The sieve: one read of some keys that counts those below a range and keeps those inside it.
#pragma once

#include "kernels/lanes.h"

namespace unboxed {
namespace {

// As `bitsFrom`, for the `j`-th whole register after element `i`, which is in the same word. Whole bytes go
// from memory to a mask with no shift.
template <class S, class Presence>
UNBOXED_INLINE uint64_t bitsOfRegister(Presence present, size_t i, size_t j) {
  if constexpr (S::kLanes < 8 || std::is_same_v<Presence, AllPresent>) {
    return bitsFrom(present, i) >> j * S::kLanes;
  } else {
    std::conditional_t<S::kLanes == 8, uint8_t, uint16_t> bits;
    std::memcpy(&bits, reinterpret_cast<const char*>(present) + i / 8 + j * sizeof bits, sizeof bits);
    return bits;
  }
}

// The greatest key that is not a NaN's, for an order whose NaNs come last.
template <class K>
UNBOXED_INLINE K lastNumberOf(const Order<K>& order) {
  return kGreatest<K> - (order.bias > 0 ? 2 * order.bias : 0);
}

template <class S, bool kPositions, class Map, class Presence>
Sieved sieveWith(Map map, const KeyOf<S>* data, size_t n, Presence present, Bounds<KeyOf<S>> bounds,
                 KeyOf<S> lastNumber, KeyOf<S>* out, Lookahead ahead) {
  using K = KeyOf<S>;
  using Vec = VecOf<S>;
  constexpr size_t kLanes = S::kLanes;
  constexpr size_t kUnroll = 4;

  const Vec low = S::broadcast(bounds.low), high = S::broadcast(bounds.high),
            ceiling = S::broadcast(lastNumber);
  Vec positions = laneNumbers<S>(), belowCounts = S::broadcast(0), nanCounts = S::broadcast(0);
  K* next = out;
  const auto keysOf = [&](Vec v, uint64_t bits) { return presentKeys<S, Presence>(map.key(v), bits); };
  const auto tally = [&](Vec keys) {
    belowCounts = S::tally(belowCounts, S::less(keys, low));
    if constexpr (Map::kHasNans) nanCounts = S::tally(nanCounts, S::less(ceiling, keys));
  };
  const auto keep = [&](Vec keys, unsigned inside) {
    S::store(next, S::compress(kPositions ? positions : keys, inside));
    next += S::count(inside);
    positions = S::add(positions, S::broadcast(K{kLanes}));
  };

  // Subtracting `origin` moves the low end to the least key, so that one comparison tells what is inside.
  // That does not work for the range of all keys, and cannot tell an absent element from the greatest key.
  size_t i = 0;
  if (bounds.high < kGreatest<K> || (bounds.low > kLeast<K> && std::is_same_v<Presence, AllPresent>)) {
    const Vec origin = S::broadcast(bounds.low ^ kLeast<K>);
    const Vec end = S::add(S::sub(high, origin), S::broadcast(1));
    // Each step loads before it stores, and stores what the step before compared. Loads would otherwise wait
    // for the addresses of stores, and those for comparisons. The first step holds nothing.
    Vec held[kUnroll] = {low, low, low, low};
    unsigned inside[kUnroll] = {};
    positions = S::sub(positions, S::broadcast(K{kUnroll * kLanes}));
    for (; i + kUnroll * kLanes <= n; i += kUnroll * kLanes) {
      prefetch<kUnroll * sizeof(Vec)>(data + i, ahead.distance);
      Vec keys[kUnroll];
      for (size_t j = 0; j < kUnroll; j++)
        keys[j] = keysOf(S::load(data + i + j * kLanes), bitsOfRegister<S>(present, i, j));
      for (size_t j = 0; j < kUnroll; j++) keep(held[j], inside[j]);
      for (size_t j = 0; j < kUnroll; j++) {
        tally(held[j] = keys[j]);
        inside[j] = S::bitsOf(S::less(S::sub(keys[j], origin), end));
      }
    }
    for (size_t j = 0; j < kUnroll; j++) keep(held[j], inside[j]);
  }
  for (; i + kLanes <= n; i += kLanes) {
    const uint64_t bits = bitsFrom(present, i);
    const Vec keys = keysOf(S::load(data + i), bits);
    tally(keys);
    keep(keys, S::bitsOfNeither(S::less(keys, low), S::less(high, keys)) & unsigned(bits));
  }

  size_t below = sumOfLanes<S>(belowCounts), nans = sumOfLanes<S>(nanCounts);
  if (i < n) {
    const unsigned used = (1u << (n - i)) - 1;
    const Vec keys = keysOf(loadLast<S>(data, n, n - i), bitsFrom(present, i));
    below += S::count(S::bitsOf(S::less(keys, low)) & used);
    nans += S::count(S::bitsOf(S::less(ceiling, keys)) & used);
    keep(keys,
         S::bitsOfNeither(S::less(keys, low), S::less(high, keys)) & used & unsigned(bitsFrom(present, i)));
  }
  return {below, size_t(next - out), nans};
}

// There must be fewer than 2^31 keys, since the counts are kept in lanes.
template <class S, bool kPositions, class Presence>
Sieved sievePresent(const KeyOf<S>* data, size_t n, const Order<KeyOf<S>>& order, Bounds<KeyOf<S>> bounds,
                    KeyOf<S>* out, Lookahead ahead, Presence present) {
  const KeyOf<S> lastNumber = lastNumberOf(order);
  return withKeys<S>(order, [=](auto map) {
    return sieveWith<S, kPositions>(map, data, n, present, bounds, lastNumber, out, ahead);
  });
}

template <class S, bool kPositions>
Sieved sieve(const KeyOf<S>* data, size_t n, const Order<KeyOf<S>>& order, Bounds<KeyOf<S>> bounds,
             KeyOf<S>* out, Lookahead ahead) {
  return sievePresent<S, kPositions>(data, n, order, bounds, out, ahead, AllPresent{});
}

}  // namespace
}  // namespace unboxed
