// The mean without the least and the greatest values.
//
// Two searches find the least and the greatest value that remain, and one pass copies those between them. The
// copy is in the order of the input, so the result does not depend on how any search went.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/scratch_buffer.h"
#include "search/key_of_rank.h"
#include "statistics/statistics.h"

namespace unboxed {

// It keeps its memory for the next source.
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

    K* const elements = elements_.reserve(n + kBlock<K> + kOutputSlack);
    const Sieved inside = copyInside(source, ends, elements, n);
    if (inside.nans > 0) return NAN;
    // Copies of the two ends make up the rest.
    const size_t lows = std::min(inside.below - std::min(inside.below, trimmed), n - inside.kept);
    K* const highs = std::fill_n(elements + inside.kept, lows, source.order.bits(ends.low));
    std::fill(highs, elements + n, source.order.bits(ends.high));
    const Type type = widthOf(source.column.type()) < sizeof(K) ? Type::kInt32 : source.column.type();
    return meanOf(source.context, Span{type, elements, n});
  }

 private:
  const double cut_;
  ScratchBuffer<K> elements_;

  // Copies up to `room` elements whose keys lie strictly between `ends`. Unless the ends are equal, `below`
  // counts the keys up to the low one.
  static Sieved copyInside(const Source<K>& source, Bounds<K> ends, K* elements, size_t room) {
    const bool hasInside = ends.span() > 1;
    const Bounds<K> sought =
        hasInside ? Bounds<K>{K(ends.low + 1), K(ends.high - 1)} : Bounds<K>{ends.high, ends.high};
    Sieved total = {};
    source.forEachBlock(0, source.size(), [&](const Block<K>& block) {
      K* const next = elements + total.kept;
      const Sieved own = source.sieve(block, sought, next, kStreaming);
      const size_t kept = hasInside ? std::min(own.kept, room - total.kept) : 0;
      if (!source.order.isIdentity()) source.kernels().decode(next, kept, source.order, next);
      total = {total.below + own.below, total.kept + kept, total.nans + own.nans};
    });
    return total;
  }
};

}  // namespace unboxed
