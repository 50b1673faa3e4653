// The one definition of sums, means and variances. Vectors, slices, groups and windows all fold their values
// with these functions, in which `T` is a double or a register of doubles.
//
// Every function here is static, so that each instruction set gets its own copy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "base/architecture.h"
#include "base/numbers.h"
#include "base/two_sum.h"

namespace unboxed {

// Which statistic is wanted of some values.
struct Moment {
  // The values are those of `MomentKind` in lib/backend/moments.ts.
  enum Kind { kSum, kMean, kVariance, kStandardDeviation } kind;
  // A variance divides by the number of values less this.
  double ddof = 0;
};
constexpr int kMomentKindCount = 4;

static constexpr bool needsDeviations(Moment moment) { return moment.kind >= Moment::kVariance; }

// Rounds `x` towards zero, to `kBits` significant bits.
template <int kBits, class T>
static UNBOXED_INLINE T leadingBits(T x) {
  // Comparing two registers of doubles gives a register of 64-bit integers.
  using Bits = std::conditional_t<std::is_same_v<T, double>, int64_t, decltype(x < x)>;
  return bitCast<T>(bitCast<Bits>(x) & -(int64_t{1} << (53 - kBits)));
}

// ---- Sums and means

// A sum and the rounding errors made on the way to it, which together have twice the precision of a double.
// Once `sum` is infinite, `error` is NaN.
template <class T>
struct Compensated {
  T sum, error;
};
using FloatSum = Compensated<double>;

template <class T>
static UNBOXED_INLINE void add(Compensated<T>& total, T x) {
  addCompensated(total.sum, total.error, x);
}

template <class T>
static UNBOXED_INLINE Compensated<T> joined(Compensated<T> a, Compensated<T> b) {
  add(a, b.sum);
  return {a.sum, a.error + b.error};
}

// Adds `at(i)` for each `i` below `count`, and then calls `emit(i, sum so far)`.
template <class T, class At, class Emit>
static UNBOXED_INLINE void scan(Compensated<T>& total, size_t count, const At& at, const Emit& emit) {
  for (size_t i = 0; i < count; i++) add(total, at(i)), emit(i, total);
}

template <class T>
static UNBOXED_INLINE T sumFrom(Compensated<T> total) {
  return total.sum * 0 == 0 ? total.sum + total.error : total.sum;
}

// The mean of `n` values whose `total` is finite, for `n` from 1 to below 2^32. A first quotient is corrected
// by its own remainder, so the mean is rounded only once. It therefore lies between the least and the
// greatest value, and the mean of equal values is that value.
template <class T>
static UNBOXED_INLINE T finiteMeanFrom(Compensated<T> total, double n) {
  // Not every CPU can fuse a multiplication with an addition, but 21 bits times `n` are exact on all.
  const T quotient = (total.sum + total.error) * (1 / n), upper = leadingBits<21>(quotient);
  const T remainder = (total.sum - upper * n) - (quotient - upper) * n + total.error;
  return quotient + remainder * (1 / n);
}

// The mean of `n` values, as from `finiteMeanFrom`, for a `total` that need not be finite.
template <class T>
static UNBOXED_INLINE T meanFrom(Compensated<T> total, double n) {
  const T mean = finiteMeanFrom(total, n);
  return total.sum * 0 == 0 ? mean : total.sum;
}

// ---- Variances

// The sum of some values' deviations from a pivot, and the sum of the squares of those deviations.
//
// `varianceFrom` subtracts one from the other, which cancels unless the pivot is near the mean. If the pivot
// is the mean of one in k of the values, at most log2(k) bits cancel, whatever the other values are. Every
// caller keeps k to 3 or less.
template <class T>
struct Deviations {
  Compensated<T> sum, squares;
};

// Dekker's Fast2Sum, at half the cost of `add`. It can miss an error as large as one rounding of `x`. A
// deviation or a square has been rounded once already, so that loses little, and does not grow with the sum.
template <class T>
static UNBOXED_INLINE void addRounded(Compensated<T>& total, T x) {
  const T next = total.sum + x;
  total.error -= (next - total.sum) - x;
  total.sum = next;
}

// The two sums of `Deviations` without their rounding errors. They are either rounded from `Deviations`, or
// of only a few values.
template <class T>
struct PlainDeviations {
  T sum, squares;
};

template <class T>
static UNBOXED_INLINE PlainDeviations<T> deviationsOf(T deviation) {
  return {deviation, deviation * deviation};
}

template <class T>
static UNBOXED_INLINE PlainDeviations<T> joined(PlainDeviations<T> a, PlainDeviations<T> b) {
  return {a.sum + b.sum, a.squares + b.squares};
}

template <class T>
static UNBOXED_INLINE PlainDeviations<T> rounded(Deviations<T> total) {
  return {total.sum.sum + total.sum.error, total.squares.sum + total.squares.error};
}

template <class T>
static UNBOXED_INLINE void add(Deviations<T>& total, PlainDeviations<T> few) {
  addRounded(total.sum, few.sum);
  addRounded(total.squares, few.squares);
}

// Adds the deviation `at(i)` for each `i` below `count`, and then calls `emit(i, sums so far)`. Only every
// eighth addition is compensated. The others err by about one rounding in all, which does not grow with
// `count`.
template <class T, class At, class Emit>
static UNBOXED_INLINE void scan(Deviations<T>& total, size_t count, const At& at, const Emit& emit) {
  const auto addFew = [&](size_t first, size_t few) {
    const PlainDeviations<T> before = rounded(total);
    PlainDeviations<T> latest = deviationsOf(at(first));
    emit(first, joined(before, latest));
    for (size_t i = 1; i < few; i++) {
      latest = joined(latest, deviationsOf(at(first + i)));
      emit(first + i, joined(before, latest));
    }
    add(total, latest);
  };
  constexpr size_t kFew = 8;
  size_t first = 0;
  for (; first + kFew <= count; first += kFew) addFew(first, kFew);
  if (first < count) addFew(first, count - first);
}

// Adds four deviations, which are first added in pairs.
template <class T>
static UNBOXED_INLINE void add(Deviations<T>& total, T a, T b, T c, T d) {
  add(total, joined(joined(deviationsOf(a), deviationsOf(b)), joined(deviationsOf(c), deviationsOf(d))));
}

// Adds `at(i)` for each `i` below `count`, to any state that has a `scan`.
template <class State, class At>
static UNBOXED_INLINE void addEach(State& total, size_t count, const At& at) {
  scan(total, count, at, [](size_t, const auto&) {});
}

// Joins two sets of deviations, which must be measured from the same pivot.
template <class T>
static UNBOXED_INLINE Deviations<T> joined(Deviations<T> a, Deviations<T> b) {
  return {joined(a.sum, b.sum), joined(a.squares, b.squares)};
}

// How far a pivot should move, given the `sum` of `n` deviations from it. The step keeps only the bits that
// matter beside the spread of `n` values, so that the variance of a few small integers is found exactly.
template <class T>
static UNBOXED_INLINE T stepToMean(T sum, double n) {
  const T step = sum * (1 / n);
  return n <= 256 ? leadingBits<8>(step) : leadingBits<32>(step);
}

// The deviations of the same `n` values after their pivot has moved by `step`.
static inline Deviations<double> afterStep(Deviations<double> total, double n, double step) {
  const double before = rounded(total).sum, after = before - n * step;
  add(total.squares, -step * (before + after));
  return {{after, 0}, total.squares};
}

// The variance of `n` values, for `n` above `ddof`.
template <class T>
static UNBOXED_INLINE T varianceFrom(PlainDeviations<T> total, double n, double ddof) {
  const T variance = (n * total.squares - total.sum * total.sum) / (n * (n - ddof));
  // Squares that underflow can leave the difference below zero.
  return variance < 0 ? T{} : variance;
}

}  // namespace unboxed
