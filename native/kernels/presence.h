// These kernels make and apply the bitmap that says which elements of a block are present. kernels.h gives
// the contract of each.
#pragma once

#include "kernels/lanes.h"

namespace unboxed {
namespace {

template <class S>
void packMask(const uint8_t* mask, size_t n, uint64_t* present) {
  const size_t words = n / kWordBits, rest = n % kWordBits;
  for (size_t i = 0; i < words; i++) {
    prefetch<kWordBits>(mask + i * kWordBits);
    present[i] = S::nonzeroBytes(mask + i * kWordBits);
  }
  if (rest == 0) return;
  uint8_t tail[kWordBits] = {};
  std::memcpy(tail, mask + n - rest, rest);
  present[words] = S::nonzeroBytes(tail);
}

template <class S>
void dropNans(const KeyOf<S>* data, size_t n, uint64_t* present) {
  using K = KeyOf<S>;
  constexpr K kInfinity = K(sizeof(K) == 4 ? 0x7F800000 : 0x7FF0000000000000);
  const VecOf<S> sign = S::broadcast(kLeast<K>), infinity = S::broadcast(kInfinity);
  // A float is NaN if its bits, with the sign cleared, exceed those of infinity.
  const auto nansOf = [&](VecOf<S> v) {
    return uint64_t{S::bitsOf(S::less(infinity, S::xorIfNegative(v, sign)))};
  };
  size_t i = 0;
  for (; i + kWordBits <= n; i += kWordBits) {
    prefetch<kWordBits * sizeof(K)>(data + i);
    uint64_t nans = 0;
    for (size_t j = 0; j < kWordBits; j += S::kLanes) nans |= nansOf(S::load(data + i + j)) << j;
    present[i / kWordBits] &= ~nans;
  }
  for (; i < n; i += S::kLanes)
    present[i / kWordBits] &= ~(nansOf(loadFirst<S>(data + i, lesser(S::kLanes, n - i))) << i % kWordBits);
}

template <class S>
void fillAbsent(const KeyOf<S>* data, size_t n, const uint64_t* present, KeyOf<S> filler, KeyOf<S>* out) {
  const VecOf<S> fillers = S::broadcast(filler);
  size_t i = 0;
  for (; i + kWordBits <= n; i += kWordBits) {
    prefetch<kWordBits * sizeof *data>(data + i);
    const uint64_t word = present[i / kWordBits];
    for (size_t j = 0; j < kWordBits; j += S::kLanes)
      S::store(out + i + j, S::blend(lanesOf<S>(word >> j), S::load(data + i + j), fillers));
  }
  for (; i < n; i++) out[i] = (bitsFrom(present, i) & 1) != 0 ? data[i] : filler;
}

}  // namespace
}  // namespace unboxed
