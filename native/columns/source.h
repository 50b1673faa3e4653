// A source reads a column as ordered keys, a block at a time. Its methods skip the absent elements unless
// they say otherwise.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstring>

#include "base/sampling.h"
#include "columns/block.h"
#include "columns/sample_runs.h"
#include "columns/tuning.h"
#include "runtime/parallel.h"

namespace unboxed {

template <class K>
Span spanOfKeys(K* keys, size_t n) {
  return {sizeof(K) == 4 ? Type::kInt32 : Type::kInt64, keys, n};
}

template <class K>
class Source {
 public:
  using Key = K;

  Source(const Context& context, const Column& column, Order<K> order)
      : context(context), column(column), order(order) {}

  const Context context;
  const Column column;
  const Order<K> order;

  const Kernels<K>& kernels() const { return context.kernels<K>(); }
  // The size counts the absent elements too.
  size_t size() const { return column.size(); }
  Source slice(size_t begin, size_t count) const { return {context, column.slice(begin, count), order}; }

  // Returns how many threads are worth starting for one pass over the column.
  size_t threads() const { return threadsFor(context, size() * sizeof(K)); }

  // Reads a block of 1 to `kBlock` elements, which is valid until `room` is used again.
  Block<K> read(size_t position, size_t count, BlockRoom<K>& room) const {
    if (!column.isPlain() || isNarrow()) return readBlock(context, column, position, count, room);
    return {reach(column.span().template as<K>() + position, count, room.elements), count, position};
  }

  // Calls `f(block)` for each block from `begin` to `end`. All but the last have `kBlock` elements.
  template <class F>
  void forEachBlock(size_t begin, size_t end, const F& f) const {
    BlockRoom<K> room;
    for (size_t position = begin, count; position < end; position += count) {
      count = std::min(kBlock<K>, end - position);
      f(read(position, count, room));
    }
  }

  // Does as `forEachBlock`, but a block that needs no room may have `kLongBlock` elements.
  template <class F>
  void forEachLongBlock(size_t begin, size_t end, const F& f) const {
    for (; column.isPlain() && !isNarrow() && end - begin >= kLongBlock<K>; begin += kLongBlock<K>)
      f(Block<K>{column.span().template as<K>() + begin, kLongBlock<K>, begin});
    forEachBlock(begin, end, f);
  }

  // These four run the kernels of the same names, which kernels/kernels.h describes, on one block.
  Sieved sieve(const Block<K>& block, Bounds<K> bounds, K* out, Lookahead ahead) const {
    return sieveWith(kernels().sieve, kernels().sievePresent, block, bounds, out, ahead);
  }
  Sieved locate(const Block<K>& block, Bounds<K> bounds, K* out, Lookahead ahead) const {
    return sieveWith(kernels().locate, kernels().locatePresent, block, bounds, out, ahead);
  }
  Sieved sieveMany(const Block<K>& block, const Bounds<K>* ranges, size_t count, size_t* below,
                   K* out) const {
    return withoutAbsent(block, kernels().sieveMany(block.elements, block.count, order, ranges, count, below,
                                                    out, block.present));
  }
  K least(const Block<K>& block) const {
    if (block.present == nullptr) return kernels().least(block.elements, block.count, order);
    return kernels().leastPresent(block.elements, block.count, order, block.present);
  }

  // Returns the elements of `block`, with `filler` for each absent one. If any is absent, they are put in
  // `room`.
  const K* filled(const Block<K>& block, K filler, K* room) const {
    if (block.present == nullptr) return block.elements;
    kernels().fillAbsent(block.elements, block.count, block.present, filler, room);
    return room;
  }

  // Returns each element of `block`, present or not, as the nearest double. Other types are converted into
  // `room`.
  const double* doubles(const Block<K>& block, double* room) const {
    if (column.type() == Type::kFloat64) return reinterpret_cast<const double*>(block.elements);
    kernels().toDoubles(block.elements, block.count, column.type(), room);
    return room;
  }

  // Returns the least key from `begin` to `end`, or the greatest possible key if no element is present.
  K least(size_t begin, size_t end) const {
    K result = kGreatest<K>;
    forEachBlock(begin, end, [&](const Block<K>& block) { result = std::min(result, least(block)); });
    return result;
  }

  // Returns the least and the greatest key. If no element is present, `low` is greater than `high`.
  Bounds<K> bounds() const {
    const Source reversed(context, column, order.reversed());
    Bounds<K> seen = {kGreatest<K>, kLeast<K>};
    forEachBlock(0, size(), [&](const Block<K>& block) {
      seen = {std::min(seen.low, least(block)), std::max<K>(seen.high, ~reversed.least(block))};
    });
    return seen;
  }

  size_t countPresent() const {
    if (column.isFull()) return size();
    std::atomic<size_t> absent{0};
    forEachShare(column.omitsNans() ? threads() : 1, size(), [&](size_t, size_t begin, size_t end) {
      size_t absentInShare = 0;
      forEachBlock(begin, end, [&](const Block<K>& block) { absentInShare += block.absent; });
      absent += absentInShare;
    });
    return size() - absent;
  }

  // Counts the keys below `bounds`, the keys inside them, and the NaNs.
  Sieved count(Bounds<K> bounds) const {
    std::atomic<size_t> below{0}, inside{0}, nans{0};
    forEachShare(threads(), size(), [&](size_t, size_t begin, size_t end) {
      BlockBuffer<K> unused;
      Sieved total = {};
      forEachBlock(begin, end, [&](const Block<K>& block) {
        const Sieved inBlock = sieve(block, bounds, unused, kStreaming);
        total = {total.below + inBlock.below, total.kept + inBlock.kept, total.nans + inBlock.nans};
      });
      below += total.below, inside += total.kept, nans += total.nans;
    });
    return {below, inside, nans};
  }

  // Copies the keys from `begin` to `end` in order, with their positions unless `positions` is null, and
  // returns how many. It stops at `capacity`, since another thread may have changed the mask after the caller
  // counted.
  size_t copyKeys(size_t begin, size_t end, size_t capacity, K* keys, uint32_t* positions = nullptr) const {
    size_t copied = 0;
    forEachBlock(begin, end, [&](const Block<K>& block) {
      uint32_t* nextPositions = positions == nullptr ? nullptr : positions + copied;
      const size_t count = copyKeys(block, capacity - copied, keys + copied, nextPositions);
      for (size_t i = 0; nextPositions != nullptr && i < count; i++)
        nextPositions[i] += uint32_t(block.position);
      copied += count;
    });
    return copied;
  }

  // Copies all the keys to an array of `size()`, and returns how many there are.
  size_t copyKeys(K* keys) const {
    if (!column.isFull()) return copyKeys(0, size(), size(), keys);
    forEachShare(threads(), size(),
                 [&](size_t, size_t begin, size_t end) { copyKeys(begin, end, end - begin, keys + begin); });
    return size();
  }

  // Returns the key of the element at `position`, whether or not it is present.
  K keyAt(size_t position) const {
    Column::Cursor cursor(column, position);
    const size_t i = cursor.seek(position);
    return order.key(
        withElement([&](auto zero) { return K{peek(cursor.chunk().values.as<decltype(zero)>() + i)}; }));
  }

  // Draws `count` positions as `drawSamples` does, so that every present element has the same chance. Stores
  // the keys of the present ones, with their positions unless `positions` is null, and returns how many.
  size_t sample(Random& random, K* keys, size_t count, uint32_t* positions = nullptr) const {
    return withElement([&](auto zero) {
      using Element = decltype(zero);
      if (!column.isPlain() || positions != nullptr)
        return samplePresent<Element>(random, keys, count, positions);
      drawSamples<kSampleRun>(column.span().template as<Element>(), size(), random, keys, count);
      kernels().encode(keys, count, order, keys);
      return count;
    });
  }

  // Stores the element that `key` stands for at `i` in `out`, which is of this source's type.
  void storeElement(K key, Span out, size_t i) const {
    withWord(out.type, [&](auto word) { out.as<decltype(word)>()[i] = decltype(word)(order.bits(key)); });
  }

  // Fills `out` with the elements that `keys` stand for.
  void storeElements(const K* keys, Span out) const {
    if (!isNarrow()) return kernels().decode(keys, out.size, order, out.as<K>());
    for (size_t i = 0; i < out.size; i++) storeElement(keys[i], out, i);
  }

 private:
  bool isNarrow() const { return sizeof(K) == 4 && widthOf(column.type()) < 4; }

  // Calls `f` with a zero of the integer type that an element is loaded as.
  template <class F>
  auto withElement(const F& f) const {
    if (!isNarrow()) return f(K{});
    if (column.type() == Type::kInt8) return f(int8_t{});
    if (column.type() == Type::kUint8) return f(uint8_t{});
    return column.type() == Type::kInt16 ? f(int16_t{}) : f(uint16_t{});
  }

  template <class All, class Some>
  Sieved sieveWith(All all, Some some, const Block<K>& block, Bounds<K> bounds, K* out,
                   Lookahead ahead) const {
    if (block.present == nullptr) return all(block.elements, block.count, order, bounds, out, ahead);
    return withoutAbsent(block, some(block.elements, block.count, order, bounds, out, ahead, block.present));
  }

  // Corrects the count of NaNs, in which the kernels include every absent float.
  Sieved withoutAbsent(const Block<K>& block, Sieved sieved) const {
    if (order.numbers().high != kGreatest<K>) sieved.nans -= block.absent;
    return sieved;
  }

  // Copies up to `capacity` keys of `block`, with their indices in it unless `indices` is null, and returns
  // how many.
  size_t copyKeys(const Block<K>& block, size_t capacity, K* keys, uint32_t* indices) const {
    const size_t count = std::min(block.count - block.absent, capacity);
    BlockBuffer<K> kept;
    if (block.present == nullptr) {
      kernels().encode(block.elements, count, order, keys);
    } else {
      sieve(block, {}, kept, kStreaming);
      std::copy_n(kept, count, keys);
    }
    if (indices != nullptr) {
      locate(block, {}, kept, kCached);
      std::transform(kept, kept + count, indices, [](K i) { return uint32_t(i); });
    }
    return count;
  }

  template <class Element>
  size_t samplePresent(Random& random, K* keys, size_t count, uint32_t* positions) const {
    SampleRuns<K> runs;
    size_t found = 0;
    const auto flush = [&] {
      BlockRoom<K> room;
      uint32_t* nextPositions = positions == nullptr ? nullptr : positions + found;
      const size_t kept =
          copyKeys(readRuns<Element>(context, column, runs, room), count, keys + found, nextPositions);
      for (size_t i = 0; nextPositions != nullptr && i < kept; i++)
        nextPositions[i] = runs.positionOf(nextPositions[i]);
      found += kept;
      runs.count = 0;
    };
    forEachSampleRun<kSampleRun>(size(), random, count, [&](size_t, size_t start) {
      runs.starts[runs.count++] = uint32_t(start);
      if (runs.isFull()) flush();
    });
    if (runs.count > 0) flush();
    return found;
  }
};

// Calls `f` with the `Source` of `column`, whose key type is the narrowest that holds its elements.
template <class F>
auto withSource(const Context& context, const Column& column, bool descending, F f) {
  if (widthOf(column.type()) == 8)
    return f(Source<int64_t>(context, column, Order<int64_t>::of(column.type(), descending)));
  return f(Source<int32_t>(context, column, Order<int32_t>::of(column.type(), descending)));
}

}  // namespace unboxed
