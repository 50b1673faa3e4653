// In-place selection among keys that have weights. It allocates nothing.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/sampling.h"
#include "quantiles/tuning.h"
#include "quantiles/weights.h"
#include "runtime/context.h"

namespace unboxed {

template <class K>
WeightSum weightOf(const Context& context, const Weighted<K>* items, size_t n) {
  if (n > kMostWeighedInline) return context.kernels<K>().weighItems(items, n);
  WeightSum total;
  for (size_t i = 0; i < n; i++) total += items[i].weight;
  return total;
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
  WeightSum through = before + itemAt(0).weight;
  for (size_t i = 0, at = 0; i < count; i++) {
    while (at + 1 < n && through.value() <= ranks[i]) through += itemAt(++at).weight;
    found[i] = itemAt(at).key;
  }
}

// Sets `found[i]` to the key of `ranks[i]`, for `count` ascending ranks. There is at least one item, and the
// least begins at the rank `before`. This is a quickselect, which sorts what is left after `depth` levels.
template <class K>
void selectByWeight(const Context& context, Weighted<K>* items, size_t n, WeightSum before,
                    const double* ranks, K* found, size_t count, int depth = kWeightedDepthBudget) {
  Random random(n);
  while (count > 0 && depth-- > 0) {
    const K a = items[random.below(n)].key, b = items[random.below(n)].key, c = items[random.below(n)].key;
    const K pivot = std::clamp(c, std::min(a, b), std::max(a, b));
    size_t front = partitionWeighted(items, n, [=](K key) { return key < pivot; });
    const bool frontIsPivot = front == 0;
    if (frontIsPivot) front = partitionWeighted(items, n, [=](K key) { return key == pivot; });

    const WeightSum middle = before + weightOf(context, items, front);
    const size_t inFront =
        front == n ? count : size_t(std::lower_bound(ranks, ranks + count, middle.value()) - ranks);
    if (frontIsPivot) {
      std::fill_n(found, inFront, pivot);
    } else {
      selectByWeight(context, items, front, before, ranks, found, inFront, depth);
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
double normalizeWeights(const Context& context, Weighted<K>* items, size_t n) {
  const double total = weightOf(context, items, n).value(), scale = scaleFor(total);
  if (scale == 1) return total;
  for (size_t i = 0; i < n; i++) items[i].weight = scaled(items[i].weight, scale);
  return weightOf(context, items, n).value();
}

}  // namespace unboxed
