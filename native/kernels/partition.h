// Partitions in place, a register at a time, after Bramas (2017) and Blacher et al. (2021).
//
// A block is taken from each end, which opens a gap on both sides. Each step loads a block from the side
// whose gap is smaller, and then places the block that it held: every register is stored on both sides, with
// the lesser keys first, and the lanes that do not belong to a side fall into its gap. The number loaded
// always equals the number placed, so the gaps add up to two blocks whatever the keys are. Loading a step
// ahead keeps the choice of side from waiting for the keys just loaded.
#pragma once

#include "kernels/lanes.h"

namespace unboxed {
namespace {

// Only an input of this size is prefetched. Keys that a cache holds are partitioned a twentieth faster
// without.
constexpr size_t kPrefetchedFromBytes = 1 << 20;

template <class S, class Map>
class Partition {
  using K = KeyOf<S>;
  using Vec = VecOf<S>;
  static constexpr size_t kLanes = S::kLanes;
  static constexpr size_t kBlock = S::kUnroll * kLanes;
  static constexpr unsigned kAllLanes = (1u << kLanes) - 1;

  const Map map_;
  const Vec pivot_;
  // The next lesser key goes to `left_`, and the others end at `left_ + unplaced_`.
  K* left_;
  size_t unplaced_;

  UNBOXED_INLINE unsigned lesserLanes(Vec v) const { return S::bitsOf(S::less(map_.key(v), pivot_)); }

  // Places the first `count` lanes. The rest are grouped behind the lesser keys, so they fall into both gaps.
  UNBOXED_INLINE void place(Vec v, size_t count = kLanes) {
    const unsigned unused = kAllLanes << count & kAllLanes;
    const unsigned bits = lesserLanes(v) | unused;
    const Vec sides = S::segregate(v, bits);
    S::store(left_, sides);
    S::store(left_ + unplaced_ - kLanes, sides);
    left_ += S::count(bits) - (kLanes - count);
    unplaced_ -= count;
  }

  static UNBOXED_INLINE void copyBlock(K* to, const K* from) {
    for (size_t i = 0; i < kBlock; i += kLanes) S::store(to + i, S::load(from + i));
  }

 public:
  static constexpr size_t kShortest = 2 * kBlock;

  Partition(Map map, K pivot, K* data, size_t n)
      : map_(map), pivot_(S::broadcast(pivot)), left_(data), unplaced_(n) {}

  // Returns the end of the lesser keys.
  template <size_t... kIndex>
  UNBOXED_INLINE K* run(std::index_sequence<kIndex...>) {
    const bool isLong = unplaced_ > kPrefetchedFromBytes / sizeof(K);
    const size_t odd = unplaced_ % kLanes;
    const K* readLeft = left_ + odd + kBlock;
    const K* readRight = left_ + unplaced_ - kBlock;
    Vec held[] = {S::load(left_ + odd + kIndex * kLanes)...};
    K aside[2 * kBlock];
    copyBlock(aside, readRight);
    place(S::load(left_), odd);

    while (size_t(readRight - readLeft) >= kBlock) {
      // The side is chosen without a branch, which random keys would mispredict every other time.
      const size_t toLeft = size_t(readLeft - left_) <= kBlock ? ~size_t{0} : 0;
      readRight -= kBlock & ~toLeft;
      const K* from = readRight - (size_t(readRight - readLeft) & toLeft);
      readLeft += kBlock & toLeft;
      // Prefetching into the first level is slower on Zen 4, and the more so the longer the block.
      if (isLong)
        prefetch<sizeof(K) * kBlock, Cache::kSecond>(from,
                                                     ptrdiff_t(2 * kPrefetchBytes & toLeft) - kPrefetchBytes);
      const Vec next[] = {S::load(from + kIndex * kLanes)...};
      ((place(held[kIndex]), held[kIndex] = next[kIndex]), ...);
    }

    // What is unread joins the block set aside; a whole block can be read, since one lay behind it. The gaps
    // are now one, of a whole number of registers, so the two stores of the last register coincide.
    copyBlock(aside + kBlock, readLeft);
    (place(held[kIndex]), ...);
    for (const K* next = aside; unplaced_ > 0; next += kLanes) place(S::load(next));
    return left_;
  }

  // For fewer than `kShortest` keys: partitions into a buffer with a gap to spare, and copies both sides
  // back.
  static size_t runShort(Map map, K pivot, K* data, size_t n) {
    K buffer[kShortest + 2 * kLanes];
    Partition partition(map, pivot, buffer, n + 2 * kLanes);
    size_t i = 0;
    for (; i + kLanes <= n; i += kLanes) partition.place(S::load(data + i));
    partition.place(loadLast<S>(data, n, n - i), n - i);
    const size_t count = size_t(partition.left_ - buffer);
    std::memcpy(data, buffer, count * sizeof(K));
    std::memcpy(data + count, partition.left_ + 2 * kLanes, (n - count) * sizeof(K));
    return count;
  }
};

template <class S>
size_t partition(KeyOf<S>* data, size_t n, const Order<KeyOf<S>>& order, KeyOf<S> pivot) {
  return withKeys<S>(order, [=](auto map) {
    using Run = Partition<S, decltype(map)>;
    return n < Run::kShortest
               ? Run::runShort(map, pivot, data, n)
               : size_t(Run(map, pivot, data, n).run(std::make_index_sequence<S::kUnroll>()) - data);
  });
}

}  // namespace
}  // namespace unboxed
