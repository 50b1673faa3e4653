// What all kernels build on a back end `S`.
//
// Everything in this folder has internal linkage and calls no inline function from outside it, the standard
// library's included: the linker could otherwise keep a wide copy of that function for every caller.
#pragma once

#include <cstring>
#include <utility>

#include "../kernels.h"
#include "../simd/architecture.h"

namespace unboxed {
namespace {

template <class S>
using KeyOf = typename S::Key;
template <class S>
using VecOf = typename S::Vec;

constexpr size_t lesser(size_t a, size_t b) { return a < b ? a : b; }

// Far enough ahead to hide the latency of memory, near enough to stay in the first-level cache.
constexpr ptrdiff_t kPrefetchBytes = 2048;
constexpr size_t kCacheLine = 64;

// Prefetches `kBytes` at `distance` bytes from `data`. A prefetch cannot fault, so any address will do.
template <size_t kBytes>
UNBOXED_INLINE void prefetch(const void* data, ptrdiff_t distance = kPrefetchBytes) {
  const uintptr_t address = reinterpret_cast<uintptr_t>(data) + uintptr_t(distance);
  for (size_t i = 0; i < kBytes; i += kCacheLine)
    UNBOXED_PREFETCH(reinterpret_cast<const void*>(address + i));
}

// Loads fewer than a register's keys, without reading past them. The other lanes are zero.
template <class S>
UNBOXED_INLINE VecOf<S> loadFirst(const KeyOf<S>* data, size_t n) {
  KeyOf<S> lanes[S::kLanes] = {};
  std::memcpy(lanes, data, n * sizeof *data);
  return S::load(lanes);
}

template <class S>
UNBOXED_INLINE VecOf<S> laneNumbers() {
  static constexpr KeyOf<S> kNumbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return S::load(kNumbers);
}

// Combines all lanes with `f`.
template <class S, unsigned kDistance = S::kLanes / 2, class F>
UNBOXED_INLINE KeyOf<S> reduce(VecOf<S> v, F f) {
  if constexpr (kDistance == 0) {
    return S::first(v);
  } else {
    return reduce<S, kDistance / 2>(f(v, S::template flipLanes<kDistance>(v)), f);
  }
}

template <class S>
UNBOXED_INLINE size_t sumOfLanes(VecOf<S> counts) {
  return size_t(reduce<S>(counts, [](VecOf<S> a, VecOf<S> b) { return S::add(a, b); }));
}

// How much of an `Order` is at work. Kernels are compiled for each, so that plain integers pay for none.
enum class Mapping { kIdentity, kFlip, kFloat };

// An `Order`, a register at a time.
template <class S, Mapping kMapping>
struct Keys {
  static constexpr bool kHasNans = kMapping == Mapping::kFloat;
  VecOf<S> magnitude, flip, bias;

  explicit Keys(const Order<KeyOf<S>>& order)
      : magnitude(S::broadcast(order.magnitude)),
        flip(S::broadcast(order.flip)),
        bias(S::broadcast(order.bias)) {}

  UNBOXED_INLINE VecOf<S> key(VecOf<S> bits) const {
    if constexpr (kMapping == Mapping::kIdentity) return bits;
    if constexpr (kMapping == Mapping::kFlip) return S::bitXor(bits, flip);
    return S::sub(S::bitXor(S::xorIfNegative(bits, magnitude), flip), bias);
  }

  UNBOXED_INLINE VecOf<S> bits(VecOf<S> keys) const {
    if constexpr (kMapping != Mapping::kFloat) return key(keys);
    return S::xorIfNegative(S::bitXor(S::add(keys, bias), flip), magnitude);
  }
};

// Calls `f` with the cheapest `Keys` that computes `order`.
template <class S, class F>
UNBOXED_INLINE auto withKeys(const Order<KeyOf<S>>& order, F f) {
  if (order.magnitude != 0) return f(Keys<S, Mapping::kFloat>(order));
  if (order.flip != 0) return f(Keys<S, Mapping::kFlip>(order));
  return f(Keys<S, Mapping::kIdentity>(order));
}

}  // namespace
}  // namespace unboxed
