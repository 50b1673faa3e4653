// A stable argsort that is a plain sort of 64-bit words: the key above, the position below.
//
// If the two need more than 64 bits, the word holds the key's leading bits. The rare runs that agree in those
// are sorted again by the bits left over, which are no more than a position has, and so always fit.
#pragma once

#include <optional>

#include "base/prefetch.h"
#include "columns/source.h"
#include "columns/tuning.h"
#include "sorting/frequency_table.h"
#include "sorting/sort.h"
#include "sorting/ties.h"

namespace unboxed {

// The positions of the present keys of a source that is not empty, in stable order.
template <class K>
class Argsort {
 public:
  // `words` and `spare` have room for one per element of the source. Only 0 is stored in `spare` for one that
  // is absent.
  Argsort(const Source<K>& source, Zeros zeros, int64_t* words, uint32_t* spare)
      : source_(source), words_(words), dropped_(spare), positionBits_(bitLength(source.size() - 1)) {
    const Bounds<K> numbers = source.order.numbers();
    nanKey_ = numbers.high == kGreatest<K> ? numbers.high : numbers.high + 1;
    zerosTie_ = zeros == Zeros::kTied && isFloat(source.column.type());
    laterZero_ = std::max(source.order.key(0), source.order.key(kLeast<K>));
    const Bounds<K> bounds = source.bounds();
    low_ = tied(bounds.low);
    const Unsigned<K> span = bounds.low > bounds.high ? 0 : Unsigned<K>(offsetOf(bounds.high));
    droppedBits_ = std::max(bitLength(span) + positionBits_ - 64, 0);

    size_ = source.size();
    if (source.column.isFull()) {
      forEachShare(threads(), size_, [&](size_t, size_t begin, size_t end) { pack(begin, end); });
    } else {
      size_ = pack(0, size_);
    }
    sort(source.context, words_, size_);
    if (droppedBits_ > 0) sortRuns();
  }

  size_t size() const { return size_; }
  size_t threads() const { return threadsFor(source_.context, 2 * size_ * sizeof *words_); }
  uint32_t operator[](size_t rank) const { return positionOf(words_[rank]); }

  // Whether the key of `rank` equals the one before it. This and `isNan` read `spare` at their positions.
  bool ties(size_t rank) const {
    const int64_t before = words_[rank - 1], word = words_[rank];
    return agree(before, word) && (droppedBits_ == 0 || droppedOf(before) == droppedOf(word));
  }

  bool isNan(size_t rank) const {
    if (nanKey_ == source_.order.numbers().high) return false;
    const int64_t word = words_[rank];
    const uint64_t upper = uint64_t(word ^ kLeast<int64_t>) >> positionBits_;
    return (droppedBits_ == 0 ? upper : upper << droppedBits_ | droppedOf(word)) == offsetOf(nanKey_);
  }

 private:
  const Source<K>& source_;
  int64_t* words_;
  // This holds each key's dropped bits, which are quicker to fetch than the key.
  uint32_t* dropped_;
  size_t size_;
  int positionBits_, droppedBits_;
  K low_, nanKey_, laterZero_;
  bool zerosTie_;

  // Returns one key for all that tie with `key`. It is the least of them, which keeps the span of the keys
  // small.
  K tied(K key) const { return std::min(K(key - (zerosTie_ && key == laterZero_)), nanKey_); }
  // How far `key` lies above the least.
  uint64_t offsetOf(K key) const { return Unsigned<K>(Unsigned<K>(tied(key)) - Unsigned<K>(low_)); }
  int64_t wordOf(uint64_t upper, size_t position) const {
    return int64_t(upper << positionBits_ | position) ^ kLeast<int64_t>;
  }
  uint32_t positionOf(int64_t word) const {
    return uint32_t(uint64_t(word) & ((uint64_t{1} << positionBits_) - 1));
  }

  // Stores the words of the present keys from `begin` on, and returns where they end.
  size_t pack(size_t begin, size_t end) const {
    int64_t* next = words_ + begin;
    source_.forEachBlock(begin, end, [&](const Block<K>& block) {
      K keys[kBlock<K>];
      source_.kernels().encode(block.elements, block.count, source_.order, keys);
      // A local copy of the fields stays in registers while the words are stored.
      const Argsort self = *this;
      const size_t count = block.count, position = block.position;
      int64_t* const words = next;
      const uint64_t droppedMask = (uint64_t{1} << droppedBits_) - 1;
      for (size_t i = 0; i < count; i++) {
        const uint64_t offset = self.offsetOf(keys[i]);
        words[i] = self.wordOf(offset >> self.droppedBits_, position + i);
        if (sizeof(K) == 8) self.dropped_[position + i] = uint32_t(offset & droppedMask);
      }
      size_t kept = block.present == nullptr ? count : 0;
      for (size_t i = kept; i < count; kept += block.has(i++)) {
        words[kept] = words[i];
        if (sizeof(K) == 8) self.dropped_[position + i] *= block.has(i);
      }
      next += kept;
    });
    return size_t(next - words_);
  }

  bool agree(int64_t a, int64_t b) const { return uint64_t(a ^ b) >> positionBits_ == 0; }

  uint32_t droppedOf(int64_t word) const { return dropped_[positionOf(word)]; }

  // Sorts the run around `inside` by its dropped bits, and returns its end. It begins no earlier than
  // `first`.
  int64_t* sortRun(int64_t* first, int64_t* inside, int64_t* last) const {
    const int64_t member = *inside;
    int64_t *begin = inside, *end = inside;
    while (begin > first && agree(begin[-1], member)) begin--;
    while (end < last && agree(*end, member)) end++;
    std::transform(begin, end, begin,
                   [*this](int64_t word) { return wordOf(droppedOf(word), positionOf(word)); });
    sort(source_.context, begin, size_t(end - begin));
    const int64_t upper = member - positionOf(member);
    std::transform(begin, end, begin, [&](int64_t word) { return upper + positionOf(word); });
    return end;
  }

  // Most runs are of equal keys, and so already in order. Their dropped bits are fetched in batches, whose
  // cache misses overlap, and only a run in which they fall is sorted.
  void sortRuns() const {
    constexpr size_t kBatch = tuned(256, 4);
    int64_t *const last = words_ + size_, *sorted = words_, *next = words_;
    while (!source_.context.isCancelled()) {
      int64_t* const batch =
          std::adjacent_find(next, last, [*this](int64_t a, int64_t b) { return agree(a, b); });
      if (batch == last) return;
      const size_t count = std::min(kBatch, size_t(last - batch));
      uint32_t dropped[kBatch];
      std::transform(batch, batch + count, dropped, [*this](int64_t word) { return droppedOf(word); });
      for (size_t i = 0; i + 1 < count; i++) {
        // Neither condition is predictable alone, so there is one branch on both.
        const int falls = int{dropped[i] > dropped[i + 1]} & int{agree(batch[i], batch[i + 1])};
        if (falls && batch + i >= sorted) sorted = sortRun(sorted, batch + i, last);
      }
      next = std::max(sorted, batch + count - 1);
    }
  }
};

// A stable counting sort of the positions. Returns the number that are present, or nothing if the values are
// too many. Both arrays have room for one per element of the source.
template <class K>
std::optional<size_t> argsortByCounting(const Source<K>& source, uint16_t* slots, uint32_t* positions) {
  static_assert(kMostCountingSortSlots < UINT16_MAX);
  FrequencyTable<K> table;
  if (!table.count(source, Zeros::kOrdered, kMostCountingSortSlots, {Type::kUint16, slots, source.size()}))
    return {};
  const Scratch<uint32_t> cursors(table.slotCount());
  uint32_t* const next = cursors.data();
  uint32_t present = 0;
  table.forEachValueInOrder(
      source, [&](K, uint32_t count, uint32_t slot) { next[slot] = present, present += count; });
  next[table.absentSlot()] = present;
  // The places of a few elements are found before any is stored, so that no address waits for a store. The
  // CPU cannot foresee so many streams of stores, so each prefetches its next line.
  constexpr size_t kAtOnce = 8;
  const auto scatter = [=](size_t begin, size_t count) {
    size_t places[kAtOnce];
    forEachIndex(slots + begin, count, [&](size_t i, size_t slot) { places[i] = next[slot]++; });
    for (size_t i = 0; i < count; i++) {
      positions[places[i]] = uint32_t(begin + i);
      prefetch<1>(positions + places[i], kCacheLine);
    }
  };
  const size_t rest = source.size() % kAtOnce, whole = source.size() - rest;
  for (size_t begin = 0; begin < whole; begin += kAtOnce) scatter(begin, kAtOnce);
  scatter(whole, rest);
  return present;
}

// Writes the positions of the present keys in stable order, and returns their number. Both arrays have room
// for one per element of the source, which is not empty.
template <class K>
size_t argsort(const Source<K>& source, int64_t* words, uint32_t* positions) {
  if (source.size() >= kCountingArgsortFrom) {
    if (const auto present = argsortByCounting(source, reinterpret_cast<uint16_t*>(words), positions))
      return *present;
  }
  const Argsort<K> order(source, Zeros::kOrdered, words, positions);
  forEachShare(order.threads(), order.size(), [&](size_t, size_t begin, size_t end) {
    const Argsort<K> own = order;
    for (size_t rank = begin; rank < end; rank++) positions[rank] = own[rank];
  });
  return order.size();
}

}  // namespace unboxed
