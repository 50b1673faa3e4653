// Macros for the target CPU, and for the hints and intrinsics that compilers spell differently.
#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#define UNBOXED_X64 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define UNBOXED_ARM64 1
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "unboxed-vector needs a little-endian machine"
#endif

#ifdef _MSC_VER
#include <intrin.h>
#define UNBOXED_INLINE __forceinline
#define UNBOXED_OUT_OF_LINE __declspec(noinline)
#define UNBOXED_LOWEST_BIT(word)                       \
  [=] {                                                \
    unsigned long bit;                                 \
    return _BitScanForward64(&bit, word), size_t{bit}; \
  }()
#if UNBOXED_ARM64
#define UNBOXED_PREFETCH(address) __prefetch(address)
#define UNBOXED_PREFETCH_SECOND(address) __prefetch(address)
#else
#define UNBOXED_PREFETCH(address) _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0)
#define UNBOXED_PREFETCH_SECOND(address) _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T1)
#endif
#else
#define UNBOXED_INLINE inline __attribute__((always_inline))
#define UNBOXED_OUT_OF_LINE __attribute__((noinline))
#define UNBOXED_LOWEST_BIT(word) size_t(__builtin_ctzll(word))
#define UNBOXED_PREFETCH(address) __builtin_prefetch(address)
#define UNBOXED_PREFETCH_SECOND(address) __builtin_prefetch(address, 0, 2)
#endif
