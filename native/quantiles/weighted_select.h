// In-place selection among keys that have weights. It allocates nothing.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/sampling.h"
#include "quantiles/tuning.h"
#include "quantiles/weights.h"

namespace unboxed {

// A key and its weight, which is more than 0.
template <class K>
struct Weighted {
  K key;
  double weight;
};

template <class K>
WeightSum weightOf(const Weighted<K>* items, size_t n) {
  // Two sums hide the latency of each addition.
  WeightSum even, odd;
  for (size_t i = 0; i + 1 < n; i += 2) even += items[i].weight, odd += items[i + 1].weight;
  if (n % 2 == 1) even += items[n - 1].weight;
  return even + odd;
}

// Moves the items whose keys pass `test` to the front, without a branch, and returns their number.
template <class K, class Test>
size_t partitionWeighted(Weighted<K>* items, size_t n, const Test& test) {
  constexpr size_t kAtOnce = 8;
  size_t passed = 0, i = 0;
  const auto place = [&](bool passes) {
    // Items move whole. Stored as two fields, one could not be forwarded to the next step's load.
    char held[sizeof *items];
    std::memcpy(held, items + i, sizeof held);
    std::memmove(items + i++, items + passed, sizeof held);
    std::memcpy(items + passed, held, sizeof held);
    passed += passes;
  };
  // As in `forEachIndex`, the loads that decide the addresses come before the stores.
  while (i + kAtOnce <= n) {
    unsigned passes = 0;
    for (size_t j = 0; j < kAtOnce; j++) passes |= unsigned{test(items[i + j].key)} << j;
    for (size_t j = 0; j < kAtOnce; j++) place(passes >> j & 1);
  }
  while (i < n) place(test(items[i].key));
  return passed;
}

// As `selectByWeight` below, for `n` items that `itemAt` gives in the order of their keys.
template <class K, class ItemAt>
void findInSorted(const ItemAt& itemAt, size_t n, WeightSum before, const double* ranks, K* found,
                  size_t count) {
  for (size_t i = 0, at = 0; i < count; i++) {
    while (at + 1 < n && (before + itemAt(at).weight).value() <= ranks[i]) before += itemAt(at++).weight;
    found[i] = itemAt(at).key;
  }
}

// Sets `found[i]` to the key of `ranks[i]`, for `count` ascending ranks. There is at least one item, and the
// least begins at the rank `before`. This is a quickselect, which sorts what is left after `depth` levels.
template <class K>
void selectByWeight(Weighted<K>* items, size_t n, WeightSum before, const double* ranks, K* found,
                    size_t count, int depth = kWeightedDepthBudget) {
  Random random(n);
  while (count > 0 && depth-- > 0) {
    const K a = items[random.below(n)].key, b = items[random.below(n)].key, c = items[random.below(n)].key;
    const K pivot = std::clamp(c, std::min(a, b), std::max(a, b));
    size_t front = partitionWeighted(items, n, [=](K key) { return key < pivot; });
    const bool frontIsPivot = front == 0;
    if (frontIsPivot) front = partitionWeighted(items, n, [=](K key) { return key == pivot; });

    const WeightSum middle = before + weightOf(items, front);
    const size_t inFront =
        front == n ? count : size_t(std::lower_bound(ranks, ranks + count, middle.value()) - ranks);
    if (frontIsPivot) {
      std::fill_n(found, inFront, pivot);
    } else {
      selectByWeight(items, front, before, ranks, found, inFront, depth);
    }
    items += front, n -= front, before = middle;
    ranks += inFront, found += inFront, count -= inFront;
  }
  if (count == 0) return;

  std::sort(items, items + n, [](const auto& x, const auto& y) { return x.key < y.key; });
  findInSorted([=](size_t i) { return items[i]; }, n, before, ranks, found, count);
}

// Returns the total weight of at least one item, having scaled the weights if that is extreme.
template <class K>
double normalizeWeights(Weighted<K>* items, size_t n) {
  const double total = weightOf(items, n).value(), scale = scaleFor(total);
  if (scale == 1) return total;
  for (size_t i = 0; i < n; i++) items[i].weight = scaled(items[i].weight, scale);
  return weightOf(items, n).value();
}

}  // namespace unboxed
