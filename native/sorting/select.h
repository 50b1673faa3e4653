// In-place selection with sampled pivots, after Floyd and Rivest (1975). It allocates nothing.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/sampling.h"
#include "columns/tuning.h"
#include "sorting/median_of_medians.h"
#include "sorting/partition.h"
#include "sorting/sampled_rank.h"
#include "sorting/tuning.h"

namespace unboxed {

template <class K>
size_t select(const Context& context, K* data, size_t n, size_t rank, const Order<K>& order = {});

// Calls `reorder` while the elements are stored as their keys.
template <class K, class F>
void asKeys(const Kernels<K>& kernels, K* data, size_t n, const Order<K>& order, const F& reorder) {
  if (!order.isIdentity()) kernels.encode(data, n, order, data);
  reorder();
  if (!order.isIdentity()) kernels.decode(data, n, order, data);
}

// This limit bounds the stack that sampling takes. A larger sample would save under 2% of the keys
// partitioned.
constexpr size_t kMostPivotSamples = 1024;

// The size of a sample grows about as n^(2/3). It is a power of two, so that it fills a sorting network.
inline size_t samplesToSelect(size_t n) {
  size_t count = 16;
  for (size_t enough = 216; enough < n && count < kMostPivotSamples; enough *= 3) count *= 2;
  return count;
}

// A sample that gives pivots for as long as enough of it lies in the range that is still being searched.
template <class K>
class Pivots {
 public:
  Pivots(const Context& context, const Order<K>& order, uint64_t seed)
      : context_(context), order_(order), random_(seed) {}

  // Estimates the key that has `fraction` of the `n` keys before it. The estimate errs towards the median, as
  // far as `caution` says, so that the true key likely falls on the shorter side of it.
  K next(const K* data, size_t n, double fraction, double caution) {
    if (const size_t wanted = samplesToSelect(n); count_ < wanted / 4) draw(data, n, wanted);
    const double last = double(count_ - 1), expected = fraction * last;
    const double sigmas = caution * std::sqrt(std::sqrt(last));
    const double margin = rankMargin(last, fraction, sigmas, sigmas / 2);
    chosen_ = size_t(std::clamp(last / 2, expected - margin, expected + margin) + 0.5);
    if (!isSorted_) select(context_, first_, count_, chosen_);
    return first_[chosen_];
  }

  // `keepLesser` and `keepGreater` say whether the search goes on below the last pivot or above it.
  void keepLesser() { count_ = chosen_; }
  void keepGreater() { first_ += chosen_ + 1, count_ -= chosen_ + 1; }
  // Makes `next` draw a new sample.
  void discard() { count_ = 0; }

 private:
  const Context& context_;
  const Order<K> order_;
  Random random_;
  K samples_[kMostPivotSamples];
  K* first_ = samples_;
  size_t count_ = 0, chosen_ = 0;
  bool isSorted_ = false;

  void draw(const K* data, size_t n, size_t count) {
    const Kernels<K>& kernels = context_.kernels<K>();
    first_ = samples_, count_ = count, isSorted_ = count <= kernels.smallSize;
    drawSamples<kSampleRun>(data, n, random_, samples_, count);
    if (!order_.isIdentity()) kernels.encode(samples_, count, order_, samples_);
    if (isSorted_) kernels.sortSmall(samples_, count);
  }
};

// The most keys that a selection sorts outright, without a partition.
template <class K>
size_t sortedToSelect(const Kernels<K>& kernels) {
  return std::min(kernels.smallSize, kSortedToSelectBytes / sizeof(K));
}

// Puts the element of `rank` in its place, with no greater key before it and no lesser one after. Returns
// how many of the elements that follow it are also known to be in their places.
template <class K>
size_t select(const Context& context, K* data, size_t n, size_t rank, const Order<K>& order) {
  const Kernels<K>& kernels = context.kernels<K>();
  Pivots<K> pivots(context, order, n);
  Bounds<K> bounds;
  double budget = kSelectionBudget * double(n);
  const size_t leaf =
      n <= sortedToSelect(kernels) ? n : std::min(kernels.smallSize, kSortedToSelectBytes / 2 / sizeof(K));

  while (n > leaf && (budget -= double(n)) > 0) {
    K pivot = pivots.next(data, n, double(rank) / double(n), kPivotCaution);
    if (pivot < bounds.low || pivot > bounds.high) {
      // The sample still has copies of an earlier pivot, whose equals have all been split off.
      pivots.discard();
      pivot =
          std::clamp(pivots.next(data, n, double(rank) / double(n), kPivotCaution), bounds.low, bounds.high);
    }
    // Keys equal to the pivot join the side that should hold the rank, unless that would split off nothing. A
    // run of equal keys is thus enclosed from both sides, and needs no three-way partition.
    if (pivot == bounds.low || (rank < n / 2 && pivot < bounds.high)) pivot++;

    const size_t lesser = partition(context, data, n, order, pivot);
    if (rank < lesser) {
      n = lesser;
      bounds.high = pivot - 1;
      pivots.keepLesser();
    } else {
      data += lesser;
      n -= lesser;
      rank -= lesser;
      bounds.low = pivot;
      pivots.keepGreater();
    }
    if (bounds.low == bounds.high) return n - rank - 1;
  }

  // What is left is either small, or has defeated the samples.
  asKeys(kernels, data, n, order, [&] { selectByMedianOfMedians(kernels, data, n, rank); });
  return n <= kernels.smallSize ? n - rank - 1 : 0;
}

// Estimates the key that has `fraction` of the keys before it.
template <class K>
K samplePivot(const Context& context, const K* data, size_t n, const Order<K>& order, Random& random,
              double fraction) {
  return Pivots<K>(context, order, random.next()).next(data, n, fraction, 0);
}

// Runs `select` for each of `count` distinct, ascending ranks. The least of the keys has the rank `base`.
template <class K>
void selectEach(const Context& context, K* keys, size_t n, const size_t* ranks, size_t count,
                size_t base = 0) {
  if (count == 0 || context.isCancelled()) return;
  if (n <= context.kernels<K>().smallSize) return context.kernels<K>().sortSmall(keys, n);
  // Of two adjacent ranks, the first is selected, since that very likely puts the second in its place too.
  size_t middle = count / 2;
  if (middle > 0 && (count == 2 || ranks[middle - 1] + 1 == ranks[middle])) middle--;
  const size_t split = ranks[middle] - base;
  const size_t placed = split + 1 + select(context, keys, n, split);
  selectEach(context, keys, split, ranks, middle, base);
  const size_t* rest = std::lower_bound(ranks + middle, ranks + count, base + placed);
  selectEach(context, keys + placed, n - placed, rest, size_t(ranks + count - rest), base + placed);
}

}  // namespace unboxed
