// The sum or mean of every window of one size, by a running sum that is never rounded.
//
// Most doubles lie within a few orders of magnitude of their neighbours. Each is then exactly the sum of two
// fixed-point limbs (Rump, Ogita and Oishi 2008), which can be added and subtracted as integers. So a value
// that leaves a window leaves no trace, at about half the cost of the fold that serves all other input.
#pragma once

#include "base/moments.h"
#include "base/tuning.h"
#include "kernels/lanes.h"

namespace unboxed {
namespace {

// The exponent of a power of two that exceeds every value in size. It is 1025 if a value is not finite.
int exponentAbove(const double* values, size_t n) {
  // Not every instruction set has a maximum of 64-bit lanes, so this takes that of all 32-bit halves. The odd
  // ones hold the exponents.
  constexpr size_t kHalves = 32;
  constexpr int32_t kExponent = 0x7FF << 20;
  const int32_t* const halves = reinterpret_cast<const int32_t*>(values);
  int32_t greatest[kHalves] = {}, result = 0;
  const auto include = [](int32_t& most, int32_t half) {
    most = (half & kExponent) > most ? half & kExponent : most;
  };
  size_t i = 0;
  for (; i + kHalves <= 2 * n; i += kHalves) {
    for (size_t j = 0; j < kHalves; j++) include(greatest[j], halves[i + j]);
  }
  for (size_t j = 1; j < kHalves; j += 2) include(result, greatest[j]);
  for (; i < 2 * n; i += 2) include(result, halves[i + 1]);
  return (result >> 20) - 1022;
}

template <class Word>
struct Limbs {
  Word upper, lower;
};

// Adding a bias of 1.5 * 2^(place + 52) rounds a value below 2^(place + 51) to a multiple of 2^place, and
// leaves that multiple in the low bits of the result. A limb is such a result, read as an integer.
struct FixedPoint {
  double upperBias, lowerBias;

  static double biasOf(int place) { return bitCast<double>(uint64_t(2 * (place + 52 + 1023) + 1) << 51); }

  // Sets a bit of `lost` if the limbs do not add up to `x`.
  template <class Word, class T>
  UNBOXED_INLINE Limbs<Word> split(T x, Word& lost) const {
    const T upper = x + upperBias, rest = x - (upper - upperBias), lower = rest + lowerBias;
    lost |= bitCast<Word>(lower - lowerBias) ^ bitCast<Word>(rest);
    return {bitCast<Word>(upper), bitCast<Word>(lower)};
  }

  // The sum that `limbs` stand for, or the mean if they are the sum of `n` values. This is `finiteMeanFrom`
  // with a shorter first quotient and so fewer steps, which errs by a further 2^-19 of a unit in the last
  // place.
  template <class T, class Word, class Count>
  UNBOXED_INLINE T resultOf(Limbs<Word> limbs, bool isMean, Count n) const {
    const T upper = bitCast<T>(limbs.upper) - upperBias, lower = bitCast<T>(limbs.lower) - lowerBias;
    const T sum = upper + lower;
    if (!isMean) return sum;
    const T quotient = leadingBits<21>(sum * (1 / n)), error = lower - (sum - upper);
    return quotient + ((sum - quotient * n) + error) * (1 / n);
  }
};

// The prefix sums of some changes, a `Word` of lanes at a time. Each lane adds up the changes of as many
// steps as there are lanes, by doubling, and so moves on from its own last sum.
template <class S, class Word>
class PrefixSums {
  static constexpr size_t kLanes = sizeof(Word) / sizeof(uint64_t);

 public:
  explicit PrefixSums(uint64_t start) : sums_(Word{} + start) {}

  // The change before the first must be readable, and is zero.
  UNBOXED_INLINE Word next(const uint64_t* changes) {
    Word total = loadAs<Word>(changes);
    if constexpr (kLanes > 1) total += loadAs<Word>(changes - 1);
    if constexpr (kLanes > 2) total = doubled<2>(lastPairs_, total);
    if constexpr (kLanes > 4) total = doubled<4>(lastFours_, total);
    return sums_ += total;
  }

  uint64_t last() const {
    const Word sums = sums_;
    return loadAs<uint64_t>(reinterpret_cast<const char*>(&sums + 1) - sizeof(uint64_t));
  }

 private:
  Word sums_, lastPairs_ = {}, lastFours_ = {};

  // Turns totals of `kSteps` steps into those of twice as many.
  template <unsigned kSteps>
  static UNBOXED_INLINE Word doubled(Word& before, Word totals) {
    const VecOf<S> earlier =
        S::template shiftLanes<kSteps>(bitCast<VecOf<S>>(before), bitCast<VecOf<S>>(totals));
    before = totals;
    return totals + bitCast<Word>(earlier);
  }
};

// The steps that a window takes at a time. Their changes to its sum must fit the first-level cache.
constexpr size_t kSlidSteps = tuned(512, 16);
// The limbs are first placed for the values of this many windows, which are still in the cache when the
// window gets to them. A later value seldom exceeds them all.
constexpr size_t kWindowsScannedAhead = tuned(16, 1) * kSlidSteps;

// Moves `sum` on from window `from` by a whole number of registers of `steps`, and stores each result.
// Returns false if a value that entered did not fit the limbs.
template <class S, size_t kWidth, bool kIsMean>
bool slideLimbs(const WindowFold& fold, const FixedPoint point, size_t from, size_t steps,
                Limbs<uint64_t>& sum) {
  using T = RegisterOf<double, kWidth>;
  using Word = RegisterOf<uint64_t, kWidth>;
  constexpr size_t kLanes = sizeof(T) / sizeof(double);
  const double *const leaving = fold.values + from, *const entering = leaving + fold.size;
  const ptrdiff_t ahead = ptrdiff_t(lesser(fold.count, kWindowsScannedAhead) * sizeof(double));

  // The change at each step follows a register of zeros.
  alignas(kCacheLine) uint64_t uppers[kLanes + kSlidSteps], lowers[kLanes + kSlidSteps];
  for (size_t i = 0; i < kLanes; i++) uppers[i] = lowers[i] = 0;
  Word lost = {}, lostBefore = {};
  for (size_t i = 0; i < steps; i += kLanes) {
    prefetch<1, Cache::kSecond>(entering + i, ahead);
    const Limbs<Word> added = point.split(loadAs<T>(entering + i), lost);
    const Limbs<Word> removed = point.split(loadAs<T>(leaving + i), lostBefore);
    const Word upper = added.upper - removed.upper, lower = added.lower - removed.lower;
    std::memcpy(uppers + kLanes + i, &upper, sizeof upper);
    std::memcpy(lowers + kLanes + i, &lower, sizeof lower);
  }

  PrefixSums<S, Word> upperSums(sum.upper), lowerSums(sum.lower);
  double* const out = fold.out + from + 1;
  const auto storeResults = [&](auto countAt) {
    for (size_t i = 0; i < steps; i += kLanes) {
      prefetch<1, Cache::kSecond>(out + i);
      const Limbs<Word> sums = {upperSums.next(uppers + kLanes + i), lowerSums.next(lowers + kLanes + i)};
      const T results = point.resultOf<T>(sums, kIsMean, countAt(i));
      std::memcpy(out + i, &results, sizeof results);
    }
  };
  if (kIsMean && fold.counts != nullptr) {
    storeResults([counts = fold.counts + from + 1](size_t i) { return loadAs<T>(counts + i); });
  } else {
    storeResults([n = double(fold.size)](size_t) { return n; });
  }
  sum = {upperSums.last(), lowerSums.last()};

  // The sign of a zero is no loss.
  const Word none = {}, magnitudes = lost << 1;
  return std::memcmp(&magnitudes, &none, sizeof none) == 0;
}

// Stores the sums or means of `fold`, whose sums are then finite. Returns false, with only some stored, if
// the values span too many bits: 103, less twice the bits of the window's size. The limbs are placed for the
// values of the first `scanned` steps.
template <class S, bool kIsMean>
bool slideInFixedPoint(const WindowFold& fold, size_t scanned = kWindowsScannedAhead) {
  int sizeBits = 0;
  for (size_t size = fold.size; size != 0; size >>= 1) sizeBits++;
  const size_t steps = fold.count - 1, inRegisters = steps - steps % S::kLanes;
  const int exponent = exponentAbove(fold.values, fold.size + lesser(scanned, steps));
  // The sum of each limb over a window must stay within the 51 bits that its bias leaves.
  const int limbBits = 52 - sizeBits, place = exponent + 1 - limbBits;
  if (place > 900 || place < -900) return false;
  const FixedPoint point = {FixedPoint::biasOf(place), FixedPoint::biasOf(place - limbBits)};

  // Each limb brings its bias along, and all but one of those are taken out.
  const uint64_t surplus = fold.size - 1;
  uint64_t upper = 0 - surplus * bitCast<uint64_t>(point.upperBias),
           lower = 0 - surplus * bitCast<uint64_t>(point.lowerBias), lost = 0;
  for (size_t i = 0; i < fold.size; i++) {
    const Limbs<uint64_t> limbs = point.split(fold.values[i], lost);
    upper += limbs.upper, lower += limbs.lower;
  }
  if (lost << 1 != 0) return false;
  Limbs<uint64_t> sum = {upper, lower};
  fold.out[0] =
      point.resultOf<double>(sum, kIsMean, fold.counts != nullptr ? fold.counts[0] : double(fold.size));

  for (size_t done = 0; done < steps; done += kSlidSteps) {
    const size_t count = lesser(kSlidSteps, steps - done);
    if (done >= scanned && exponentAbove(fold.values + fold.size + done, count) > exponent) {
      WindowFold rest = fold;
      rest.values += done, rest.out += done, rest.count -= done;
      if (rest.counts != nullptr) rest.counts += done;
      return slideInFixedPoint<S, kIsMean>(rest, rest.count);
    }
    if (!slideLimbs<S, S::kLanes, kIsMean>(fold, point, done, count - count % S::kLanes, sum)) return false;
  }
  return slideLimbs<S, 1, kIsMean>(fold, point, inRegisters, steps - inRegisters, sum);
}

}  // namespace
}  // namespace unboxed
