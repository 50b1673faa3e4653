// The operations of WebAssembly SIMD, which scalar.cc documents.
#include <wasm_simd128.h>

#include "kernels/simd/lane_table.h"
#include "kernels/table.h"

namespace unboxed {
namespace {

template <class K>
struct Wasm {
  using Key = K;
  using Vec = v128_t;
  using Mask = v128_t;
  static constexpr bool kWide = sizeof(K) == 8;
  static constexpr size_t kLanes = 16 / sizeof(K);
  static constexpr size_t kUnroll = 8;
  static constexpr size_t kRows = 16;
  static constexpr bool kComparesFloats = false;
  static constexpr LaneTable<uint8_t, kLanes, sizeof(K)> kTable{};
  static constexpr MaskTable<K, kLanes> kMasks{};

  static Vec load(const void* from) { return wasm_v128_load(from); }
  static void store(void* to, Vec v) { wasm_v128_store(to, v); }
  static Vec broadcast(K key) { return kWide ? wasm_i64x2_splat(key) : wasm_i32x4_splat(int32_t(key)); }
  static K first(Vec v) { return K(wasm_i64x2_extract_lane(v, 0)); }

  static Vec add(Vec a, Vec b) { return kWide ? wasm_i64x2_add(a, b) : wasm_i32x4_add(a, b); }
  static Vec sub(Vec a, Vec b) { return kWide ? wasm_i64x2_sub(a, b) : wasm_i32x4_sub(a, b); }
  static Vec bitXor(Vec a, Vec b) { return wasm_v128_xor(a, b); }
  // An engine on x64 needs several instructions to shift 64-bit lanes, and one to compare them.
  static Vec xorIfNegative(Vec v, Vec bits) { return bitXor(v, wasm_v128_and(less(v, broadcast(0)), bits)); }
  static Vec min(Vec a, Vec b) {
    return kWide ? wasm_v128_bitselect(b, a, less(b, a)) : wasm_i32x4_min(a, b);
  }
  static Vec max(Vec a, Vec b) {
    return kWide ? wasm_v128_bitselect(a, b, less(b, a)) : wasm_i32x4_max(a, b);
  }
  static Vec other(Vec a, Vec b, Vec least) { return kWide ? bitXor(bitXor(a, b), least) : max(a, b); }
  static Vec minOfDoubles(Vec a, Vec b) { return wasm_f64x2_pmin(a, b); }
  static Vec maxOfDoubles(Vec a, Vec b) { return wasm_f64x2_pmax(a, b); }
  static Vec sqrtOfDoubles(Vec v) { return wasm_f64x2_sqrt(v); }

  static Mask less(Vec a, Vec b) { return kWide ? wasm_i64x2_lt(a, b) : wasm_i32x4_lt(a, b); }
  static Vec tally(Vec counts, Mask mask) { return sub(counts, mask); }
  static unsigned bitsOf(Mask mask) { return kWide ? wasm_i64x2_bitmask(mask) : wasm_i32x4_bitmask(mask); }
  static unsigned bitsOfNeither(Mask a, Mask b) { return bitsOf(wasm_v128_or(a, b)) ^ ((1u << kLanes) - 1); }
  static size_t count(unsigned bits) { return size_t(__builtin_popcount(bits)); }

  static Vec blend(unsigned bits, Vec chosen, Vec others) {
    return wasm_v128_bitselect(chosen, others, load(kMasks.rows[bits]));
  }

  static uint64_t nonzeroBytes(const uint8_t* bytes) {
    uint64_t zeros = 0;
    for (size_t i = 0; i < 64; i += 16)
      zeros |= uint64_t{wasm_i8x16_bitmask(wasm_i8x16_eq(load(bytes + i), broadcast(0)))} << i;
    return ~zeros;
  }

  static Vec segregate(Vec v, unsigned bits) { return wasm_i8x16_swizzle(v, load(kTable.rows[bits])); }
  static Vec compress(Vec v, unsigned bits) { return segregate(v, bits); }

  template <unsigned kMask>
  static Vec flipLanes(Vec v) {
    constexpr int kFlip = kMask * sizeof(K) / 4;
    return wasm_i32x4_shuffle(v, v, kFlip, 1 ^ kFlip, 2 ^ kFlip, 3 ^ kFlip);
  }

  template <unsigned kBit>
  static void exchange(Vec& a, Vec& b) {
    constexpr bool kPairs = sizeof(K) << kBit == 8;
    const Vec old = a;
    a = kPairs ? wasm_i64x2_shuffle(old, b, 0, 2) : wasm_i32x4_shuffle(old, b, 0, 4, 2, 6);
    b = kPairs ? wasm_i64x2_shuffle(old, b, 1, 3) : wasm_i32x4_shuffle(old, b, 1, 5, 3, 7);
  }
};

}  // namespace

constexpr InstructionSet kWasm = instructionSetOf<Wasm>("wasm");

}  // namespace unboxed
