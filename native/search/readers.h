// The data of a search in memory: the keys of a column, those keys with weights, or their deviations.
//
// A reader has the type of its items and the `source` that they come from, and:
//   order()                      the order of its keys;
//   sample(random, items, n)     draws as `Source::sample` does;
//   scan(begin, end, scanner)    gives a scanner the blocks between two positions;
//   copy(items)                  stores all the items, given room for the size of the source.
#pragma once

#include <algorithm>

#include "columns/doubles.h"
#include "columns/tuning.h"
#include "quantiles/deviation.h"
#include "search/scanner.h"

namespace unboxed {

struct Copied {
  size_t size;
  Totals totals;
};

// Counts the NaNs in a copy of all the keys.
template <class K>
Copied copiedKeys(const Context& context, const Order<K>& order, K* keys, size_t n) {
  const K last = order.numbers().high;
  const size_t nans =
      last == kGreatest<K>
          ? 0
          : Source<K>(context, spanOfKeys(keys, n), {}).count({K(last + 1), kGreatest<K>}).kept;
  return {n, {Amount::ofKeys(n - nans), nans}};
}

template <class K>
struct KeyReader {
  using Item = K;
  const Source<K>& source;

  Order<K> order() const { return source.order; }

  size_t sample(Random& random, K* keys, size_t count) const { return source.sample(random, keys, count); }

  void scan(size_t begin, size_t end, Scanner<K>& scanner) const {
    source.forEachBlock(begin, end, [&](const Block<K>& block) { scanner.read(source, block); });
  }

  Copied copy(K* keys) const { return copiedKeys(source.context, order(), keys, source.copyKeys(keys)); }
};

template <class K>
struct WeightedReader {
  using Item = Weighted<K>;
  const Source<K>& source;
  // There is a weight for each position. They have been checked, but another thread may have changed them
  // since.
  const Span weights;
  const double scale;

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
    forEachBlock(begin, end, [&](const WeightedBlock<K>& block) { scanner.read(block); });
  }

  Copied copy(Item* items) const {
    size_t n = 0, nans = 0;
    forEachBlock(0, source.size(), [&](const WeightedBlock<K>& block) {
      for (size_t i = 0; i < block.count; i++) items[n++] = {block.keys[i], block.weights[i]};
      nans += block.nans;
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

  // Marks the elements that have no weight as absent.
  Block<K> withoutWeightless(Block<K> block, const double* own, uint64_t* present) const {
    if (source.context.simd->kernels64.least(reinterpret_cast<const int64_t*>(own), block.count, {}) > 0)
      return block;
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

  template <class F>
  void forEachBlock(size_t begin, size_t end, const F& f) const {
    BlockBuffer<K> keys, places;
    double room[kBlock<K>];
    uint64_t present[wordsFor(kBlock<K>)];
    source.forEachBlock(begin, end, [&](const Block<K>& all) {
      const double* own = readWeights(all.position, all.count, room);
      const Block<K> block = withoutWeightless(all, own, present);
      if (block.present == nullptr && order().isIdentity()) return f({block.elements, own, block.count, 0});
      const Sieved numbers = source.sieve(block, order().numbers(), keys, kStreaming);
      if (numbers.kept == block.count) return f({keys, own, block.count, 0});
      // The two reads differ only if another thread is rewriting the elements.
      const size_t count =
          std::min(numbers.kept, source.locate(block, order().numbers(), places, kCached).kept);
      for (size_t i = 0; i < count; i++) room[i] = own[places[i]];
      f({keys, room, count, numbers.nans});
    });
  }
};

template <class K>
struct DeviationReader {
  using Item = int64_t;
  const Source<K>& source;
  const Centre<K> centre;

  Order<int64_t> order() const { return Order<int64_t>::of(Type::kFloat64, false); }

  size_t sample(Random& random, int64_t* deviations, size_t count) const {
    const Scratch<K> keys(count);
    const size_t drawn = source.sample(random, keys.data(), count);
    source.kernels().decode(keys.data(), drawn, source.order, keys.data());
    centre.deviations(keys.data(), drawn, reinterpret_cast<double*>(deviations));
    source.context.simd->kernels64.encode(deviations, drawn, order(), deviations);
    return drawn;
  }

  void scan(size_t begin, size_t end, Scanner<int64_t>& scanner) const {
    forEachBlock(begin, end,
                 [&](const Source<int64_t>& own, const Block<int64_t>& block) { scanner.read(own, block); });
  }

  Copied copy(int64_t* keys) const {
    size_t n = 0, nans = 0;
    forEachBlock(0, source.size(), [&](const Source<int64_t>& own, const Block<int64_t>& block) {
      BlockBuffer<int64_t> kept;
      const Sieved sieved = own.sieve(block, {}, kept, kCached);
      std::copy_n(kept, sieved.kept, keys + n);
      n += sieved.kept, nans += sieved.nans;
    });
    return {n, {Amount::ofKeys(n - nans), nans}};
  }

 private:
  template <class F>
  void forEachBlock(size_t begin, size_t end, const F& f) const {
    constexpr size_t kSize = kBlock<int64_t>;
    int64_t room[kSize];
    BlockRoom<K> elements;
    const Source<int64_t> deviations(source.context, spanOfKeys(room, kSize), order());
    for (size_t position = begin; position < end; position += kSize) {
      const Block<K> block = source.read(position, std::min(kSize, end - position), elements);
      centre.deviations(block.elements, block.count, reinterpret_cast<double*>(room));
      f(deviations, Block<int64_t>{room, block.count, position, block.present, block.absent});
    }
  }
};

}  // namespace unboxed
