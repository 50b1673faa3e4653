// The operations of AVX2, which scalar.cc documents.
#include "base/architecture.h"

#if UNBOXED_X64
#include <immintrin.h>

#include "kernels/simd/lane_table.h"
#include "kernels/table.h"

namespace unboxed {
namespace {

template <class K>
struct Avx2 {
  using Key = K;
  using Vec = __m256i;
  using Mask = __m256i;
  static constexpr bool kWide = sizeof(K) == 8;
  static constexpr size_t kLanes = 32 / sizeof(K);
  static constexpr size_t kUnroll = 8;
  static constexpr size_t kRows = 16;
  static constexpr bool kComparesFloats = true;
  static constexpr LaneTable<int32_t, kLanes, sizeof(K) / 4> kTable{};
  static constexpr MaskTable<K, kLanes> kMasks{};

  static Vec load(const void* from) { return _mm256_loadu_si256(static_cast<const Vec*>(from)); }
  static void store(void* to, Vec v) { _mm256_storeu_si256(static_cast<Vec*>(to), v); }
  static Vec broadcast(K key) { return kWide ? _mm256_set1_epi64x(key) : _mm256_set1_epi32(int32_t(key)); }
  static K first(Vec v) { return K(_mm_cvtsi128_si64(_mm256_castsi256_si128(v))); }

  static Vec add(Vec a, Vec b) { return kWide ? _mm256_add_epi64(a, b) : _mm256_add_epi32(a, b); }
  static Vec sub(Vec a, Vec b) { return kWide ? _mm256_sub_epi64(a, b) : _mm256_sub_epi32(a, b); }
  static Vec bitXor(Vec a, Vec b) { return _mm256_xor_si256(a, b); }
  static Vec xorIfNegative(Vec v, Vec bits) {
    return bitXor(v, _mm256_and_si256(less(v, _mm256_setzero_si256()), bits));
  }
  // There is no 64-bit minimum. `min` and `max` of one pair share the work of `swapBits`.
  static Vec swapBits(Vec a, Vec b) { return _mm256_and_si256(bitXor(a, b), less(b, a)); }
  static Vec min(Vec a, Vec b) { return kWide ? bitXor(a, swapBits(a, b)) : _mm256_min_epi32(a, b); }
  static Vec max(Vec a, Vec b) { return kWide ? bitXor(b, swapBits(a, b)) : _mm256_max_epi32(a, b); }
  static Vec other(Vec a, Vec b, Vec) { return max(a, b); }
  static Vec minOfDoubles(Vec a, Vec b) {
    return _mm256_castpd_si256(_mm256_min_pd(_mm256_castsi256_pd(a), _mm256_castsi256_pd(b)));
  }
  static Vec maxOfDoubles(Vec a, Vec b) {
    return _mm256_castpd_si256(_mm256_max_pd(_mm256_castsi256_pd(a), _mm256_castsi256_pd(b)));
  }
  static Vec sqrtOfDoubles(Vec v) { return _mm256_castpd_si256(_mm256_sqrt_pd(_mm256_castsi256_pd(v))); }

  static Mask less(Vec a, Vec b) { return kWide ? _mm256_cmpgt_epi64(b, a) : _mm256_cmpgt_epi32(b, a); }
  static Mask lessAsFloats(Vec a, Vec b) {
    return kWide ? _mm256_castpd_si256(
                       _mm256_cmp_pd(_mm256_castsi256_pd(a), _mm256_castsi256_pd(b), _CMP_LT_OQ))
                 : _mm256_castps_si256(
                       _mm256_cmp_ps(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b), _CMP_LT_OQ));
  }
  static Vec tally(Vec counts, Mask mask) { return sub(counts, mask); }
  static unsigned bitsOf(Mask mask) {
    return unsigned(kWide ? _mm256_movemask_pd(_mm256_castsi256_pd(mask))
                          : _mm256_movemask_ps(_mm256_castsi256_ps(mask)));
  }
  static unsigned bitsOfNeither(Mask a, Mask b) { return bitsOf(_mm256_cmpeq_epi32(a, b)); }
  static size_t count(unsigned bits) { return size_t(_mm_popcnt_u64(bits)); }

  static Vec blend(unsigned bits, Vec chosen, Vec others) {
    return _mm256_blendv_epi8(others, chosen, load(kMasks.rows[bits]));
  }

  static uint64_t nonzeroBytes(const uint8_t* bytes) {
    const auto zeros = [](Vec v) {
      return uint32_t(_mm256_movemask_epi8(_mm256_cmpeq_epi8(v, broadcast(0))));
    };
    return ~(zeros(load(bytes)) | uint64_t{zeros(load(bytes + 32))} << 32);
  }

  static Vec segregate(Vec v, unsigned bits) {
    return _mm256_permutevar8x32_epi32(v, load(kTable.rows[bits]));
  }
  static Vec compress(Vec v, unsigned bits) { return segregate(v, bits); }

  template <unsigned kMask>
  static Vec flipLanes(Vec v) {
    constexpr int m = kMask * sizeof(K) / 4;
    if constexpr (m < 4) return _mm256_shuffle_epi32(v, 0xE4 ^ m * 0x55);
    return _mm256_permutevar8x32_epi32(v,
                                       _mm256_setr_epi32(m, 1 ^ m, 2 ^ m, 3 ^ m, 4 ^ m, 5 ^ m, 6 ^ m, 7 ^ m));
  }

  template <unsigned kCount>
  static Vec shiftLanes(Vec before, Vec v) {
    static_assert(2 * kCount == kLanes);
    return _mm256_permute2x128_si256(before, v, 0x21);
  }

  template <unsigned kBit>
  static void exchange(Vec& a, Vec& b) {
    constexpr size_t kBytes = sizeof(K) << kBit;
    const Vec old = a;
    if constexpr (kBytes == 4) {
      a = _mm256_blend_epi32(old, _mm256_slli_epi64(b, 32), 0xAA);
      b = _mm256_blend_epi32(_mm256_srli_epi64(old, 32), b, 0xAA);
    } else if constexpr (kBytes == 8) {
      a = _mm256_unpacklo_epi64(old, b);
      b = _mm256_unpackhi_epi64(old, b);
    } else {
      a = _mm256_permute2x128_si256(old, b, 0x20);
      b = _mm256_permute2x128_si256(old, b, 0x31);
    }
  }
};

}  // namespace

constexpr InstructionSet kAvx2 = instructionSetOf<Avx2>("avx2");

}  // namespace unboxed
#endif
