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

// Stands in for `Keys` where floats are compared as they are, which saves the conversion and the test for
// NaN. A NaN is neither below a range nor above it, so it is kept, and `keysOfKept` deals with it.
struct Floats {
  static constexpr bool kHasNans = false;

  template <class Vec>
  UNBOXED_INLINE Vec key(Vec v) const {
    return v;
  }
};

template <class S, class Map>
UNBOXED_INLINE auto precedes(VecOf<S> a, VecOf<S> b) {
  if constexpr (std::is_same_v<Map, Floats>) {
    return S::lessAsFloats(a, b);
  } else {
    return S::less(a, b);
  }
}

// Turns bounds of keys into bounds of floats. Returns false unless comparing floats with those is the same as
// comparing keys: the order must ascend, and no bound may be NaN, a zero, whose sign floats ignore, or a
// subnormal, which a CPU can be set to take for zero.
template <class K>
UNBOXED_INLINE bool toFloatBounds(const Order<K>& order, const Bounds<K>& keys, Bounds<K>& floats) {
  const auto convert = [&](K key, K& bits) {
    const K biased = K(Unsigned<K>(key) + Unsigned<K>(order.bias));
    bits = biased < 0 ? biased ^ kGreatest<K> : biased;
    const K magnitude = bits & kGreatest<K>;
    return magnitude > order.bias && magnitude <= kGreatest<K> - order.bias;
  };
  return order.bias > 0 && order.flip == 0 && convert(keys.low, floats.low) &&
         convert(keys.high, floats.high);
}

// No store overtakes the loads, so `out` may be `data` unless `kPositions`.
template <class S, bool kPositions, class Map, class Presence>
Sieved sieveWith(Map map, const KeyOf<S>* data, size_t n, Presence present, Bounds<KeyOf<S>> bounds,
                 KeyOf<S> lastNumber, KeyOf<S>* out, Lookahead ahead) {
  using K = KeyOf<S>;
  using Vec = VecOf<S>;
  constexpr size_t kLanes = S::kLanes;
  constexpr size_t kUnroll = 4;
  constexpr bool kAreFloats = std::is_same_v<Map, Floats>;

  const Vec low = S::broadcast(bounds.low), high = S::broadcast(bounds.high),
            ceiling = S::broadcast(lastNumber);
  Vec positions = laneNumbers<S>(), belowCounts = S::broadcast(0), nanCounts = S::broadcast(0);
  K* next = out;
  const auto keysOf = [&](Vec v, uint64_t bits) { return presentKeys<S, Presence>(map.key(v), bits); };
  const auto tally = [&](Vec keys) {
    belowCounts = S::tally(belowCounts, precedes<S, Map>(keys, low));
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
  const bool suitsFastLoop = kAreFloats || bounds.high < kGreatest<K> ||
                             (bounds.low > kLeast<K> && std::is_same_v<Presence, AllPresent>);
  if (suitsFastLoop && n >= kUnroll * kLanes) {
    const Vec origin = S::broadcast(bounds.low ^ kLeast<K>);
    const Vec end = S::add(S::sub(high, origin), S::broadcast(1));
    // Each step loads before it stores, and stores what the step before compared. Loads would otherwise wait
    // for the addresses of stores, and those for comparisons. The first step holds nothing.
    Vec held[kUnroll] = {low, low, low, low};
    unsigned inside[kUnroll] = {};
    positions = S::sub(positions, S::broadcast(K{kUnroll * kLanes}));
    for (; i + kUnroll * kLanes <= n; i += kUnroll * kLanes) {
      prefetch<kUnroll * sizeof(Vec), Cache::kSecond>(data + i, ahead.distance);
      Vec keys[kUnroll];
      for (size_t j = 0; j < kUnroll; j++)
        keys[j] = keysOf(S::load(data + i + j * kLanes), bitsOfRegister<S>(present, i, j));
      for (size_t j = 0; j < kUnroll; j++) keep(held[j], inside[j]);
      for (size_t j = 0; j < kUnroll; j++) {
        tally(held[j] = keys[j]);
        inside[j] = kAreFloats
                        ? S::bitsOfNeither(precedes<S, Map>(keys[j], low), precedes<S, Map>(high, keys[j])) &
                              unsigned(bitsOfRegister<S>(present, i, j))
                        : S::bitsOf(S::less(S::sub(keys[j], origin), end));
      }
    }
    for (size_t j = 0; j < kUnroll; j++) keep(held[j], inside[j]);
  }
  for (; i + kLanes <= n; i += kLanes) {
    const uint64_t bits = bitsFrom(present, i);
    const Vec keys = keysOf(S::load(data + i), bits);
    tally(keys);
    keep(keys, S::bitsOfNeither(precedes<S, Map>(keys, low), precedes<S, Map>(high, keys)) & unsigned(bits));
  }

  size_t below = sumOfLanes<S>(belowCounts), nans = sumOfLanes<S>(nanCounts);
  if (i < n) {
    const unsigned used = (1u << (n - i)) - 1;
    const Vec keys = keysOf(loadLast<S>(data, n, n - i), bitsFrom(present, i));
    below += S::count(S::bitsOf(precedes<S, Map>(keys, low)) & used);
    nans += S::count(S::bitsOf(S::less(ceiling, keys)) & used);
    keep(keys, S::bitsOfNeither(precedes<S, Map>(keys, low), precedes<S, Map>(high, keys)) & used &
                   unsigned(bitsFrom(present, i)));
  }
  return {below, size_t(next - out), nans};
}

// Finishes a sieve by `Floats` of `n` elements: turns those that it kept into keys, without the NaNs.
template <class S, class Presence>
Sieved keysOfKept(Sieved sieved, [[maybe_unused]] size_t n, const Order<KeyOf<S>>& order,
                  [[maybe_unused]] Presence present, KeyOf<S>* kept) {
  const KeyOf<S> last = lastNumberOf(order);
  const Sieved numbers = sieveWith<S, false>(Keys<S, true, false>(order), kept, sieved.kept, AllPresent{},
                                             {kLeast<KeyOf<S>>, last}, last, kept, kCached);
  // An absent float counts as a NaN.
  size_t absent = 0;
  if constexpr (!std::is_same_v<Presence, AllPresent>) {
    for (size_t i = 0; i < n; i += 32)
      absent += S::count(~unsigned(bitsFrom(present, i)) & unsigned(lowBits(lesser(n - i, 32))));
  }
  return {sieved.below, numbers.kept, numbers.nans + absent};
}

// There must be fewer than 2^31 keys, since the counts are kept in lanes.
template <class S, bool kPositions, class Presence>
Sieved sievePresent(const KeyOf<S>* data, size_t n, const Order<KeyOf<S>>& order, Bounds<KeyOf<S>> bounds,
                    KeyOf<S>* out, Lookahead ahead, Presence present) {
  const KeyOf<S> lastNumber = lastNumberOf(order);
  if constexpr (S::kComparesFloats && !kPositions) {
    // A single value, or all the numbers, may be most of the input, which `keysOfKept` would read again.
    const bool isNarrow =
        bounds.low < bounds.high && (bounds.low > kLeast<KeyOf<S>> || bounds.high < lastNumber);
    if (Bounds<KeyOf<S>> floats = bounds; isNarrow && toFloatBounds(order, bounds, floats)) {
      const Sieved sieved = sieveWith<S, false>(Floats{}, data, n, present, floats, lastNumber, out, ahead);
      return keysOfKept<S>(sieved, n, order, present, out);
    }
  }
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
