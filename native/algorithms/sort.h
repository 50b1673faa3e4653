// In-place quicksort down to sorting networks. It allocates nothing.
#pragma once

#include <algorithm>
#include <cmath>

#include "select.h"

namespace unboxed {

// Keys still to sort, and what the pivots so far have shown of them.
template <class K>
struct Unsorted {
  K* keys;
  size_t n;
  Bounds<K> bounds;
  // Levels left before samples are no longer trusted.
  int depth;

  bool isSettled() const { return n < 2 || bounds.low == bounds.high; }
};

// Splits `range` so that about `fraction` of its keys are in the first part.
template <class K>
std::pair<Unsorted<K>, Unsorted<K>> split(const Context& context, const Unsorted<K>& range, Random& random,
                                          double fraction) {
  const auto [keys, n, bounds, depth] = range;
  const Kernels<K>& kernels = context.kernels<K>();
  if (depth == 0) {
    selectByMedianOfMedians(kernels, keys, n, n / 2);
    const K median = std::clamp(keys[n / 2], bounds.low, bounds.high);
    return {{keys, n / 2, {bounds.low, median}, 0}, {keys + n / 2, n - n / 2, {median, bounds.high}, 0}};
  }
  K pivot = n < kCarefulPivotFrom ? kernels.guessMedian(keys, n, random.next())
                                  : samplePivot<K>(context, keys, n, {}, random, fraction, 0);
  // A pivot equal to the lower bound splits off its equals, which are then settled.
  pivot = std::clamp<K>(pivot, bounds.low + 1, bounds.high);
  const size_t lesser = partition<K>(context, keys, n, {}, pivot);
  return {{keys, lesser, {bounds.low, K(pivot - 1)}, depth - 1},
          {keys + lesser, n - lesser, {pivot, bounds.high}, depth - 1}};
}

template <class K>
void quicksort(const Context& context, Unsorted<K> range, Random& random);

// Sorts 64-bit keys that lie within 2^32 of each other as 32-bit ones: twice as many fit a register.
inline void sortShrunk(const Context& context, const Unsorted<int64_t>& range, Random& random) {
  const Bounds<int32_t> bounds = {kLeast<int32_t>, int32_t(kLeast<int32_t> + int64_t(range.bounds.span()))};
  context.simd->shrink(range.keys, range.n, range.bounds.low);
  quicksort<int32_t>(context, {reinterpret_cast<int32_t*>(range.keys), range.n, bounds, range.depth}, random);
  context.simd->expand(range.keys, range.n, range.bounds.low);
}

// On one thread.
template <class K>
void quicksort(const Context& context, Unsorted<K> range, Random& random) {
  const Kernels<K>& kernels = context.kernels<K>();
  while (!range.isSettled()) {
    if (range.n <= kernels.smallSize) return kernels.sortSmall(range.keys, range.n);
    if (context.isCancelled()) return;
    if constexpr (sizeof(K) == 8) {
      if (range.bounds.span() <= UINT32_MAX) return sortShrunk(context, range, random);
    }
    // Recursing into the shorter part bounds the stack by log n.
    const auto [first, second] = split(context, range, random, 0.5);
    quicksort(context, first.n < second.n ? first : second, random);
    range = first.n < second.n ? second : first;
  }
}

// Splits the threads with the keys, until each has a range of its own.
template <class K>
void quicksortInParallel(Context context, Unsorted<K> range) {
  Random random(range.n);
  while (!range.isSettled() && !context.isCancelled()) {
    const size_t threads = threadsFor(context, range.n, kSortedKeysPerThread);
    if (threads == 1 || range.n <= context.kernels<K>().smallSize) {
      return quicksort(context.withThreads(1), range, random);
    }
    const auto parts = split(context, range, random, double(threads / 2) / double(threads));
    const Unsorted<K> shorter = parts.first.n < parts.second.n ? parts.first : parts.second;
    const Unsorted<K> longer = parts.first.n < parts.second.n ? parts.second : parts.first;
    const size_t share = size_t(double(threads) * double(shorter.n) / double(range.n) + 0.5);
    if (share > 0 && !shorter.isSettled() && !longer.isSettled()) {
      return both([&] { quicksortInParallel(context.withThreads(threads - share), longer); },
                  [&] { quicksortInParallel(context.withThreads(share), shorter); });
    }
    // Too lopsided to share out: the threads take the parts in turn.
    quicksortInParallel(context, shorter);
    range = longer;
  }
}

// The exact bounds of 64-bit keys if a glance suggests that they can be shrunk; otherwise, no bounds.
template <class K>
Bounds<K> boundsIfNarrow(const Kernels<K>& kernels, const K* keys, size_t n) {
  constexpr size_t kGlance = 8;
  if (sizeof(K) == 4 || n <= kernels.smallSize) return {};
  Bounds<K> seen = {kGreatest<K>, kLeast<K>};
  for (size_t i = 0; i < kGlance; i++) {
    const K key = keys[n / kGlance * i];
    seen = {std::min(seen.low, key), std::max(seen.high, key)};
  }
  if (seen.span() > UINT32_MAX) return {};
  for (size_t i = 0; i < n; i += kBlock) {
    const size_t count = std::min(kBlock, n - i);
    seen.low = std::min(seen.low, kernels.least(keys + i, count, {}));
    seen.high = std::max<K>(seen.high, ~kernels.least(keys + i, count, Order<K>().reversed()));
  }
  return seen;
}

template <class K>
void sort(const Context& context, K* data, size_t n, const Order<K>& order = {}) {
  const Kernels<K>& kernels = context.kernels<K>();
  if (n > kernels.smallSize) {
    // On any other input, each of these stops within a register or two.
    if (kernels.ascends(data, n, order)) return;
    if (kernels.ascends(data, n, order.reversed())) return context.simd->reverse(data, n, sizeof(K));
  }
  const auto convert = [&](auto kernel) {
    if (order.isIdentity()) return;
    forEachPart(threadsFor(context, n * sizeof(K)), n, [&](size_t, size_t begin, size_t end) {
      kernel(data + begin, end - begin, order, data + begin);
    });
  };
  convert(kernels.encode);
  if (n <= kernels.smallSize) {
    kernels.sortSmall(data, n);
  } else {
    const int depth = int(kSortDepthBudget * std::log2(double(n)));
    quicksortInParallel<K>(context, {data, n, boundsIfNarrow(kernels, data, n), depth});
  }
  convert(kernels.decode);
}

// Puts the `count` least elements first, in order.
template <class K>
void sortFirst(const Context& context, K* data, size_t n, size_t count, const Order<K>& order = {}) {
  if (count == 0) return;
  if (count < n) select(context, data, n, count - 1, order);
  sort(context, data, count, order);
}

}  // namespace unboxed
