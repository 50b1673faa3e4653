// The data of a search in memory: the keys of a column, or their deviations. weighted_reader.h has a third.
//
// A reader has the type of its items and the `source` that they come from, and:
//   kLongestBlock                the most items in a block that it gives a scanner;
//   order()                      the order of its keys;
//   sample(random, items, n)     draws as `Source::sample` does;
//   scan(begin, end, scanner)    gives a scanner the blocks between two positions;
//   copy(items)                  stores all the items, given room for the size of the source.
#pragma once

#include <algorithm>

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
  static constexpr size_t kLongestBlock = kLongBlock<K>;
  const Source<K>& source;

  Order<K> order() const { return source.order; }

  size_t sample(Random& random, K* keys, size_t count) const { return source.sample(random, keys, count); }

  void scan(size_t begin, size_t end, Scanner<K>& scanner) const {
    source.forEachLongBlock(begin, end, [&](const Block<K>& block) { scanner.read(source, block); });
  }

  Copied copy(K* keys) const { return copiedKeys(source.context, order(), keys, source.copyKeys(keys)); }
};

template <class K>
struct DeviationReader {
  using Item = int64_t;
  static constexpr size_t kLongestBlock = kBlock<int64_t>;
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
    int64_t room[kLongestBlock];
    BlockRoom<K> elements;
    const Source<int64_t> deviations(source.context, spanOfKeys(room, kLongestBlock), order());
    for (size_t position = begin; position < end; position += kLongestBlock) {
      const Block<K> block = source.read(position, std::min(kLongestBlock, end - position), elements);
      centre.deviations(block.elements, block.count, reinterpret_cast<double*>(room));
      f(deviations, Block<int64_t>{room, block.count, position, block.present, block.absent});
    }
  }
};

}  // namespace unboxed
