// Finds the buckets of values within their groups, and looks up their slots.
#pragma once

#include "base/numbers.h"
#include "kernels/lanes.h"

namespace unboxed {
namespace {

// Lookups in a table have loops of their own, over this many rows at a time, so that the arithmetic around
// them can be vectorised. They are unrolled, since a loop's own steps would cost as much as a lookup.
constexpr size_t kRowsLookedUp = 256, kLookupsUnrolled = 8;

template <class F>
UNBOXED_INLINE void lookUpEach(size_t n, const F& f) {
  size_t i = 0;
  for (; i + kLookupsUnrolled <= n; i += kLookupsUnrolled) {
    for (size_t j = 0; j < kLookupsUnrolled; j++) f(i + j);
  }
  for (; i < n; i++) f(i);
}

// Turns places into buckets, and ids into slots. Places are clamped by their upper 16 bits as floats.
void toBuckets(const double* places, size_t n, int bucketBits, uint8_t* __restrict found,
               uint32_t* __restrict ids) {
  const auto upperOf = [](float x) { return int16_t(bitCast<int32_t>(x) >> (23 - BucketScale::kBits)); };
  const int16_t least = upperOf(BucketScale::kBase + 1),
                greatest = upperOf(float(BucketScale::kBase + (1 << bucketBits) - 2));
  for (size_t i = 0; i < n; i++) {
    const float place = float(places[i]);
    const int16_t upper = upperOf(place), raised = upper > least ? upper : least;
    found[i] =
        uint8_t((raised < greatest ? raised : greatest) & (BucketScale::kBase - 1) & -int{place == place});
    ids[i] = slotOf(ids[i], found[i], bucketBits);
  }
}

void findBuckets(const double* values, size_t n, const BucketScale* scales, int bucketBits, uint8_t* found,
                 uint32_t* ids) {
  for (size_t first = 0; first < n; first += kRowsLookedUp) {
    const size_t count = lesser(kRowsLookedUp, n - first);
    double places[kRowsLookedUp];
    lookUpEach(count, [&](size_t i) {
      if (i % kLookupsUnrolled == 0) prefetch<1, Cache::kSecond>(values + first + i);
      const BucketScale& scale = scales[ids[first + i]];
      places[i] = (values[first + i] - scale.origin) * scale.factor;
    });
    toBuckets(places, count, bucketBits, found + first, ids + first);
  }
}

void lookUpSlots(const uint32_t* ids, const uint8_t* buckets, size_t n, int bucketBits, const uint8_t* table,
                 uint8_t* out) {
  for (size_t first = 0; first < n; first += kRowsLookedUp) {
    const size_t count = lesser(kRowsLookedUp, n - first);
    uint32_t slots[kRowsLookedUp];
    for (size_t i = 0; i < count; i++) slots[i] = slotOf(ids[first + i], buckets[first + i], bucketBits);
    lookUpEach(count, [&](size_t i) { out[first + i] = table[slots[i]]; });
  }
}

}  // namespace
}  // namespace unboxed
