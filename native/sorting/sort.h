// In-place quicksort down to sorting networks. It allocates nothing.
#pragma once

#include <algorithm>
#include <cmath>

#include "columns/tuning.h"
#include "sorting/half_width.h"
#include "sorting/split.h"
#include "sorting/tuning.h"
#include "sorting/work_list.h"

namespace unboxed {

// Sorts a range of keys on one thread.
template <class K>
void sortKeys(const Context& context, Unsorted<K> range, Random& random) {
  const Kernels<K>& kernels = context.kernels<K>();
  while (!range.isTriviallySorted()) {
    if (range.n <= kernels.smallSize) return kernels.sortSmall(range.data, range.n);
    if (context.isCancelled()) return;
    if constexpr (sizeof(K) == 8) {
      if (range.bounds.span() <= UINT32_MAX) {
        if (range.n >= kOffsetSortFrom) return sortAsOffsets(context, range, random);
      } else if (range.n <= kMostPrefixSorted && range.isUniform && !range.isClustered) {
        if (sortByPrefixes(context, range, random)) return;
        range.isClustered = true;
      }
    }
    // Recursing into the shorter side bounds the stack by log n.
    const auto [shorter, longer] = splitKeys(context, range, random);
    sortKeys(context, shorter, random);
    range = longer;
  }
}

// The upper levels of a sort, which work on elements instead of keys, and may have several threads.
template <class K>
class ElementSort {
 public:
  ElementSort(const Context& context, size_t n, const Order<K>& order)
      : context_(context), order_(order), workList_(n, threadsFor(context, n, kSortedKeysPerThread)) {}

  // Sorts `range`, and then whatever other threads have left.
  void run(const Unsorted<K>& range, size_t threads) {
    sort(range, threads);
    while (const auto next = workList_.take()) sort(*next, 1);
  }

 private:
  const Context& context_;
  const Order<K> order_;
  WorkList<K> workList_;

  // Divides the threads along with the elements, until each has a range of its own. While a range is too long
  // for the cache, a partition waits for memory, and so maps elements to keys at no cost. Only shorter ranges
  // are stored as keys.
  void sort(Unsorted<K> range, size_t mostThreads) {
    const Context context = context_.withThreads(mostThreads);
    const Kernels<K>& kernels = context.kernels<K>();
    Random random(range.n);
    while (!range.isTriviallySorted() && !context.isCancelled()) {
      const size_t threads = threadsFor(context, range.n, kSortedKeysPerThread);
      const bool mapsForFree = !order_.isIdentity() && range.n * sizeof(K) > kCachedBytes;
      const bool isTooLong = workList_.shouldSplit(range);
      if ((threads == 1 && !mapsForFree && !isTooLong) || range.depth == 0 || range.n <= kernels.smallSize) {
        return asKeys(kernels, range.data, range.n, order_,
                      [&] { sortKeys(context.withThreads(1), range, random); });
      }
      const double fraction = threads == 1 ? 0.5 : double(threads / 2) / double(threads);
      const K pivot = samplePivot(context, range.data, range.n, order_, random, fraction);
      const auto sides = splitAt(context, range, order_, pivot);
      const Unsorted<K>&shorter = sides.first, &longer = sides.second;
      const size_t forShorter = size_t(double(threads) * double(shorter.n) / double(range.n) + 0.5);
      if (forShorter > 0 && forShorter < threads && !shorter.isTriviallySorted() &&
          !longer.isTriviallySorted()) {
        return both([&] { run(longer, threads - forShorter); }, [&] { run(shorter, forShorter); });
      }
      // There is one thread, or the sides are too unequal for each to get a thread.
      if (threads > 1 || !isTooLong || !workList_.offer(shorter)) sort(shorter, mostThreads);
      range = longer;
    }
  }
};

// Returns the exact bounds of 64-bit keys if there are few keys, or if a few probes suggest that they lie
// within 2^32 of each other. Otherwise it returns the bounds of all possible keys.
template <class K>
Bounds<K> boundsIfWorthIt(const Kernels<K>& kernels, const K* data, size_t n, const Order<K>& order) {
  constexpr size_t kProbes = 8;
  if (sizeof(K) == 4 || n < kOffsetSortFrom) return {};
  Bounds<K> seen = {kGreatest<K>, kLeast<K>};
  for (size_t i = 0; i < kProbes; i++) {
    const K key = order.key(data[n / kProbes * i]);
    seen = {std::min(seen.low, key), std::max(seen.high, key)};
  }
  if (seen.span() > UINT32_MAX && n > kExactBoundsUpTo) return {};
  for (size_t i = 0; i < n; i += kBlock<K>) {
    const size_t count = std::min(kBlock<K>, n - i);
    seen.low = std::min(seen.low, kernels.least(data + i, count, order));
    seen.high = std::max<K>(seen.high, ~kernels.least(data + i, count, order.reversed()));
  }
  return seen;
}

template <class K>
void sort(const Context& context, K* data, size_t n, const Order<K>& order = {}) {
  const Kernels<K>& kernels = context.kernels<K>();
  if (n <= kernels.smallSize) return asKeys(kernels, data, n, order, [&] { kernels.sortSmall(data, n); });
  // On input that is not sorted, each of these checks stops within a register or two.
  if (kernels.ascends(data, n, order)) return;
  if (kernels.ascends(data, n, order.reversed())) return context.simd->reverse(data, n, sizeof(K));
  const int depth = int(kSortDepthBudget * std::log2(double(n)));
  const Unsorted<K> all = {data, n, boundsIfWorthIt(kernels, data, n, order), depth};
  ElementSort<K>(context, n, order).run(all, context.threads);
}

// Puts the `count` least elements first, in order.
template <class K>
void sortFirst(const Context& context, K* data, size_t n, size_t count, const Order<K>& order = {}) {
  if (count == 0) return;
  if (count < n) select(context, data, n, count - 1, order);
  sort(context, data, count, order);
}

}  // namespace unboxed
