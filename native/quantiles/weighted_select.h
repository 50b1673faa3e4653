// In-place selection among keys that have weights. It allocates nothing.
#pragma once

#include <algorithm>
#include <cmath>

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
  WeightSum weight;
  for (size_t i = 0; i < n; i++) weight += items[i].weight;
  return weight;
}

// Moves the items whose keys pass `test` to the front, without a branch, and returns their number.
template <class K, class Test>
size_t partitionWeighted(Weighted<K>* items, size_t n, const Test& test) {
  size_t passed = 0;
  for (size_t i = 0; i < n; i++) {
    const Weighted<K> item = items[i];
    items[i] = items[passed];
    items[passed] = item;
    passed += test(item.key);
  }
  return passed;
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
  for (size_t i = 0, at = 0; i < count; i++) {
    while (at + 1 < n && (before + items[at].weight).value() <= ranks[i]) before += items[at++].weight;
    found[i] = items[at].key;
  }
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
