// The instruction set that runs anywhere, with registers of one lane. It also documents the operations that
// every instruction set provides.
#include <cmath>

#include "kernels/table.h"

namespace unboxed {
namespace {

template <class To, class From>
To recast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

template <class K>
struct Scalar {
  using Key = K;
  using Vec = K;
  using Mask = bool;
  static constexpr size_t kLanes = 1;
  // `partition` reads this many registers at a time. More spread the choice of a side over more keys.
  static constexpr size_t kUnroll = 4;
  // The largest sorting network has this many registers. Some spill, but that costs less than a partition
  // would.
  static constexpr size_t kRows = 16;
  // Whether the sieves are faster on floats than on their keys. If so, there is also `lessAsFloats(a, b)`,
  // which takes lanes that hold floats of their width, and is false for a NaN.
  static constexpr bool kComparesFloats = false;

  static Vec load(const K* from) { return *from; }
  static void store(K* to, Vec v) { *to = v; }
  static Vec broadcast(K key) { return key; }
  static K first(Vec v) { return v; }

  // Arithmetic wraps around.
  static Vec add(Vec a, Vec b) { return K(Unsigned<K>(a) + Unsigned<K>(b)); }
  static Vec sub(Vec a, Vec b) { return K(Unsigned<K>(a) - Unsigned<K>(b)); }
  static Vec bitXor(Vec a, Vec b) { return a ^ b; }
  // Xors `bits` into the negative lanes of `v`.
  static Vec xorIfNegative(Vec v, Vec bits) { return v ^ (bits & -K(v < 0)); }
  static Vec min(Vec a, Vec b) { return b < a ? b : a; }
  static Vec max(Vec a, Vec b) { return b < a ? a : b; }
  // `max(a, b)`, for a caller that already has `least`, their minimum.
  static Vec other(Vec a, Vec b, Vec /*least*/) { return max(a, b); }
  // These two take 64-bit lanes that hold doubles. If either is NaN, or both are zero, the result may be
  // either.
  static Vec minOfDoubles(Vec a, Vec b) {
    const double x = recast<double>(a), y = recast<double>(b);
    return recast<K>(x < y ? x : y);
  }
  static Vec maxOfDoubles(Vec a, Vec b) {
    const double x = recast<double>(a), y = recast<double>(b);
    return recast<K>(x > y ? x : y);
  }
  static Vec sqrtOfDoubles(Vec v) { return recast<K>(std::sqrt(recast<double>(v))); }

  static Mask less(Vec a, Vec b) { return a < b; }
  // Adds one to each lane of `counts` that `mask` selects.
  static Vec tally(Vec counts, Mask mask) { return counts + mask; }
  // Returns a bit for each lane, with that of the first lane lowest.
  static unsigned bitsOf(Mask mask) { return mask; }
  // The lanes in neither of two masks that have no lane in common.
  static unsigned bitsOfNeither(Mask a, Mask b) { return a == b; }
  static size_t count(unsigned bits) { return bits; }

  // The lanes of `chosen` that `bits` selects, and the other lanes of `others`.
  static Vec blend(unsigned bits, Vec chosen, Vec others) { return others ^ ((chosen ^ others) & -K(bits)); }

  // A bit for each of 64 bytes, set unless the byte is zero.
  static uint64_t nonzeroBytes(const uint8_t* bytes) {
    constexpr uint64_t kLowSeven = 0x7F7F7F7F7F7F7F7F, kGatherTops = 0x0002040810204081;
    uint64_t bits = 0;
    for (size_t i = 0; i < 64; i += 8) {
      uint64_t eight;
      std::memcpy(&eight, bytes + i, sizeof eight);
      const uint64_t tops = (((eight & kLowSeven) + kLowSeven) | eight) & ~kLowSeven;
      bits |= tops * kGatherTops >> 56 << i;
    }
    return bits;
  }

  // Moves the lanes that `bits` selects to the front, in order. The other lanes then hold anything.
  static Vec compress(Vec v, unsigned /*bits*/) { return v; }
  // As `compress`, but the other lanes follow, in any order.
  static Vec segregate(Vec v, unsigned /*bits*/) { return v; }

  // An instruction set of several lanes also provides:
  //   flipLanes<kMask>(v)   moves lane i to lane i ^ kMask;
  //   exchange<kBit>(a, b)  swaps each lane i of `b` whose bit kBit is clear with lane i + 2^kBit of `a`.
  // An instruction set whose registers exceed 16 bytes also provides `shiftLanes<kCount>(before, v)`. It
  // moves the lanes of `v` up by a multiple of 16 bytes, and fills the gap with the last lanes of `before`.
};

}  // namespace

constexpr InstructionSet kScalar = instructionSetOf<Scalar>("scalar");

}  // namespace unboxed
