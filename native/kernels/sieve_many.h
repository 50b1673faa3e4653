// A sieve for several ranges. They share the loads, the conversion to keys and the stores, which are over
// half the work of a sieve for one.
#pragma once

#include "kernels/sieve.h"

namespace unboxed {
namespace {

template <class S>
struct RangeTally {
  VecOf<S> low, high, below;
};

template <class S>
UNBOXED_INLINE RangeTally<S> tallyOf(const Bounds<KeyOf<S>>& bounds) {
  return {S::broadcast(bounds.low), S::broadcast(bounds.high), S::broadcast(0)};
}

template <class S, class Map, class Presence>
Sieved sieveManyWith(Map map, const KeyOf<S>* data, size_t n, Presence present, RangeTally<S>* ranges,
                     size_t count, KeyOf<S> lastNumber, KeyOf<S>* out) {
  using Vec = VecOf<S>;
  constexpr size_t kLanes = S::kLanes, kUnroll = lesser(4, kSieveManyStep / kLanes);

  const Vec ceiling = S::broadcast(lastNumber), all = S::broadcast(KeyOf<S>(count));
  Vec nanCounts = S::broadcast(0);
  KeyOf<S>* next = out;
  for (size_t i = 0; i < n; i += kUnroll * kLanes) {
    prefetch<kUnroll * sizeof(Vec), Cache::kSecond>(data + i);
    Vec keys[kUnroll];
    unsigned bits[kUnroll];
    // Each lane counts the ranges that its key lies outside.
    Vec misses[kUnroll];
    for (size_t j = 0; j < kUnroll; j++) {
      bits[j] = unsigned(bitsOfRegister<S>(present, i, j));
      keys[j] = presentKeys<S, Presence>(map.key(S::load(data + i + j * kLanes)), bits[j]);
      if constexpr (Map::kHasNans) nanCounts = S::tally(nanCounts, S::less(ceiling, keys[j]));
      misses[j] = S::broadcast(0);
    }
    for (RangeTally<S>* range = ranges; range < ranges + count; range++) {
      Vec below = range->below;
      for (size_t j = 0; j < kUnroll; j++) {
        const auto isBelow = S::less(keys[j], range->low);
        below = S::tally(below, isBelow);
        misses[j] = S::tally(S::tally(misses[j], isBelow), S::less(range->high, keys[j]));
      }
      range->below = below;
    }
    for (size_t j = 0; j < kUnroll; j++) {
      const unsigned inside = S::bitsOf(S::less(misses[j], all)) & bits[j];
      S::store(next, S::compress(keys[j], inside));
      next += S::count(inside);
    }
  }
  return {0, size_t(next - out), sumOfLanes<S>(nanCounts)};
}

// A sieve for exactly two ranges, such as a median and some upper percentiles make. All the bounds and counts
// stay in registers, and as in `sieveWith`, each step stores what the step before compared. It is out of line
// because GCC, inlining it behind the tests of `sieveTwo`, takes it for cold and makes it three times slower.
template <class S, class Map, class Presence>
UNBOXED_OUT_OF_LINE Sieved sieveTwoWith(Map map, const KeyOf<S>* data, size_t n, Presence present,
                                        const Bounds<KeyOf<S>>* bounds, KeyOf<S> lastNumber, size_t* below,
                                        KeyOf<S>* out) {
  using Vec = VecOf<S>;
  constexpr size_t kLanes = S::kLanes, kUnroll = lesser(4, kSieveManyStep / kLanes);

  RangeTally<S> ranges[] = {tallyOf<S>(bounds[0]), tallyOf<S>(bounds[1])};
  const Vec ceiling = S::broadcast(lastNumber);
  Vec nanCounts = S::broadcast(0), held[kUnroll] = {};
  unsigned inside[kUnroll] = {};
  KeyOf<S>* next = out;
  const auto storeHeld = [&] {
    for (size_t j = 0; j < kUnroll; j++) {
      S::store(next, S::compress(held[j], inside[j]));
      next += S::count(inside[j]);
    }
  };
  const auto lanesInside = [](RangeTally<S>& range, Vec keys) {
    const auto isBelow = precedes<S, Map>(keys, range.low);
    range.below = S::tally(range.below, isBelow);
    return S::bitsOfNeither(isBelow, precedes<S, Map>(range.high, keys));
  };
  for (size_t i = 0; i < n; i += kUnroll * kLanes) {
    prefetch<kUnroll * sizeof(Vec), Cache::kSecond>(data + i);
    Vec keys[kUnroll];
    unsigned bits[kUnroll];
    for (size_t j = 0; j < kUnroll; j++) {
      bits[j] = unsigned(bitsOfRegister<S>(present, i, j));
      keys[j] = presentKeys<S, Presence>(map.key(S::load(data + i + j * kLanes)), bits[j]);
    }
    storeHeld();
    for (size_t j = 0; j < kUnroll; j++) {
      if constexpr (Map::kHasNans) nanCounts = S::tally(nanCounts, S::less(ceiling, keys[j]));
      held[j] = keys[j];
      inside[j] = (lanesInside(ranges[0], keys[j]) | lanesInside(ranges[1], keys[j])) & bits[j];
    }
  }
  storeHeld();
  below[0] = sumOfLanes<S>(ranges[0].below), below[1] = sumOfLanes<S>(ranges[1].below);
  return {below[0], size_t(next - out), sumOfLanes<S>(nanCounts)};
}

template <class S, class Presence>
Sieved sieveTwo(const KeyOf<S>* data, size_t n, const Order<KeyOf<S>>& order, const Bounds<KeyOf<S>>* bounds,
                size_t* below, KeyOf<S>* out, Presence present) {
  if constexpr (S::kComparesFloats) {
    Bounds<KeyOf<S>> floats[] = {bounds[0], bounds[1]};
    // As in `sievePresent`, a range of a single value may be most of the input.
    if (bounds[0].low < bounds[0].high && bounds[1].low < bounds[1].high &&
        toFloatBounds(order, bounds[0], floats[0]) && toFloatBounds(order, bounds[1], floats[1]))
      return keysOfKept<S>(sieveTwoWith<S>(Floats{}, data, n, present, floats, 0, below, out), n, order,
                           present, out);
  }
  return withKeys<S>(order, [&](auto map) {
    return sieveTwoWith<S>(map, data, n, present, bounds, lastNumberOf(order), below, out);
  });
}

template <class S>
Sieved sieveMany(const KeyOf<S>* data, size_t n, const Order<KeyOf<S>>& order, const Bounds<KeyOf<S>>* bounds,
                 size_t count, size_t* below, KeyOf<S>* out, const uint64_t* present) {
  // The loop for two ranges takes a mask's bits twice, which is cheap only on x64.
  if constexpr (sizeof(VecOf<S>) >= 32) {
    if (count == 2) {
      return present == nullptr ? sieveTwo<S>(data, n, order, bounds, below, out, AllPresent{})
                                : sieveTwo<S>(data, n, order, bounds, below, out, present);
    }
  }
  RangeTally<S> ranges[kMostRanges];
  for (size_t i = 0; i < count; i++) ranges[i] = tallyOf<S>(bounds[i]);
  const Sieved sieved = withKeys<S>(order, [&](auto map) {
    const auto with = [&](auto presence) {
      return sieveManyWith<S>(map, data, n, presence, ranges, count, lastNumberOf(order), out);
    };
    return present == nullptr ? with(AllPresent{}) : with(present);
  });
  for (size_t i = 0; i < count; i++) below[i] = sumOfLanes<S>(ranges[i].below);
  return {below[0], sieved.kept, sieved.nans};
}

}  // namespace
}  // namespace unboxed
