// Interleaves runs of 64-bit elements into rows that have a lane for each run, and back.
#pragma once

#include "kernels/lanes.h"

namespace unboxed {
namespace {

template <class S, unsigned kBit = 0>
UNBOXED_INLINE void transpose([[maybe_unused]] VecOf<S>* square) {
  if constexpr (size_t{1} << kBit < S::kLanes) {
    for (size_t i = 0; i < S::kLanes; i++) {
      if ((i >> kBit & 1) == 0) S::template exchange<kBit>(square[i], square[i + (1 << kBit)]);
    }
    transpose<S, kBit + 1>(square);
  }
}

// Copies element `from(a, b)` to `to(a, b)` for each `a` below `kWidth` and each `b` below `count`. If
// `kToRows`, the source is contiguous in `b` and the target in `a`; otherwise the other way round. It
// prefetches ahead of whichever is contiguous in `b`.
template <class S, size_t kWidth, bool kToRows, class From, class To>
UNBOXED_INLINE void transposeAll(size_t count, const From from, const To to, Lookahead ahead) {
  constexpr size_t kLanes = S::kLanes;
  if (kWidth < kLanes || count < kLanes) {
    for (size_t b = 0; b < count; b++) {
      for (size_t a = 0; a < kWidth; a++) *to(a, b) = *from(a, b);
    }
    return;
  }
  for (size_t a = 0; a + kLanes <= kWidth; a += kLanes) {
    for (size_t next = 0; next < count; next += kLanes) {
      // The last square may overlap the one before.
      const size_t b = lesser(next, count - kLanes);
      VecOf<S> square[kLanes];
      for (size_t i = 0; ahead.distance != 0 && i < kLanes; i++)
        prefetch<1, Cache::kSecond>(kToRows ? from(a + i, b) : to(a + i, b), ahead.distance);
      for (size_t i = 0; i < kLanes; i++) square[i] = S::load(kToRows ? from(a + i, b) : from(a, b + i));
      transpose<S>(square);
      for (size_t i = 0; i < kLanes; i++) S::store(kToRows ? to(a, b + i) : to(a + i, b), square[i]);
    }
  }
}

// Lane i of `count` rows gets the elements from `starts[i]`.
template <class S, size_t kWidth>
void interleave(const int64_t* elements, const size_t* __restrict starts, size_t count, int64_t* rows,
                Lookahead ahead) {
  transposeAll<S, kWidth, true>(
      count, [=](size_t lane, size_t i) { return elements + starts[lane] + i; },
      [=](size_t lane, size_t i) { return rows + i * kWidth + lane; }, ahead);
}

// Copies lane i of `count` rows to the elements from `starts[i]`.
template <class S, size_t kWidth>
void deinterleave(const int64_t* rows, const size_t* __restrict starts, size_t count, int64_t* elements,
                  Lookahead ahead) {
  transposeAll<S, kWidth, false>(
      count, [=](size_t lane, size_t i) { return rows + i * kWidth + lane; },
      [=](size_t lane, size_t i) { return elements + starts[lane] + i; }, ahead);
}

}  // namespace
}  // namespace unboxed
