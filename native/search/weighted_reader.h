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
  static constexpr size_t kLongestBlock = kBlock<K>;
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
    withElementType(weights.type, [&](auto zero) {
      const auto* const given = weights.as<decltype(zero)>();
      for (size_t i = 0; i < drawn; i++) items[i] = {keys[i], double(given[positions[i]])};
    });
    // Weights are scaled, and those of 0 removed, in later loops, so that the cache misses of the first
    // overlap.
    for (size_t i = 0; scale != 1 && i < drawn; i++) items[i].weight = scaled(items[i].weight, scale);
    return size_t(std::remove_if(items, items + drawn, [](Item item) { return !(item.weight > 0); }) - items);
  }

  void scan(size_t begin, size_t end, Scanner<Item>& scanner) const {
    forEachBlock(begin, end, [&](const WeightedBlock<K>& block) { scanner.read(source, block); });
  }

  Copied copy(Item* items) const {
    size_t n = 0, nans = 0;
    forEachBlock(0, source.size(), [&](const WeightedBlock<K> block) {
      // The block and the order are copies, so that the compiler need not load them again after each store.
      const Order<K> order = source.order;
      Item* next = items + n;
      for (size_t i = 0; i < block.count; i++) {
        const Item item = *next = {order.key(block.elements[i]), block.weights[i]};
        if (item.key > order.numbers().high) {
          nans += item.weight > 0;
        } else {
          next += item.weight > 0;
        }
      }
      n = size_t(next - items);
    });
    return {n, {amountOf(source.context, items, n), nans}};
  }

 private:
  const double* readWeights(size_t position, size_t count, double* room) const {
    const double* given = readDoubles(source.context, weights.slice(position, count), room);
    if (scale == 1) return given;
    for (size_t i = 0; i < count; i++) room[i] = scaled(given[i], scale);
    return room;
  }

  // Returns `block` with just those elements present whose `own` weight is above 0.
  Block<K> withoutWeightless(const Block<K>& block, const double* own, uint64_t* present) const {
    setBits(present, block.count);
    source.context.simd->dropWeightless(own, block.count, present);
    return blockOf(source.context, source.column, block.elements, block.count, block.position, present);
  }

  template <class F>
  void forEachBlock(size_t begin, size_t end, const F& f) const {
    const Kernels<int64_t>& kernels = source.context.simd->kernels64;
    double room[kBlock<K>];
    uint64_t present[wordsFor(kBlock<K>)];
    source.forEachBlock(begin, end, [&](const Block<K>& block) {
      const double* own = readWeights(block.position, block.count, room);
      WeightSum total = kernels.sumFloats(own, block.count);
      // The bits of doubles have the sign of their values.
      const int64_t least = kernels.least(reinterpret_cast<const int64_t*>(own), block.count, {});
      if (least < 0 || !std::isfinite(total.value())) mayBeInvalid = true;
      if (block.present != nullptr) {
        own = presentWeights(source.context, block, own, room);
        total = kernels.sumFloats(own, block.count);
      }
      f({least > 0 ? block : withoutWeightless(block, own, present), own, total});
    });
  }
};

}  // namespace unboxed
