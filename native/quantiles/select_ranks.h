// Finds the keys of several ranks, in an array that may be reordered.
#pragma once

#include <algorithm>

#include "quantiles/tuning.h"
#include "quantiles/weighted_select.h"
#include "sorting/argsort.h"
#include "sorting/sort.h"

namespace unboxed {

// Sets `found[i]` to the key of `ranks[i]`, for `count` ascending ranks. There is at least one key, and the
// least has the rank `before`. A rank outside the keys gives the nearest one.
template <class K>
void selectRanks(const Context& context, K* keys, size_t n, const double* ranks, size_t count, K* found,
                 WeightSum before = {}) {
  const auto indexOf = [first = before.value(), last = double(int64_t(n - 1))](double rank) {
    return size_t(int64_t(std::clamp(rank - first, 0.0, last)));
  };
  if (count >= kSortFromRanks) {
    sort(context, keys, n);
  } else {
    size_t indices[kSortFromRanks];
    std::transform(ranks, ranks + count, indices, indexOf);
    selectEach(context, keys, n, indices, size_t(std::unique(indices, indices + count) - indices));
  }
  for (size_t i = 0; i < count; i++) found[i] = keys[indexOf(ranks[i])];
}

// Sets `found[i]` to the key of `ranks[i]` among weighted keys. For many ranks, it allocates an argsort of
// the keys, which is vectorised.
template <class K>
void selectRanks(const Context& context, Weighted<K>* items, size_t n, const double* ranks, size_t count,
                 K* found, WeightSum before = {}) {
  if (count < kSortFromRanks || n < kSortFromRanks)
    return selectByWeight(context, items, n, before, ranks, found, count);
  const Scratch<K> keys(n);
  const Scratch<int64_t> words(n);
  const Scratch<uint32_t> order(n);
  std::transform(items, items + n, keys.data(), [](const Weighted<K>& item) { return item.key; });
  argsort(Source<K>(context, spanOfKeys(keys.data(), n), {}), words.data(), order.data());
  findInSorted([&](size_t i) { return items[order[i]]; }, n, before, ranks, found, count);
}

}  // namespace unboxed
