// How the kernels divide the values of each group into buckets.
#pragma once

#include <cstdint>

namespace unboxed {

// A linear map from values to places, `(x - origin) * factor`, which never fall as the values rise. Bucket i
// begins at the place `kBase + i`, so its number is the leading bits of the place's significand. The first
// bucket is for NaN alone, and the second and the last take all values beyond the scale.
struct BucketScale {
  static constexpr int kBits = 7, kBase = 1 << kBits;
  double origin = -kBase, factor = 1;
};

// A slot is one bucket of one group. Each group has one bucket fewer than two to the power `bucketBits`. An
// id is then multiplied by a shift and a subtraction, and yet the busiest counters of many groups do not fall
// into the same few cache sets. The function is static so that each instruction set gets its own copy.
static constexpr uint32_t slotOf(uint32_t id, uint32_t bucket, int bucketBits) {
  return (id << bucketBits) - id + bucket;
}

}  // namespace unboxed
