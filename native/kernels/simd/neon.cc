// The operations of NEON, which scalar.cc documents.
#include "base/architecture.h"

#if UNBOXED_ARM64
#include <arm_neon.h>

#include "kernels/simd/lane_table.h"
#include "kernels/table.h"

namespace unboxed {
namespace {

// One register type serves both widths; these casts cost nothing.
int64x2_t wide(int32x4_t v) { return vreinterpretq_s64_s32(v); }
int32x4_t plain(int64x2_t v) { return vreinterpretq_s32_s64(v); }

template <class K>
struct Neon {
  using Key = K;
  using Vec = int32x4_t;
  using Mask = uint32x4_t;
  static constexpr bool kWide = sizeof(K) == 8;
  static constexpr size_t kLanes = 16 / sizeof(K);
  static constexpr size_t kUnroll = 8;
  static constexpr size_t kRows = 16;
  static constexpr bool kComparesFloats = false;
  static constexpr LaneTable<uint8_t, kLanes, sizeof(K)> kTable{};
  static constexpr MaskTable<K, kLanes> kMasks{};

  static Vec load(const void* from) { return vld1q_s32(static_cast<const int32_t*>(from)); }
  static void store(void* to, Vec v) { vst1q_s32(static_cast<int32_t*>(to), v); }
  static Vec broadcast(K key) { return kWide ? plain(vdupq_n_s64(key)) : vdupq_n_s32(int32_t(key)); }
  static K first(Vec v) { return K(vgetq_lane_s64(wide(v), 0)); }

  static Vec add(Vec a, Vec b) { return kWide ? plain(vaddq_s64(wide(a), wide(b))) : vaddq_s32(a, b); }
  static Vec sub(Vec a, Vec b) { return kWide ? plain(vsubq_s64(wide(a), wide(b))) : vsubq_s32(a, b); }
  static Vec bitXor(Vec a, Vec b) { return veorq_s32(a, b); }
  static Vec xorIfNegative(Vec v, Vec bits) {
    return bitXor(v, vandq_s32(kWide ? plain(vshrq_n_s64(wide(v), 63)) : vshrq_n_s32(v, 31), bits));
  }
  static Vec min(Vec a, Vec b) { return kWide ? vbslq_s32(less(b, a), b, a) : vminq_s32(a, b); }
  static Vec max(Vec a, Vec b) { return kWide ? vbslq_s32(less(b, a), a, b) : vmaxq_s32(a, b); }
  static Vec other(Vec a, Vec b, Vec) { return max(a, b); }
  static Vec minOfDoubles(Vec a, Vec b) {
    return vreinterpretq_s32_f64(vminq_f64(vreinterpretq_f64_s32(a), vreinterpretq_f64_s32(b)));
  }
  static Vec maxOfDoubles(Vec a, Vec b) {
    return vreinterpretq_s32_f64(vmaxq_f64(vreinterpretq_f64_s32(a), vreinterpretq_f64_s32(b)));
  }
  static Vec sqrtOfDoubles(Vec v) { return vreinterpretq_s32_f64(vsqrtq_f64(vreinterpretq_f64_s32(v))); }

  static Mask less(Vec a, Vec b) {
    return kWide ? vreinterpretq_u32_u64(vcltq_s64(wide(a), wide(b))) : vcltq_s32(a, b);
  }
  static Vec tally(Vec counts, Mask mask) { return sub(counts, vreinterpretq_s32_u32(mask)); }
  static unsigned bitsOf(Mask mask) {
    static constexpr uint32_t kWeights[2][4] = {{1, 2, 4, 8}, {1, 0, 2, 0}};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(kWeights[kWide])));
  }
  static unsigned bitsOfNeither(Mask a, Mask b) { return bitsOf(vceqq_u32(a, b)); }
  // Nibble i of the constant counts the bits of i. A real popcount would be a round trip through a register.
  static size_t count(unsigned bits) { return uint64_t{0x4332322132212110} >> 4 * bits & 15; }

  static Vec blend(unsigned bits, Vec chosen, Vec others) {
    return vbslq_s32(vreinterpretq_u32_s32(load(kMasks.rows[bits])), chosen, others);
  }

  // Each byte becomes the value of its bit, and three rounds of adding neighbours gather eight into one.
  static uint64_t nonzeroBytes(const uint8_t* bytes) {
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    const auto weighed = [&](size_t i) {
      const uint8x16_t v = vld1q_u8(bytes + i);
      return vandq_u8(vtstq_u8(v, v), weights);
    };
    const uint8x16_t fours =
        vpaddq_u8(vpaddq_u8(weighed(0), weighed(16)), vpaddq_u8(weighed(32), weighed(48)));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)), 0);
  }

  static Vec segregate(Vec v, unsigned bits) {
    return vreinterpretq_s32_u8(vqtbl1q_u8(vreinterpretq_u8_s32(v), vld1q_u8(kTable.rows[bits])));
  }
  static Vec compress(Vec v, unsigned bits) { return segregate(v, bits); }

  template <unsigned kMask>
  static Vec flipLanes(Vec v) {
    constexpr size_t kBytes = kMask * sizeof(K);
    if constexpr ((kBytes & 4) != 0) v = vrev64q_s32(v);
    if constexpr ((kBytes & 8) != 0) v = vextq_s32(v, v, 2);
    return v;
  }

  template <unsigned kBit>
  static void exchange(Vec& a, Vec& b) {
    constexpr bool kPairs = sizeof(K) << kBit == 8;
    const Vec old = a;
    a = kPairs ? plain(vtrn1q_s64(wide(old), wide(b))) : vtrn1q_s32(old, b);
    b = kPairs ? plain(vtrn2q_s64(wide(old), wide(b))) : vtrn2q_s32(old, b);
  }
};

}  // namespace

constexpr InstructionSet kNeon = instructionSetOf<Neon>("neon");

}  // namespace unboxed
#endif
