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

template <class S, class Map, class Presence>
Sieved sieveManyWith(Map map, const KeyOf<S>* data, size_t n, Presence present, RangeTally<S>* ranges,
                     size_t count, KeyOf<S> lastNumber, KeyOf<S>* out) {
  using Vec = VecOf<S>;
  constexpr size_t kLanes = S::kLanes, kUnroll = lesser(4, kSieveManyStep / kLanes);

  const Vec ceiling = S::broadcast(lastNumber), all = S::broadcast(KeyOf<S>(count));
  Vec nanCounts = S::broadcast(0);
  KeyOf<S>* next = out;
  for (size_t i = 0; i < n; i += kUnroll * kLanes) {
    prefetch<kUnroll * sizeof(Vec)>(data + i);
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

template <class S>
Sieved sieveMany(const KeyOf<S>* data, size_t n, const Order<KeyOf<S>>& order, const Bounds<KeyOf<S>>* bounds,
                 size_t count, size_t* below, KeyOf<S>* out, const uint64_t* present) {
  RangeTally<S> ranges[kMostRanges];
  for (size_t i = 0; i < count; i++)
    ranges[i] = {S::broadcast(bounds[i].low), S::broadcast(bounds[i].high), S::broadcast(0)};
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
