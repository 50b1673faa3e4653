// Finds the keys of several ranks, in an array that may be reordered. It allocates nothing.
#pragma once

#include <algorithm>

#include "quantiles/tuning.h"
#include "quantiles/weighted_select.h"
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

// The same among weighted keys.
template <class K>
void selectRanks(const Context&, Weighted<K>* items, size_t n, const double* ranks, size_t count, K* found,
                 WeightSum before = {}) {
  selectByWeight(items, n, before, ranks, found, count);
}

}  // namespace unboxed
