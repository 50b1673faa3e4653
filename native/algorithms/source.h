// The keys of a vector that must not change, of any type.
#pragma once

#include <algorithm>

#include "../context.h"
#include "../order.h"
#include "../span.h"
#include "parallel.h"
#include "sampling.h"

namespace unboxed {

// Room for what a kernel keeps of one block.
template <class K>
using BlockBuffer = K[kBlock<K> + kOutputSlack];

template <class K>
Span spanOfKeys(K* keys, size_t n) {
  return {sizeof(K) == 4 ? Type::kInt32 : Type::kInt64, keys, n};
}

// 8- and 16-bit elements are widened a block at a time, so that the 32-bit kernels serve them too.
template <class K>
class Source {
 public:
  Source(const Context& context, Span span, Order<K> order) : context(context), order(order), span_(span) {}

  const Context context;
  const Order<K> order;

  const Kernels<K>& kernels() const { return context.kernels<K>(); }
  size_t size() const { return span_.size; }
  Source slice(size_t begin, size_t count) const { return {context, span_.slice(begin, count), order}; }

  // The threads that one pass is worth.
  size_t threads() const { return threadsFor(context, size() * sizeof(K)); }

  K keyAt(size_t i) const {
    return order.key(withElements([i](const auto* elements) { return K{elements[i]}; }));
  }

  // Fills `keys` with `count` of the keys, drawn by `drawSamples`.
  void sample(Random& random, K* keys, size_t count) const {
    withElements(
        [&](const auto* elements) { drawSamples<kSampleRun>(elements, size(), random, keys, count); });
    kernels().encode(keys, count, order, keys);
  }

  // Calls `f(elements, count, position)` for each block of at most `kBlock` elements from `begin` to `end`.
  template <class F>
  void forEachBlock(size_t begin, size_t end, const F& f) const {
    [[maybe_unused]] int32_t widened[kBlock<K>];
    for (size_t position = begin, count; position < end; position += count) {
      count = std::min(kBlock<K>, end - position);
      const K* elements = static_cast<const K*>(span_.slice(position, count).data);
      if constexpr (sizeof(K) == 4) {
        if (isNarrow()) {
          context.simd->widen(span_.type, elements, count, widened);
          elements = widened;
        }
      }
      f(elements, count, position);
    }
  }

  // The least key from `begin` to `end`.
  K least(size_t begin, size_t end) const {
    K result = kGreatest<K>;
    forEachBlock(begin, end, [&](const K* elements, size_t count, size_t) {
      result = std::min(result, kernels().least(elements, count, order));
    });
    return result;
  }

  void copyKeys(K* keys) const {
    forEachPart(threads(), size(), [&](size_t, size_t begin, size_t end) {
      forEachBlock(begin, end, [&](const K* elements, size_t count, size_t position) {
        kernels().encode(elements, count, order, keys + position);
      });
    });
  }

  // Stores the element that `key` stands for at `i` in `out`, which is of this source's type.
  void storeElement(K key, Span out, size_t i) const {
    withWord(out.type, [&](auto word) { out.as<decltype(word)>()[i] = decltype(word)(order.bits(key)); });
  }

  // Likewise for all of `out`.
  void storeElements(const K* keys, Span out) const {
    if (!isNarrow()) return kernels().decode(keys, out.size, order, out.as<K>());
    for (size_t i = 0; i < out.size; i++) storeElement(keys[i], out, i);
  }

  // The keys below `bounds`, inside them, and of NaN.
  Sieved count(Bounds<K> bounds) const {
    std::atomic<size_t> below{0}, inside{0}, nans{0};
    forEachPart(threads(), size(), [&](size_t, size_t begin, size_t end) {
      BlockBuffer<K> unused;
      Sieved total = {};
      forEachBlock(begin, end, [&](const K* elements, size_t count, size_t) {
        const Sieved block = kernels().sieve(elements, count, order, bounds, unused, kStreaming);
        total = {total.below + block.below, total.kept + block.kept, total.nans + block.nans};
      });
      below += total.below, inside += total.kept, nans += total.nans;
    });
    return {below, inside, nans};
  }

 private:
  bool isNarrow() const { return sizeof(K) == 4 && widthOf(span_.type) < 4; }

  template <class F>
  auto withElements(const F& f) const {
    if (!isNarrow()) return f(span_.as<K>());
    if (span_.type == Type::kInt8) return f(span_.as<int8_t>());
    if (span_.type == Type::kUint8) return f(span_.as<uint8_t>());
    return span_.type == Type::kInt16 ? f(span_.as<int16_t>()) : f(span_.as<uint16_t>());
  }

  const Span span_;
};

}  // namespace unboxed
