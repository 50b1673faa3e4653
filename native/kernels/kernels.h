// The inner loops that are compiled once per instruction set. Algorithms reach them only through these
// tables, so no wide instruction can leak into code that every CPU runs.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/moments.h"
#include "base/order.h"
#include "base/prefetch.h"
#include "base/span.h"
#include "base/weighted.h"
#include "kernels/bucket_scale.h"
#include "kernels/grid.h"
#include "kernels/window_fold.h"

namespace unboxed {

// Kernels that compress store whole registers, so their output needs this many spare elements.
constexpr size_t kOutputSlack = 16;

// A validity bitmap has a bit for each element, from the low end of each word, which is set if it is present.
constexpr size_t kWordBits = 64;

// A word with its lowest 1 to 64 bits set. It is static so that each instruction set gets its own copy.
static constexpr uint64_t lowBits(size_t count) { return ~uint64_t{0} >> (kWordBits - count); }

// How many bytes ahead of its reads a kernel prefetches.
struct Lookahead {
  ptrdiff_t distance;
};
constexpr Lookahead kStreaming = {kPrefetchBytes};
constexpr Lookahead kCached = {0};

// `sieveMany` takes at most `kMostRanges` ranges, and a multiple of `kSieveManyStep` elements.
constexpr size_t kMostRanges = 16, kSieveManyStep = 32;

// What a sieve counted.
struct Sieved {
  size_t below;  // Keys under the bounds.
  size_t kept;   // Keys inside them.
  size_t nans;   // Keys above those of all numbers.
};

// The sums of the upper and of the lower halves of some unsigned integers.
struct HalfSums {
  uint64_t upper;
  uint64_t lower;
};

// Maps keys to digits that never fall as the keys rise. Only two ranges of keys are divided into digits, so
// that the empty range between the negative and the positive floats takes none.
template <class K>
struct DigitScale {
  Bounds<K> lower, upper;
  // The digit of a key is its distance along the two ranges, shifted right by this much.
  int shift;
};

// The keys in a row of a network. More spread the cost of reading a comparator; all rows should fit the
// first-level cache.
constexpr size_t kRowLanes = 16;

// Compares rows `a` and `b` lane by lane, and writes the lesser keys, the greater ones, or both. Or sorts
// each lane of the 8 or 16 rows from `a`, which takes fewer loads and stores.
struct Comparator {
  enum Kind { kBoth, kMin, kMax, kSort8, kSort16 } kind;
  uint32_t a, b, least, greatest;
};

// The doubles that a CPU's minimum and maximum do not put in our order.
struct SpecialDoubles {
  bool hasNan, hasNegativeZero;
};

// `data` holds elements, which `order` maps to keys; `keys` holds keys. No kernel touches memory outside its
// arguments, even if another thread rewrites them.
template <class K>
struct Kernels {
  // The most keys that `sortSmall` takes.
  size_t smallSize;
  void (*sortSmall)(K* keys, size_t n);
  // Returns one of more than `smallSize` keys, as a quick guess at their median.
  K (*guessMedian)(const K* keys, size_t n, uint64_t random);
  // Moves the elements whose keys are less than `pivot` to the front, and returns their number.
  size_t (*partition)(K* data, size_t n, const Order<K>& order, K pivot);
  // Writes the keys inside `bounds` to `out`, in their order in `data`. `out` may be `data`.
  Sieved (*sieve)(const K* data, size_t n, const Order<K>& order, Bounds<K> bounds, K* out, Lookahead ahead);
  // As `sieve`, but writes their positions, to an `out` that does not overlap `data`.
  Sieved (*locate)(const K* data, size_t n, const Order<K>& order, Bounds<K> bounds, K* out, Lookahead ahead);
  // Returns the least key, or the greatest possible one if there is none.
  K (*least)(const K* data, size_t n, const Order<K>& order);
  // These are `sieve`, `locate` and `least` with a validity bitmap. An absent element counts as the greatest
  // possible key, and is never kept.
  Sieved (*sievePresent)(const K* data, size_t n, const Order<K>& order, Bounds<K> bounds, K* out,
                         Lookahead ahead, const uint64_t* present);
  Sieved (*locatePresent)(const K* data, size_t n, const Order<K>& order, Bounds<K> bounds, K* out,
                          Lookahead ahead, const uint64_t* present);
  K (*leastPresent)(const K* data, size_t n, const Order<K>& order, const uint64_t* present);
  // Writes the least key of each `run` elements, and then that of the rest.
  void (*leastOfRuns)(const K* data, size_t n, const Order<K>& order, size_t run, K* out);
  // Does `sieve` or `sievePresent` for `count` ranges that share no key, in one read. It stores the number of
  // keys below each range in `below`.
  Sieved (*sieveMany)(const K* data, size_t n, const Order<K>& order, const Bounds<K>* ranges, size_t count,
                      size_t* below, K* out, const uint64_t* present);
  // Copies the elements, with `filler` for each that is not present.
  void (*fillAbsent)(const K* data, size_t n, const uint64_t* present, K filler, K* out);
  // Clears the bit of each NaN among floats of this width.
  void (*dropNans)(const K* data, size_t n, uint64_t* present);
  bool (*ascends)(const K* data, size_t n, const Order<K>& order);
  // These convert elements to keys, and keys to elements. The output is the input, or does not overlap it.
  void (*encode)(const K* data, size_t n, const Order<K>& order, K* keys);
  void (*decode)(const K* keys, size_t n, const Order<K>& order, K* data);
  // Sums the weights of the elements whose keys are at most `last`. The result is the same on every
  // instruction set.
  FloatSum (*weigh)(const K* data, const double* weights, size_t n, const Order<K>& order, K last);
  // Sums the weights of the items. The result is the same on every instruction set.
  FloatSum (*weighItems)(const Weighted<K>* items, size_t n);
  // Stores the digit of each element's key. Returns how many keys are above `last`.
  size_t (*toDigits)(const K* data, size_t n, const Order<K>& order, const DigitScale<K>& scale, K last,
                     uint16_t* digits);
  // Sums a hash of each element, with wraparound. That of zero is zero.
  uint64_t (*checksum)(const K* data, size_t n);
  // Sums at most 2^16 elements, each xored with `flip` and read as unsigned.
  HalfSums (*sumHalves)(const K* data, size_t n, K flip);
  // Sums the floats of this width. The result is the same on every instruction set.
  FloatSum (*sumFloats)(const void* data, size_t n);
  // Each deviation is a `scaledDifference` from the element `pivot`. The result is the same on every set.
  Deviations<double> (*sumDeviations)(const K* data, size_t n, Type type, K pivot, double scale);
  // Subtracts `base` from each element, in 32 bits with wraparound, and caps the differences at `last`.
  void (*toSlots)(const K* data, size_t n, K base, uint32_t last, uint32_t* out);
  // Subtracts `base` from each element with wraparound, and stores the low bits in `out`, which is unsigned
  // and of at most 32 bits. Returns the greatest difference.
  Unsigned<K> (*toOffsets)(const K* data, size_t n, K base, Span out);
  // Returns the number of keys greater than `last`.
  size_t (*countAbove)(const K* keys, size_t n, K last);
  // Rounds each element to the nearest double.
  void (*toDoubles)(const K* data, size_t n, Type type, double* out);
};

struct InstructionSet {
  const char* name;
  Kernels<int32_t> kernels32;
  Kernels<int64_t> kernels64;
  // Converts 8- or 16-bit elements to 32 bits.
  void (*widen)(Type type, const void* data, size_t n, int32_t* out);
  // Converts unsigned ids of up to 32 bits to 32 bits, and caps them at `last`.
  void (*widenIds)(Span ids, uint32_t last, uint32_t* out);
  // Converts doubles to integers, and returns whether each equals its integer.
  bool (*toIntegers)(const double* values, size_t n, int32_t* out);
  // Stores each value's bucket in `found`, by its group's scale. Replaces each of `ids` with the row's slot.
  void (*findBuckets)(const double* values, size_t n, const BucketScale* scales, int bucketBits,
                      uint8_t* found, uint32_t* ids);
  // Stores the entry of `table` for the slot of each id and bucket.
  void (*lookUpSlots)(const uint32_t* ids, const uint8_t* buckets, size_t n, int bucketBits,
                      const uint8_t* table, uint8_t* out);
  // Sets a bit for each byte that is not zero, and clears the rest of the last word.
  void (*packMask)(const uint8_t* mask, size_t n, uint64_t* present);
  // Clears the bit of each weight that is 0 or negative.
  void (*dropWeightless)(const double* weights, size_t n, uint64_t* present);
  // `narrowKeys` subtracts `base` from 64-bit keys, and packs the differences as 32-bit keys into the first
  // half of their memory. `widenKeys` undoes that.
  void (*narrowKeys)(int64_t* keys, size_t n, int64_t base);
  void (*widenKeys)(int64_t* keys, size_t n, int64_t base);
  // For each value, the edges of `grid` that are no greater; or 0 if it lies outside, as NaN does.
  void (*countEdgesPassed)(const double* values, size_t n, Grid grid, int64_t* passed);
  // Makes a 32-bit key of each 64-bit one: it subtracts `base`, shifts right, and puts the index of the key
  // in the low bits that the mask `position` covers.
  void (*toPrefixes)(const int64_t* keys, size_t n, int64_t base, unsigned shift, uint32_t position,
                     int32_t* words);
  // Sets every element to the first.
  void (*fill)(void* data, size_t n, size_t width);
  void (*reverse)(void* data, size_t n, size_t width);
  // The comparators name rows by their offsets from `rows`. Doubles compare faster than keys, if none is NaN
  // or -0.
  void (*runComparatorsOnKeys)(const Comparator* comparators, size_t count, int64_t* rows);
  void (*runComparatorsOnDoubles)(const Comparator* comparators, size_t count, int64_t* rows);
  SpecialDoubles (*findSpecialDoubles)(const int64_t* doubles, size_t n);
  // Fills `count` rows of a network. Lane i gets the elements from `starts[i]`.
  void (*interleave)(const int64_t* elements, const size_t* starts, size_t count, int64_t* rows,
                     Lookahead ahead);
  // The medians of `count` windows of doubles, none NaN or -0. Returns false unless it serves that `size`.
  bool (*slideShortMedians)(const int64_t* elements, size_t size, size_t count, int64_t* out);
  // Returns true only if every sum or variance is finite. A mean with `counts` returns false instead if it
  // has not stored every result, since the values do not fit in fixed point.
  bool (*foldEvenWindows)(const WindowFold& fold);
  void (*takeSquareRoots)(double* values, size_t n);
};

// The table of each instruction set is defined in simd/, on the architecture that has that set.
extern const InstructionSet kAvx512, kAvx2, kNeon, kScalar, kWasm;

}  // namespace unboxed
