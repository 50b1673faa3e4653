// Counts how often each value occurs, in linear time, if the values are few. A counting sort, ranks, the mode
// and the number of distinct values all follow from the counts.
//
// Integers that span a narrow range index the table directly. Other elements are hashed, and the table gives
// up if they prove too many or collide too often, so no input costs more than a pass.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/prefetch.h"
#include "base/scratch_buffer.h"
#include "columns/source.h"
#include "sorting/indexed_loop.h"
#include "sorting/sort.h"
#include "sorting/ties.h"
#include "sorting/tuning.h"

namespace unboxed {

// Each value has a slot, which is its index in the table. One table can count many sources in turn.
template <class K>
class FrequencyTable {
 public:
  // Counts the present elements. Returns false if the values are too many. Integers index the table directly
  // if they span up to `mostSlots`. Unless it is empty, `slots` gets the slot of each position; it is of
  // `kUint32`, or of `kUint16` if that holds `mostSlots`.
  bool count(const Source<K>& source, Zeros zeros, size_t mostSlots, Span slots = {}) {
    const size_t n = source.size(), mostHashed = mostHashedOf(n);
    mostSlots = std::min(mostSlots, n / kElementsPerSlot);
    K sample[kMostSamples];
    const size_t samples = n < kHashedFrom ? 0 : drawSortedSample(source, mostHashed, sample);

    // The order tells integers from floats, since a caller may pass the bits of floats as a span of integers.
    if (source.order.magnitude == 0 &&
        (samples == 0 || Bounds<K>{sample[0], sample[samples - 1]}.span() < mostSlots)) {
      const Bounds<K> bounds = source.bounds();
      if (bounds.low <= bounds.high && bounds.span() < mostSlots)
        return countDirectly(source, bounds, slots), true;
    }
    const size_t repeats = size_t(sample + samples - std::unique(sample, sample + samples));
    return repeats >= kLeastRepeats && countByHash(source, zeros, sample[0], mostHashed, slots);
  }

  // Every slot is less than this.
  uint32_t slotCount() const { return slotCount_; }
  // The slot that all absent elements share.
  uint32_t absentSlot() const { return isHashed_ ? 0 : slotCount_ - 1; }

  // Calls `f(key, count, slot)` for each value of the source that was last counted, in any order.
  template <class F>
  void forEachValue(const Source<K>& source, const F& f) const {
    if (!isHashed_) return forEachDirect(source, f);
    for (uint32_t slot = 1; slot < slotCount_; slot++) {
      if (counts_[slot] > 0) f(source.order.key(elements_[slot]), counts_[slot], slot);
    }
  }

  // As `forEachValue`, in the order of the keys.
  template <class F>
  void forEachValueInOrder(const Source<K>& source, const F& f) {
    if (!isHashed_) return forEachDirect(source, f);
    const size_t n = slotCount_ - 1;
    K* const keys = sortedKeys_.reserve(n);
    source.kernels().encode(&elements_[1], n, source.order, keys);
    sort(Context{source.context.simd}, keys, n);
    for (size_t i = 0; i < n; i++) {
      size_t probes = 0;
      const uint32_t slot = *findBucket(source.order.bits(keys[i]), probes);
      if (counts_[slot] > 0) f(keys[i], counts_[slot], slot);
    }
  }

 private:
  static constexpr size_t kMostSamples = 768;
  static_assert(kMostHashedValues < UINT16_MAX && 16 * kMostHashedValues <= kMostSamples * kMostSamples);

  bool isHashed_ = false;
  uint32_t slotCount_ = 0;
  ScratchBuffer<uint32_t> counts_;
  // The keys that a direct table covers.
  Bounds<K> bounds_;
  // A hash table with linear probing. Each bucket holds a slot, or 0 if it is empty.
  ScratchBuffer<uint16_t> buckets_;
  int bucketBits_ = 0;
  // The element of each slot of a hash table.
  ScratchBuffer<K> elements_, sortedKeys_;

  static size_t mostHashedOf(size_t n) {
    return std::min(n / kElementsPerHashedValue,
                    std::clamp(n / kElementsPerFurtherValue, kCachedHashedValues, kMostHashedValues));
  }

  // By the birthday problem, 4 * sqrt(d) samples of d values are expected to have at least 8 repeats.
  static size_t drawSortedSample(const Source<K>& source, size_t mostValues, K* keys) {
    Random random(source.size());
    const size_t count = source.sample(random, keys, 4 * size_t(std::sqrt(double(mostValues))));
    sort(source.context, keys, count);
    return count;
  }

  static bool descends(const Source<K>& integers) { return (integers.order.flip & 1) != 0; }

  static void storeSlots(const uint32_t* own, size_t n, Span slots, size_t position) {
    if (slots.size == 0) return;
    if (slots.type == Type::kUint32) return void(std::copy_n(own, n, slots.as<uint32_t>() + position));
    std::transform(own, own + n, slots.as<uint16_t>() + position,
                   [](uint32_t slot) { return uint16_t(slot); });
  }

  // The slot of an integer is its distance from the least.
  void countDirectly(const Source<K>& source, Bounds<K> bounds, Span slots) {
    const K least = source.order.bits(descends(source) ? bounds.high : bounds.low);
    isHashed_ = false, bounds_ = bounds, slotCount_ = uint32_t(bounds.span()) + 2;
    uint32_t* const counts = counts_.reserve(slotCount_);
    std::fill_n(counts, slotCount_, 0);
    source.forEachBlock(0, source.size(), [&](const Block<K>& block) {
      uint32_t own[kBlock<K>];
      const size_t n = block.count;
      source.kernels().toSlots(block.elements, n, least, absentSlot(), own);
      markAbsent(source.context, block, absentSlot(), own);
      forEachIndex(own, n, [=](size_t, size_t slot) { counts[slot]++; });
      storeSlots(own, n, slots, block.position);
    });
  }

  template <class F>
  void forEachDirect(const Source<K>& source, const F& f) const {
    const uint32_t values = slotCount_ - 1;
    const bool isReversed = descends(source);
    for (uint32_t i = 0; i < values; i++) {
      const uint32_t slot = isReversed ? values - 1 - i : i;
      if (counts_[slot] > 0) f(K(Unsigned<K>(bounds_.low) + i), counts_[slot], slot);
    }
  }

  // Fibonacci hashing. The upper half is folded down first, since whole doubles differ only there.
  static size_t hash(K element, int bits) {
    const uint64_t word = Unsigned<K>(element);
    return size_t((word ^ word >> 32) * 0x9E3779B97F4A7C15 >> (64 - bits));
  }

  // Returns the bucket that holds `element`, or else the empty one where it belongs.
  uint16_t* findBucket(K element, size_t& probes) const {
    size_t i = hash(element, bucketBits_);
    for (; buckets_[i] != 0 && elements_[buckets_[i]] != element; probes++)
      i = (i + 1) & ((size_t{1} << bucketBits_) - 1);
    return &buckets_[i];
  }

  // Stores the slots of the elements from index `i` on, until one is not in its first bucket. Returns the
  // index of that element, or `n`.
  size_t lookUp(const K* given, size_t i, size_t n, uint32_t* slots) const {
    const uint16_t* const buckets = buckets_.data();
    const K* const elements = elements_.data();
    const int bits = bucketBits_;
    const auto isFound = [=](size_t at) {
      const K element = given[at];
      return elements[slots[at] = buckets[hash(element, bits)]] == element;
    };
    for (; i + 4 <= n; i += 4) {
      prefetch<1>(given + i);
      for (size_t j = 0; j < 4; j++) {
        if (!isFound(i + j)) return i + j;
      }
    }
    while (i < n && isFound(i)) i++;
    return i;
  }

  // Chao's estimate of the number of values in all, from how many have been seen just once or twice. It tends
  // to be low.
  double estimateValues() const {
    const uint32_t *const first = counts_.data() + 1, *const end = counts_.data() + slotCount_;
    const double once = double(std::count(first, end, 1u)), twice = double(std::count(first, end, 2u));
    return double(end - first) + once * (once - 1) / (2 * (twice + 1));
  }

  bool countByHash(const Source<K>& source, Zeros zeros, K anyKey, size_t mostValues, Span slots) {
    const Order<K> order = source.order;
    const TiedKeys<K> tied(order, zeros);
    const int bits = bucketBits_ = bitLength(kBucketsPerValue * mostValues - 1);
    uint16_t* const buckets = buckets_.reserve(size_t{1} << bits);
    K* const elements = elements_.reserve(mostValues + 1);
    uint32_t* const counts = counts_.reserve(mostValues + 1);
    std::fill_n(buckets, size_t{1} << bits, 0);

    // An empty bucket leads to slot 0. That repeats the element of slot 1, whose own bucket is not empty, so
    // it matches no element that gets there, and a lookup needs no test for emptiness.
    const K first = elements[0] = elements[1] = order.bits(tied(anyKey));
    buckets[hash(first, bits)] = 1, counts[1] = 0;
    isHashed_ = true, slotCount_ = 2;

    size_t probes = 0;
    // Returns 0 if the table gives up.
    const auto findOrInsert = [&](K given) -> uint32_t {
      const K element = order.bits(tied(order.key(given)));
      uint16_t& bucket = *findBucket(element, probes);
      if (probes > source.size()) return 0;
      if (bucket == 0 && slotCount_ <= mostValues)
        elements[slotCount_] = element, counts[slotCount_] = 0, bucket = uint16_t(slotCount_++);
      return bucket;
    };

    BlockRoom<K> room;
    for (size_t position = 0; position < source.size();) {
      const Block<K> block = source.read(position, std::min(kBlock<K>, source.size() - position), room);
      BlockBuffer<K> filled;
      const K* const given = source.filled(block, first, filled);
      uint32_t own[kBlock<K>];
      const size_t n = block.count;
      const uint32_t slotsBefore = slotCount_;
      for (size_t i = 0; (i = lookUp(given, i, n, own)) < n; i++) {
        if ((own[i] = findOrInsert(given[i])) == 0) return false;
      }
      markAbsent(source.context, block, 0, own);
      counts[0] = 0;
      forEachIndex(own, n, [=](size_t, size_t slot) { counts[slot]++; });
      const bool hasOutgrownCache = slotsBefore <= kCachedHashedValues && slotCount_ > kCachedHashedValues;
      if (hasOutgrownCache && estimateValues() > double(mostValues)) return false;
      storeSlots(own, n, slots, position);
      position += n;
    }
    return true;
  }
};

}  // namespace unboxed
