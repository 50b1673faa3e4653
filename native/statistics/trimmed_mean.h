// The mean without the least and the greatest values.
//
// Two searches find the least and the greatest value that remain, and one pass sums those between them. It
// adds them in the order of the input, so the result does not depend on how any search went.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/scratch_buffer.h"
#include "search/key_of_rank.h"
#include "statistics/statistics.h"

namespace unboxed {

// Finds the trimmed mean of one source after another, and keeps its memory between them.
template <class K>
class TrimmedMean {
 public:
  // `cut` is the fraction of the values to leave out at each end, from 0 to below 0.5.
  explicit TrimmedMean(double cut) : cut_(cut) {}

  // The order of `source` ascends. The result is NaN if no value is present, or if a NaN is.
  double of(const Source<K>& source) {
    const size_t present = source.countPresent(), trimmed = size_t(cut_ * double(present));
    if (trimmed == 0) return meanOf(source.context, source.column);
    const size_t n = present - 2 * trimmed;
    const K low = keyOfRank(source, trimmed);
    // The keys are out of order only if another thread is rewriting the elements.
    const Bounds<K> ends = {low, std::max(low, keyOfRank(source, present - 1 - trimmed))};

    const Type type = source.column.type();
    if (isFloat(type)) {
      FloatSum total = {};
      const bool hasNan = forEachBatch(source, ends, trimmed, n, [&](const K* batch, size_t count) {
        total = joined(total, source.kernels().sumFloats(batch, count));
      });
      const double mean = hasNan ? NAN : meanFrom(total, double(n));
      if (hasNan || std::isfinite(mean)) return mean;
    }
    // Integers, and floats whose sum overflowed, need the exact arithmetic of `meanOf`.
    K* const elements = elements_.reserve(n);
    K* next = elements;
    forEachBatch(source, ends, trimmed, n,
                 [&](const K* batch, size_t count) { next = std::copy_n(batch, count, next); });
    return meanOf(source.context, Span{widthOf(type) < sizeof(K) ? Type::kInt32 : type, elements, n});
  }

 private:
  // Batches have one length, so that neither absent elements nor the type change the order of the additions.
  static constexpr size_t kBatch = kBlock<int64_t>;

  const double cut_;
  ScratchBuffer<K> elements_;

  // Calls `f(elements, count)` with the `n` elements that remain: first those whose keys lie strictly between
  // `ends`, and then copies of each end. Returns whether the source has a NaN.
  template <class F>
  static bool forEachBatch(const Source<K>& source, Bounds<K> ends, size_t trimmed, size_t n, const F& f) {
    K keys[kBatch + kBlock<K> + kOutputSlack];
    size_t waiting = 0, left = n;
    const auto add = [&](size_t count) {
      waiting += count, left -= count;
      while (waiting >= kBatch || (left == 0 && waiting > 0)) {
        const size_t taken = std::min(waiting, kBatch);
        source.kernels().decode(keys, taken, source.order, keys);
        f(keys, taken);
        waiting = size_t(std::copy(keys + taken, keys + waiting, keys) - keys);
      }
    };
    const auto addCopies = [&](K key, size_t copies) {
      for (size_t count; copies > 0; copies -= count) {
        std::fill_n(keys + waiting, count = std::min(copies, kBatch), key);
        add(count);
      }
    };

    // Unless the ends are equal, the sieve counts the keys up to the low one as below.
    const bool hasInside = ends.span() > 1;
    const Bounds<K> sought =
        hasInside ? Bounds<K>{K(ends.low + 1), K(ends.high - 1)} : Bounds<K>{ends.high, ends.high};
    size_t throughLow = 0, nans = 0;
    source.forEachBlock(0, source.size(), [&](const Block<K>& block) {
      const Sieved sieved = source.sieve(block, sought, keys + waiting, kStreaming);
      throughLow += sieved.below, nans += sieved.nans;
      if (hasInside) add(std::min(sieved.kept, left));
    });
    addCopies(ends.low, std::min(throughLow - std::min(throughLow, trimmed), left));
    addCopies(ends.high, left);
    return nans > 0;
  }
};

}  // namespace unboxed
