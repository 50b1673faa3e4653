// One step of quicksort: choosing a pivot, and partitioning by it.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "sorting/select.h"
#include "sorting/tuning.h"

namespace unboxed {

// Elements still to sort, and what the pivots so far have shown of their keys.
template <class K>
struct Unsorted {
  K* data;
  size_t n;
  Bounds<K> bounds;
  // Levels left before pivots are no longer trusted.
  int depth;
  // Whether the last pivot divided the keys as it divided their bounds. Any smooth distribution does so over
  // a short range, and a pivot can then be interpolated: that is both cheaper and closer than a sample.
  bool isEven = false;
  // Whether many keys have been found to differ only in their last bits.
  bool isClustered = false;

  bool isSettled() const { return n < 2 || bounds.low == bounds.high; }
};

// The shorter part first.
template <class K>
std::pair<Unsorted<K>, Unsorted<K>> byLength(const Unsorted<K>& a, const Unsorted<K>& b) {
  return a.n < b.n ? std::pair(a, b) : std::pair(b, a);
}

template <class K>
std::pair<Unsorted<K>, Unsorted<K>> splitAt(const Context& context, const Unsorted<K>& range,
                                            const Order<K>& order, K pivot) {
  const auto [data, n, bounds, depth, wasEven, isClustered] = range;
  // A pivot equal to the lower bound splits off its equals, which are then settled.
  pivot = std::clamp<K>(pivot, bounds.low + 1, bounds.high);
  const double expected = double(Bounds<K>{bounds.low, pivot}.span()) / double(bounds.span()) * double(n);
  const size_t lesser = partition(context, data, n, order, pivot);
  // Keys that divide the whole 64-bit range evenly do so by chance: hardly any data fills it.
  const bool isBounded = (bounds.low != kLeast<K> && bounds.high != kGreatest<K>) || sizeof(K) == 4;
  const bool isEven = isBounded && std::abs(double(lesser) - expected) < kEvenTolerance * double(n);
  return byLength<K>({data, lesser, {bounds.low, K(pivot - 1)}, depth - 1, isEven, isClustered},
                     {data + lesser, n - lesser, {pivot, bounds.high}, depth - 1, isEven, isClustered});
}

// A pivot for evenly spread keys. A network costs the same however full it is, so this aims to leave a whole
// number of nearly full ones below it.
template <class K>
K interpolatedPivot(const Unsorted<K>& range, size_t smallSize) {
  const double room = double(smallSize);
  const double networks = double(range.n) / (room - kNetworkSigmas * std::sqrt(room));
  const double fraction = double(int(networks / 2 + 0.75)) / networks;
  return K(Unsigned<K>(range.bounds.low) + Unsigned<K>(double(range.bounds.span()) * fraction));
}

// Splits more than `smallSize` keys about in half.
template <class K>
std::pair<Unsorted<K>, Unsorted<K>> splitKeys(const Context& context, const Unsorted<K>& range,
                                              Random& random) {
  const auto [keys, n, bounds, depth, isEven, isClustered] = range;
  const Kernels<K>& kernels = context.kernels<K>();
  if (depth == 0) {
    selectByMedianOfMedians(kernels, keys, n, n / 2);
    const K median = std::clamp(keys[n / 2], bounds.low, bounds.high);
    return {{keys, n / 2, {bounds.low, median}, 0}, {keys + n / 2, n - n / 2, {median, bounds.high}, 0}};
  }
  const K pivot = isEven                   ? interpolatedPivot(range, kernels.smallSize)
                  : n >= kCarefulPivotFrom ? samplePivot<K>(context, keys, n, {}, random, 0.5)
                                           : kernels.guessMedian(keys, n, random.next());
  return splitAt<K>(context, range, {}, pivot);
}

}  // namespace unboxed
