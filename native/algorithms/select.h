// In-place selection with sampled pivots, after Floyd and Rivest (1975). It allocates nothing.
#pragma once

#include <algorithm>
#include <cmath>

#include "median_of_medians.h"
#include "partition.h"
#include "sampling.h"

namespace unboxed {

// Bounds the stack that sampling takes; a larger sample would save under 1% of the keys partitioned.
constexpr size_t kMostPivotSamples = 1024;

template <class K>
size_t select(const Context& context, K* data, size_t n, size_t rank, const Order<K>& order = {});

// Calls `reorder` while the elements are stored as their keys.
template <class K, class F>
void asKeys(const Kernels<K>& kernels, K* data, size_t n, const Order<K>& order, const F& reorder) {
  if (!order.isIdentity()) kernels.encode(data, n, order, data);
  reorder();
  if (!order.isIdentity()) kernels.decode(data, n, order, data);
}

// An estimate of the key that has `fraction` of the keys before it. It errs towards the median by `sigmas`
// standard deviations, so that the true key very likely falls on the shorter side.
template <class K>
K samplePivot(const Context& context, const K* data, size_t n, const Order<K>& order, Random& random,
              double fraction, double sigmas) {
  K samples[kMostPivotSamples];
  const size_t count = std::min(size_t(std::sqrt(double(n))), kMostPivotSamples);
  drawSamples<1>(data, n, random, samples, count);
  if (!order.isIdentity()) context.kernels<K>().encode(samples, count, order, samples);

  const double last = double(count - 1), expected = fraction * last;
  const double margin = sigmas * (std::sqrt(expected * (1 - fraction)) + 0.5);
  const size_t rank = size_t(std::clamp(last / 2, expected - margin, expected + margin) + 0.5);
  select(context, samples, count, rank);
  return samples[rank];
}

// Puts the element of `rank` in its place, with no greater key before it and no lesser one after. Returns
// how many of the elements that follow it are also known to be in their places.
template <class K>
size_t select(const Context& context, K* data, size_t n, size_t rank, const Order<K>& order) {
  constexpr double kSigmas = 2;
  const Kernels<K>& kernels = context.kernels<K>();
  Random random(n);
  Bounds<K> bounds;
  double budget = kSelectionBudget * double(n);

  while (n > kernels.smallSize && (budget -= double(n)) > 0) {
    K pivot = samplePivot(context, data, n, order, random, double(rank) / double(n), kSigmas);
    pivot = std::clamp(pivot, bounds.low, bounds.high);
    // Keys equal to the pivot join the side that should hold the rank, unless that would split off nothing.
    // So a run of equal keys is fenced in from both sides, and needs no third way in the partition.
    if (pivot == bounds.low || (rank < n / 2 && pivot < bounds.high)) pivot++;

    const size_t lesser = partition(context, data, n, order, pivot);
    if (rank < lesser) {
      n = lesser;
      bounds.high = pivot - 1;
    } else {
      data += lesser;
      n -= lesser;
      rank -= lesser;
      bounds.low = pivot;
    }
    if (bounds.low == bounds.high) return n - rank - 1;
  }

  // What is left is either small, or has defeated the samples.
  asKeys(kernels, data, n, order, [&] { selectByMedianOfMedians(kernels, data, n, rank); });
  return n <= kernels.smallSize ? n - rank - 1 : 0;
}

// `select` for each of `count` distinct, ascending ranks. The keys begin at rank `base`.
template <class K>
void selectEach(const Context& context, K* keys, size_t n, const size_t* ranks, size_t count,
                size_t base = 0) {
  if (count == 0 || context.isCancelled()) return;
  if (n <= context.kernels<K>().smallSize) return context.kernels<K>().sortSmall(keys, n);
  // Of two neighbours take the first, which very likely puts the second in its place too.
  size_t middle = count / 2;
  if (middle > 0 && (count == 2 || ranks[middle - 1] + 1 == ranks[middle])) middle--;
  const size_t split = ranks[middle] - base;
  const size_t placed = split + 1 + select(context, keys, n, split);
  selectEach(context, keys, split, ranks, middle, base);
  const size_t* rest = std::lower_bound(ranks + middle, ranks + count, base + placed);
  selectEach(context, keys + placed, n - placed, rest, size_t(ranks + count - rest), base + placed);
}

}  // namespace unboxed
