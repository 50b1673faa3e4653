// The keys of a column with their weights, as a reader of the kind that readers.h describes.
#pragma once

#include <algorithm>
#include <atomic>

#include "columns/doubles.h"
#include "search/readers.h"

namespace unboxed {

template <class K>
struct WeightedReader {
  using Item = Weighted<K>;
  const Source<K>& source;
  // There is a weight for each position. The reader survives any values, which need not have been checked.
  const Span weights;
  const double scale;
  // A pass sets this unless it has seen that every weight is finite and not negative.
  std::atomic<bool>& mayBeInvalid;

  Order<K> order() const { return source.order; }

  size_t sample(Random& random, Item* items, size_t count) const {
    const Scratch<K> keys(count);
    const Scratch<uint32_t> positions(count);
    const size_t drawn = source.sample(random, keys.data(), count, positions.data());
    for (size_t i = 0; i < drawn; i++) {
      double room;
      items[i] = {keys[i], *readWeights(positions[i], 1, &room)};
    }
    // Weights of 0 are removed in a second loop, so that the cache misses of the first overlap.
    return size_t(std::remove_if(items, items + drawn, [](Item item) { return !(item.weight > 0); }) - items);
  }

  void scan(size_t begin, size_t end, Scanner<Item>& scanner) const {
    forEachBlock(begin, end, [&](const WeightedBlock<K>& block) { return scanner.read(block); });
  }

  Copied copy(Item* items) const {
    size_t n = 0, nans = 0;
    forEachBlock(0, source.size(), [&](const WeightedBlock<K>& block) {
      bool hasNan = false;
      for (size_t i = 0; i < block.count; i++) {
        const K key = block.order.key(block.elements[i]);
        items[n + i] = {key, block.weights[i]};
        hasNan |= key > block.order.numbers().high;
      }
      if (!hasNan) n += block.count, nans += block.nans;
      return !hasNan;
    });
    return {n, {amountOf(items, n), nans}};
  }

 private:
  const double* readWeights(size_t position, size_t count, double* room) const {
    const double* given = readDoubles(source.context, weights.slice(position, count), room);
    if (scale == 1) return given;
    for (size_t i = 0; i < count; i++) room[i] = scaled(given[i], scale);
    return room;
  }

  WeightSum sumOf(const double* own, size_t count) const {
    const FloatSum total = source.context.simd->kernels64.sumFloats(own, count);
    return WeightSum(total.sum) + total.error;
  }

  // Marks the elements that have no weight as absent.
  static Block<K> withoutWeightless(Block<K> block, const double* own, uint64_t* present) {
    block.absent = block.count;
    for (size_t word = 0, i = 0; i < block.count; word++) {
      uint64_t bits = 0;
      for (size_t bit = 0; bit < kWordBits && i < block.count; bit++) bits |= uint64_t{own[i++] > 0} << bit;
      present[word] = block.present == nullptr ? bits : bits & block.present[word];
      block.absent -= countBits(present[word]);
    }
    block.present = present;
    return block;
  }

  // Calls `f` with each block, of which it takes all or nothing. If it returns false because the block has a
  // NaN, it gets the block again without the NaNs.
  template <class F>
  void forEachBlock(size_t begin, size_t end, const F& f) const {
    BlockBuffer<K> keys, places;
    double room[kBlock<K>];
    uint64_t present[wordsFor(kBlock<K>)];
    bool hadNans = false;
    source.forEachBlock(begin, end, [&](const Block<K>& all) {
      const double* own = readWeights(all.position, all.count, room);
      const WeightSum total = sumOf(own, all.count);
      // The bits of doubles have the sign of their values.
      const int64_t least =
          source.context.simd->kernels64.least(reinterpret_cast<const int64_t*>(own), all.count, {});
      if (least < 0 || !std::isfinite(total.value())) mayBeInvalid = true;
      const Block<K> block = least > 0 ? all : withoutWeightless(all, own, present);
      if (block.present == nullptr && !hadNans && f({block.elements, order(), own, block.count, total, 0}))
        return;

      const Sieved numbers = source.sieve(block, order().numbers(), keys, kStreaming);
      hadNans = numbers.nans > 0;
      // The two reads differ only if another thread is rewriting the elements.
      const size_t count =
          std::min(numbers.kept, source.locate(block, order().numbers(), places, kCached).kept);
      for (size_t i = 0; i < count; i++) room[i] = own[places[i]];
      f({keys, {}, room, count, sumOf(room, count), numbers.nans});
    });
  }
};

}  // namespace unboxed
