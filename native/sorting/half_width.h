// Two ways to sort 64-bit keys as 32-bit ones, of which twice as many fit a register.
#pragma once

#include <algorithm>

#include "base/architecture.h"
#include "sorting/split.h"
#include "sorting/tuning.h"

namespace unboxed {

template <class K>
void sortKeys(const Context& context, Unsorted<K> range, Random& random);

inline Bounds<int32_t> halfWidthBounds(uint64_t span) {
  return {kLeast<int32_t>, int32_t(kLeast<int32_t> + int64_t(span))};
}

// Sorts keys that lie within 2^32 of each other as their 32-bit offsets from the lower bound.
inline void sortAsOffsets(const Context& context, const Unsorted<int64_t>& range, Random& random) {
  const Bounds<int32_t> bounds = halfWidthBounds(range.bounds.span());
  int32_t* offsets = reinterpret_cast<int32_t*>(range.data);
  context.simd->narrowKeys(range.data, range.n, range.bounds.low);
  sortKeys<int32_t>(context, {offsets, range.n, bounds, range.depth, range.isUniform}, random);
  context.simd->widenKeys(range.data, range.n, range.bounds.low);
}

// Sorts at most `kMostPrefixSorted` keys by words that hold the leading bits and the position of each. An
// insertion sort then moves the few keys that those bits leave out of order. If they are many, it returns
// false with the keys as they were. It is out of line because it has a large frame and its caller recurses.
UNBOXED_OUT_OF_LINE inline bool sortByPrefixes(const Context& context, const Unsorted<int64_t>& range,
                                               Random& random) {
  constexpr uint32_t kPosition = kMostPrefixSorted - 1;
  int64_t* const keys = range.data;
  const size_t n = range.n;
  int64_t sorted[kMostPrefixSorted];
  int32_t* const words = reinterpret_cast<int32_t*>(sorted);

  unsigned shift = 0;
  while (range.bounds.span() >> shift > UINT32_MAX) shift++;
  context.simd->toPrefixes(keys, n, range.bounds.low, shift, kPosition, words);
  const Bounds<int32_t> bounds = halfWidthBounds(range.bounds.span() >> shift | kPosition);
  sortKeys<int32_t>(context, {words, n, bounds, range.depth, true}, random);

  // The keys overwrite the words, so they are gathered from the end, where the words have been read.
  int64_t least = kGreatest<int64_t>, key = 0;
  for (size_t left = n, moves = 0; moves <= n / kKeysPerInsertionMove;) {
    while (left > 0 && (key = keys[uint32_t(words[left - 1]) & kPosition]) <= least)
      sorted[--left] = least = key;
    if (left == 0) {
      std::copy_n(sorted, n, keys);
      return true;
    }
    size_t place = --left;
    for (; place + 1 < n && sorted[place + 1] < key; place++, moves++) sorted[place] = sorted[place + 1];
    sorted[place] = key;
  }
  return false;
}

}  // namespace unboxed
