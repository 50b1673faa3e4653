// One step of quicksort: choosing a pivot, and partitioning by it.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "sorting/select.h"
#include "sorting/tuning.h"

namespace unboxed {

// A range of elements that is still to be sorted, and what the pivots so far have shown of its keys.
template <class K>
struct Unsorted {
  K* data;
  size_t n;
  Bounds<K> bounds;
  // The levels of recursion that are left before sampled pivots give way to exact medians.
  int depth;
  // Whether the last pivot divided the keys in the ratio in which it divided their bounds. Any smooth
  // distribution is that uniform over a short range. The next pivot is then interpolated, which is both
  // cheaper and closer than a sample.
  bool isUniform = false;
  // Whether many keys have been found to differ only in their last bits.
  bool isClustered = false;

  bool isTriviallySorted() const { return n < 2 || bounds.low == bounds.high; }
};

// Returns the shorter range first.
template <class K>
std::pair<Unsorted<K>, Unsorted<K>> byLength(const Unsorted<K>& a, const Unsorted<K>& b) {
  return a.n < b.n ? std::pair(a, b) : std::pair(b, a);
}

template <class K>
std::pair<Unsorted<K>, Unsorted<K>> splitAt(const Context& context, const Unsorted<K>& range,
                                            const Order<K>& order, K pivot) {
  const auto [data, n, bounds, depth, wasUniform, isClustered] = range;
  // A pivot equal to the lower bound splits off its equals, which need no more sorting.
  pivot = std::clamp<K>(pivot, bounds.low + 1, bounds.high);
  const double expected = double(Bounds<K>{bounds.low, pivot}.span()) / double(bounds.span()) * double(n);
  const size_t lesser = partition(context, data, n, order, pivot);
  // Keys that divide the whole 64-bit range evenly do so by chance: hardly any data fills it.
  const bool isBounded = (bounds.low != kLeast<K> && bounds.high != kGreatest<K>) || sizeof(K) == 4;
  const bool isUniform = isBounded && std::abs(double(lesser) - expected) < kUniformTolerance * double(n);
  return byLength<K>({data, lesser, {bounds.low, K(pivot - 1)}, depth - 1, isUniform, isClustered},
                     {data + lesser, n - lesser, {pivot, bounds.high}, depth - 1, isUniform, isClustered});
}

// Chooses a pivot for uniform keys. A sorting network costs the same however full it is, so the keys below
// the pivot should make a whole number of nearly full networks.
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
  const auto [keys, n, bounds, depth, isUniform, isClustered] = range;
  const Kernels<K>& kernels = context.kernels<K>();
  if (depth == 0) {
    selectByMedianOfMedians(kernels, keys, n, n / 2);
    const K median = std::clamp(keys[n / 2], bounds.low, bounds.high);
    return {{keys, n / 2, {bounds.low, median}, 0}, {keys + n / 2, n - n / 2, {median, bounds.high}, 0}};
  }
  const K pivot = isUniform                ? interpolatedPivot(range, kernels.smallSize)
                  : n >= kCarefulPivotFrom ? samplePivot<K>(context, keys, n, {}, random, 0.5)
                                           : kernels.guessMedian(keys, n, random.next());
  return splitAt<K>(context, range, {}, pivot);
}

}  // namespace unboxed
