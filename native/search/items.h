// The operations that the search needs on items in its own buffers. An item is a key, or a key and its
// weight.
#pragma once

#include <algorithm>

#include "quantiles/select_ranks.h"

namespace unboxed {

template <class K>
K keyOf(K key) {
  return key;
}
template <class K>
K keyOf(const Weighted<K>& item) {
  return item.key;
}

template <class Item>
using KeyOfItem = decltype(keyOf(Item{}));
template <class Item>
constexpr bool kIsWeighted = !std::is_same_v<Item, KeyOfItem<Item>>;

// The number of some items, and their total weight. An item without a weight weighs 1.
struct Amount {
  uint64_t count = 0;
  WeightSum weight;

  static Amount ofKeys(uint64_t count) { return {count, double(int64_t(count))}; }

  Amount& operator+=(const Amount& other) {
    count += other.count;
    weight += other.weight;
    return *this;
  }
  Amount operator+(const Amount& other) const { return Amount(*this) += other; }
};

template <class K>
Amount amountOf(K) {
  return Amount::ofKeys(1);
}
template <class K>
Amount amountOf(const Weighted<K>& item) {
  return {1, item.weight};
}

template <class Item>
Amount amountOf([[maybe_unused]] const Context& context, [[maybe_unused]] const Item* items, size_t n) {
  if constexpr (kIsWeighted<Item>) {
    return {n, weightOf(context, items, n)};
  } else {
    return Amount::ofKeys(n);
  }
}

// Moves the items whose keys are less than `pivot` to the front, and returns their number.
template <class Item, class K>
size_t partitionItems([[maybe_unused]] const Context& context, Item* items, size_t n, K pivot) {
  // An empty sample may have a null pointer, which no kernel takes.
  if (n == 0 || pivot == kLeast<K>) return 0;
  if constexpr (kIsWeighted<Item>) {
    return partitionWeighted(items, n, [pivot](K key) { return key < pivot; });
  } else {
    return context.kernels<K>().partition(items, n, {}, pivot);
  }
}

struct Sifted {
  Amount below;
  size_t kept;
};

// Adds up the items below `bounds` and copies those inside to `out`, as the kernel `sieve` does for keys.
template <class Item, class K>
Sifted siftItems([[maybe_unused]] const Context& context, const Item* items, size_t n, Bounds<K> bounds,
                 Item* out) {
  if constexpr (kIsWeighted<Item>) {
    Sifted sifted = {};
    for (size_t i = 0; i < n; i++) {
      const Item item = out[sifted.kept] = items[i];
      if (item.key < bounds.low) sifted.below += amountOf(item);
      sifted.kept += item.key >= bounds.low && item.key <= bounds.high;
    }
    return sifted;
  } else {
    const Sieved sieved = context.kernels<K>().sieve(items, n, {}, bounds, out, kCached);
    return {Amount::ofKeys(sieved.below), sieved.kept};
  }
}

}  // namespace unboxed
