// The operations of AVX-512, which scalar.cc documents.
#include "base/architecture.h"

#if UNBOXED_X64
// GCC 12 takes the deliberately undefined operands inside its own intrinsics for mistakes.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#else
#include <immintrin.h>
#endif

#include "kernels/simd/lane_table.h"
#include "kernels/table.h"

namespace unboxed {
namespace {

template <class K>
struct Avx512 {
  using Key = K;
  using Vec = __m512i;
  static constexpr bool kWide = sizeof(K) == 8;
  using Mask = std::conditional_t<kWide, __mmask8, __mmask16>;
  static constexpr size_t kLanes = 64 / sizeof(K);
  // On Zen 4, eight registers at a time are no faster in the cache, and slower beyond it.
  static constexpr size_t kUnroll = 4;
  static constexpr size_t kRows = 32;
  static constexpr bool kComparesFloats = true;
  static constexpr LaneTable<uint8_t, 8, 1> kTable{};

  static Vec load(const K* from) { return _mm512_loadu_si512(from); }
  static void store(K* to, Vec v) { _mm512_storeu_si512(to, v); }
  static Vec broadcast(K key) { return kWide ? _mm512_set1_epi64(key) : _mm512_set1_epi32(int32_t(key)); }
  static K first(Vec v) { return K(_mm_cvtsi128_si64(_mm512_castsi512_si128(v))); }

  static Vec add(Vec a, Vec b) { return kWide ? _mm512_add_epi64(a, b) : _mm512_add_epi32(a, b); }
  static Vec sub(Vec a, Vec b) { return kWide ? _mm512_sub_epi64(a, b) : _mm512_sub_epi32(a, b); }
  static Vec bitXor(Vec a, Vec b) { return _mm512_xor_si512(a, b); }
  static Vec xorIfNegative(Vec v, Vec bits) {
    constexpr int kAAndBXorC = 0x6A;
    const Vec negative = kWide ? _mm512_srai_epi64(v, 63) : _mm512_srai_epi32(v, 31);
    return _mm512_ternarylogic_epi32(negative, bits, v, kAAndBXorC);
  }
  static Vec min(Vec a, Vec b) { return kWide ? _mm512_min_epi64(a, b) : _mm512_min_epi32(a, b); }
  static Vec max(Vec a, Vec b) { return kWide ? _mm512_max_epi64(a, b) : _mm512_max_epi32(a, b); }
  // Intel's cores take minima and maxima on one port, and logic on two.
  static Vec other(Vec a, Vec b, Vec least) {
    constexpr int kXorOfAll = 0x96;
    return _mm512_ternarylogic_epi32(a, b, least, kXorOfAll);
  }
  static Vec minOfDoubles(Vec a, Vec b) {
    return _mm512_castpd_si512(_mm512_min_pd(_mm512_castsi512_pd(a), _mm512_castsi512_pd(b)));
  }
  static Vec maxOfDoubles(Vec a, Vec b) {
    return _mm512_castpd_si512(_mm512_max_pd(_mm512_castsi512_pd(a), _mm512_castsi512_pd(b)));
  }
  static Vec sqrtOfDoubles(Vec v) { return _mm512_castpd_si512(_mm512_sqrt_pd(_mm512_castsi512_pd(v))); }

  static Mask less(Vec a, Vec b) {
    return Mask(kWide ? _mm512_cmplt_epi64_mask(a, b) : _mm512_cmplt_epi32_mask(a, b));
  }
  static Mask lessAsFloats(Vec a, Vec b) {
    return Mask(kWide ? _mm512_cmp_pd_mask(_mm512_castsi512_pd(a), _mm512_castsi512_pd(b), _CMP_LT_OQ)
                      : _mm512_cmp_ps_mask(_mm512_castsi512_ps(a), _mm512_castsi512_ps(b), _CMP_LT_OQ));
  }
  static Vec tally(Vec counts, Mask mask) {
    return kWide ? _mm512_mask_sub_epi64(counts, __mmask8(mask), counts, broadcast(-1))
                 : _mm512_mask_sub_epi32(counts, mask, counts, broadcast(-1));
  }
  static unsigned bitsOf(Mask mask) { return mask; }
  static unsigned bitsOfNeither(Mask a, Mask b) {
    return kWide ? _kxnor_mask8(__mmask8(a), __mmask8(b)) : _kxnor_mask16(a, b);
  }
  static size_t count(unsigned bits) { return size_t(_mm_popcnt_u64(bits)); }

  static Vec blend(unsigned bits, Vec chosen, Vec others) {
    return kWide ? _mm512_mask_blend_epi64(__mmask8(bits), others, chosen)
                 : _mm512_mask_blend_epi32(__mmask16(bits), others, chosen);
  }

  static uint64_t nonzeroBytes(const uint8_t* bytes) {
    const Vec v = _mm512_loadu_si512(bytes);
    return _mm512_test_epi8_mask(v, v);
  }

  // This compresses into a register, since compressing to memory is very slow on Zen 4. It merges into `v`,
  // since the zeroing form waits there for whatever its destination last held.
  static Vec compress(Vec v, unsigned bits) {
    return kWide ? _mm512_mask_compress_epi64(v, __mmask8(bits), v)
                 : _mm512_mask_compress_epi32(v, __mmask16(bits), v);
  }

  static Vec segregate(Vec v, unsigned bits) {
    if constexpr (kWide) {
      int64_t row;
      std::memcpy(&row, kTable.rows[bits], sizeof row);
      const Vec shifts = _mm512_setr_epi64(0, 8, 16, 24, 32, 40, 48, 56);
      return _mm512_permutexvar_epi64(_mm512_srlv_epi64(broadcast(row), shifts), v);
    }
    // A table for 16 lanes would not fit the cache.
    const Vec othersLast = flipLanes<kLanes - 1>(compress(v, _knot_mask16(__mmask16(bits))));
    return _mm512_mask_compress_epi32(othersLast, __mmask16(bits), v);
  }

  template <unsigned kMask>
  static Vec flipLanes(Vec v) {
    constexpr int m = kMask * sizeof(K) / 4;
    if constexpr (m < 4) return _mm512_shuffle_epi32(v, _MM_PERM_ENUM(0xE4 ^ m * 0x55));
    const Vec lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return _mm512_permutexvar_epi32(bitXor(lanes, _mm512_set1_epi32(m)), v);
  }

  template <unsigned kCount>
  static Vec shiftLanes(Vec before, Vec v) {
    return _mm512_alignr_epi32(v, before, 16 - kCount * sizeof(K) / 4);
  }

  template <unsigned kBit>
  static void exchange(Vec& a, Vec& b) {
    constexpr size_t kBytes = sizeof(K) << kBit;
    const Vec old = a;
    if constexpr (kBytes == 4) {
      a = _mm512_mask_shuffle_epi32(old, 0xAAAA, b, _MM_PERM_CDAB);
      b = _mm512_mask_shuffle_epi32(b, 0x5555, old, _MM_PERM_CDAB);
    } else if constexpr (kBytes == 8) {
      a = _mm512_unpacklo_epi64(old, b);
      b = _mm512_unpackhi_epi64(old, b);
    } else if constexpr (kBytes == 16) {
      a = _mm512_permutex2var_epi64(old, _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13), b);
      b = _mm512_permutex2var_epi64(old, _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15), b);
    } else {
      a = _mm512_shuffle_i64x2(old, b, 0x44);
      b = _mm512_shuffle_i64x2(old, b, 0xEE);
    }
  }
};

}  // namespace

constexpr InstructionSet kAvx512 = instructionSetOf<Avx512>("avx512");

}  // namespace unboxed
#endif
