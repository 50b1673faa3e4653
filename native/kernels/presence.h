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

// Clears the bit of each element whose lane is in the mask that `test` returns for its register.
template <class S, class Test>
UNBOXED_INLINE void dropWhere(const KeyOf<S>* data, size_t n, uint64_t* present, const Test& test) {
  const auto bitsOf = [&](VecOf<S> v) { return uint64_t{S::bitsOf(test(v))}; };
  size_t i = 0;
  for (; i + kWordBits <= n; i += kWordBits) {
    prefetch<kWordBits * sizeof *data>(data + i);
    uint64_t dropped = 0;
    for (size_t j = 0; j < kWordBits; j += S::kLanes) dropped |= bitsOf(S::load(data + i + j)) << j;
    present[i / kWordBits] &= ~dropped;
  }
  for (; i < n; i += S::kLanes)
    present[i / kWordBits] &= ~(bitsOf(loadFirst<S>(data + i, lesser(S::kLanes, n - i))) << i % kWordBits);
}

template <class S>
void dropNans(const KeyOf<S>* data, size_t n, uint64_t* present) {
  using K = KeyOf<S>;
  constexpr K kInfinity = K(sizeof(K) == 4 ? 0x7F800000 : 0x7FF0000000000000);
  const VecOf<S> sign = S::broadcast(kLeast<K>), infinity = S::broadcast(kInfinity);
  // A float is NaN if its bits, with the sign cleared, exceed those of infinity.
  dropWhere<S>(data, n, present, [&](VecOf<S> v) { return S::less(infinity, S::xorIfNegative(v, sign)); });
}

template <class S>
void dropWeightless(const double* weights, size_t n, uint64_t* present) {
  // The bits of doubles have the sign of their values.
  dropWhere<S>(reinterpret_cast<const int64_t*>(weights), n, present,
               [](VecOf<S> v) { return S::less(v, S::broadcast(1)); });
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
