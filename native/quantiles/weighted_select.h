// In-place selection among keys that have weights. It allocates nothing.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/sampling.h"
#include "quantiles/interpolation.h"
#include "quantiles/tuning.h"
#include "quantiles/weights.h"

namespace unboxed {

// The weight is more than 0.
template <class K>
struct Weighted {
  K key;
  double weight;
};

template <class K>
Mass massOf(const Weighted<K>* items, size_t n) {
  Mass mass;
  for (size_t i = 0; i < n; i++) mass += items[i].weight;
  return mass;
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

// Sets `found[i]` to the key at `marks[i]`, for `count` ascending marks. There is at least one item, and the
// first begins at the mark `before`. Past `depth` levels, it sorts.
template <class K>
void selectByWeight(Weighted<K>* items, size_t n, Mass before, const double* marks, K* found, size_t count,
                    int depth = kWeightedDepthBudget) {
  Random random(n);
  while (count > 0 && depth-- > 0) {
    const K a = items[random.below(n)].key, b = items[random.below(n)].key, c = items[random.below(n)].key;
    const K pivot = std::clamp(c, std::min(a, b), std::max(a, b));
    size_t front = partitionWeighted(items, n, [=](K key) { return key < pivot; });
    const bool frontIsPivot = front == 0;
    if (frontIsPivot) front = partitionWeighted(items, n, [=](K key) { return key == pivot; });

    const Mass middle = before + massOf(items, front);
    const size_t inFront =
        front == n ? count : size_t(std::lower_bound(marks, marks + count, middle.value()) - marks);
    if (frontIsPivot) {
      std::fill_n(found, inFront, pivot);
    } else {
      selectByWeight(items, front, before, marks, found, inFront, depth);
    }
    items += front, n -= front, before = middle;
    marks += inFront, found += inFront, count -= inFront;
  }
  if (count == 0) return;

  std::sort(items, items + n, [](const auto& x, const auto& y) { return x.key < y.key; });
  for (size_t i = 0, at = 0; i < count; i++) {
    while (at + 1 < n && (before + items[at].weight).value() <= marks[i]) before += items[at++].weight;
    found[i] = items[at].key;
  }
}

// Quantile `p` of some keys of numbers of `type`, or NaN if there are none. It reorders the items, and may
// scale their weights. Counts must add up to at most `kMostValues`.
template <class K>
double weightedQuantile(Type type, Weighted<K>* items, size_t n, Weighting weighting, Method method,
                        double p) {
  if (n == 0) return NAN;
  double total = massOf(items, n).value();
  if (const double scale = scaleFor(total); scale != 1) {
    for (size_t i = 0; i < n; i++) items[i].weight = scaled(items[i].weight, scale);
    total = massOf(items, n).value();
  }
  const auto [low, high, fraction] = marksOf(weighting, method, total, p);
  const double marks[] = {low, high};
  K found[2];
  selectByWeight(items, n, {}, marks, found, 2);
  return betweenKeys(type, found[0], found[1], fraction);
}

}  // namespace unboxed
