// The helpers that all kernels share. `S` is the struct of operations of one instruction set: see
// simd/scalar.cc.
//
// Everything in this folder has internal linkage and calls no inline function from outside it, the standard
// library's included: the linker could otherwise keep a wide copy of that function for every caller.
#pragma once

#include <cstring>
#include <utility>

#include "base/architecture.h"
#include "base/prefetch.h"
#include "kernels/kernels.h"

namespace unboxed {
namespace {

template <class S>
using KeyOf = typename S::Key;
template <class S>
using VecOf = typename S::Vec;

// A register of numbers that has the arithmetic operators. Without GCC's vector extension it has one lane.
template <class Number, size_t kLanes>
struct Register {
#ifdef __GNUC__
  typedef Number Type __attribute__((vector_size(kLanes * sizeof(Number))));
#else
  using Type = Number;
#endif
};
template <class Number>
struct Register<Number, 1> {
  using Type = Number;
};
template <class Number, size_t kLanes>
using RegisterOf = typename Register<Number, kLanes>::Type;

template <class T>
UNBOXED_INLINE T loadAs(const void* from) {
  T loaded;
  std::memcpy(&loaded, from, sizeof loaded);
  return loaded;
}

constexpr size_t lesser(size_t a, size_t b) { return a < b ? a : b; }

// Calls `f(i)` for each `i` below `n`, in a form that the compiler can vectorise, and prefetches ahead of
// `data`. The CPU would not foresee the next block, if the caller does much else with this one.
template <class Element, class F>
UNBOXED_INLINE void forEachStreamed(const Element* data, size_t n, const F& f) {
  constexpr size_t kAtOnce = 128;
  size_t i = 0;
  for (; i + kAtOnce <= n; i += kAtOnce) {
    prefetch<kAtOnce * sizeof *data, Cache::kSecond>(data + i);
    for (size_t j = i; j < i + kAtOnce; j++) f(j);
  }
  for (; i < n; i++) f(i);
}

// Loads fewer than a register's keys, without reading past them. The other lanes are zero.
template <class S>
UNBOXED_INLINE VecOf<S> loadFirst(const KeyOf<S>* data, size_t n) {
  KeyOf<S> lanes[S::kLanes] = {};
  std::memcpy(lanes, data, n * sizeof *data);
  return S::load(lanes);
}

// Loads the last `count` of `n` keys, which are fewer than a register holds, into the first lanes. The other
// lanes hold anything.
template <class S>
UNBOXED_INLINE VecOf<S> loadLast(const KeyOf<S>* data, size_t n, size_t count) {
  if (n < S::kLanes) return loadFirst<S>(data + n - count, count);
  return S::compress(S::load(data + n - S::kLanes), ((1u << count) - 1) << (S::kLanes - count));
}

template <class S>
UNBOXED_INLINE VecOf<S> laneNumbers() {
  static constexpr KeyOf<S> kNumbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return S::load(kNumbers);
}

// The bits of a validity bitmap, from that of element `i` to the end of its word.
UNBOXED_INLINE uint64_t bitsFrom(const uint64_t* present, size_t i) {
  return present[i / kWordBits] >> i % kWordBits;
}

// Keeps as many of the low bits as a register has lanes.
template <class S>
UNBOXED_INLINE unsigned lanesOf(uint64_t bits) {
  return unsigned(bits) & ((1u << S::kLanes) - 1);
}

// This type stands for the bitmap of a block whose elements are all present, so that kernels are compiled
// without one.
struct AllPresent {};

UNBOXED_INLINE uint64_t bitsFrom(AllPresent, size_t) { return ~uint64_t{0}; }

// Returns `keys` with the greatest possible key in each lane whose bit is clear.
template <class S, class Presence>
UNBOXED_INLINE VecOf<S> presentKeys(VecOf<S> keys, uint64_t bits) {
  if constexpr (std::is_same_v<Presence, AllPresent>) return keys;
  return S::blend(lanesOf<S>(bits), keys, S::broadcast(kGreatest<KeyOf<S>>));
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

// As `Order::key`, for a plain loop that the compiler is to vectorise.
template <class K>
UNBOXED_INLINE K keyOf(K bits, K magnitude, K flip, K bias) {
  return K(Unsigned<K>(bits ^ (bits >> (8 * sizeof(K) - 1) & magnitude) ^ flip) - Unsigned<K>(bias));
}

// Computes an `Order` a register at a time. Kernels are compiled with and without each of its steps, so that
// plain integers pay for none.
template <class S, bool kFloat, bool kFlip>
struct Keys {
  static constexpr bool kHasNans = kFloat;
  VecOf<S> magnitude, flip, bias;

  explicit Keys(const Order<KeyOf<S>>& order)
      : magnitude(S::broadcast(order.magnitude)),
        flip(S::broadcast(order.flip)),
        bias(S::broadcast(order.bias)) {}

  UNBOXED_INLINE VecOf<S> key(VecOf<S> v) const {
    if constexpr (kFloat) v = S::xorIfNegative(v, magnitude);
    if constexpr (kFlip) v = S::bitXor(v, flip);
    return kFloat ? S::sub(v, bias) : v;
  }

  UNBOXED_INLINE VecOf<S> bits(VecOf<S> v) const {
    if constexpr (kFloat) v = S::add(v, bias);
    if constexpr (kFlip) v = S::bitXor(v, flip);
    return kFloat ? S::xorIfNegative(v, magnitude) : v;
  }
};

// Calls `f` with the cheapest `Keys` that computes `order`.
template <class S, class F>
UNBOXED_INLINE auto withKeys(const Order<KeyOf<S>>& order, F f) {
  if (order.magnitude == 0) {
    return order.flip == 0 ? f(Keys<S, false, false>(order)) : f(Keys<S, false, true>(order));
  }
  return order.flip == 0 ? f(Keys<S, true, false>(order)) : f(Keys<S, true, true>(order));
}

}  // namespace
}  // namespace unboxed
