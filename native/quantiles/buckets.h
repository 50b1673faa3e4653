// The step between the two passes of a selection by buckets. The first pass counts the keys of each bucket,
// and the second collects only the buckets that hold a wanted rank.
#pragma once

#include <cstddef>
#include <cstdint>

namespace unboxed {

// `sizes` has the number of keys in each of some buckets, in the order of their keys. Sets `isKept` for each
// bucket, to whether it holds one of `count` ascending, whole ranks. Lowers those ranks to what they are
// among the kept keys alone, and returns the number of those keys.
inline size_t keepBucketsOfRanks(const uint32_t* sizes, size_t buckets, double* ranks, size_t count,
                                 uint8_t* isKept) {
  int64_t before = 0, kept = 0;
  for (size_t bucket = 0, i = 0; bucket < buckets; before += sizes[bucket++]) {
    const size_t first = i;
    for (; i < count && int64_t(ranks[i]) < before + sizes[bucket]; i++) ranks[i] -= double(before - kept);
    isKept[bucket] = i > first;
    if (i > first) kept += sizes[bucket];
  }
  return size_t(kept);
}

}  // namespace unboxed
