// Sums and means. Integers are added exactly. Floats are added with compensation, and again exactly if that
// overflows.
#include <cmath>
#include <mutex>

#include "columns/tuning.h"
#include "statistics/exact_sum.h"
#include "statistics/fold.h"
#include "statistics/statistics.h"

namespace unboxed {
namespace {

template <class Sum>
struct Counted {
  Sum total;
  size_t count;
};

template <class K>
Counted<Int128> addIntegers(const Source<K>& source) {
  // Signed elements are summed with 2^(width - 1) added, which makes them unsigned. Fewer than 2^32 halves
  // cannot overflow 64 bits.
  constexpr int kHalf = 4 * sizeof(K);
  const K flip = source.order.flip ^ kLeast<K>;
  const auto include = [](Counted<HalfSums>& sums, HalfSums more, size_t count) {
    sums = {{sums.total.upper + more.upper, sums.total.lower + more.lower}, sums.count + count};
  };
  const auto summarise = [&](size_t begin, size_t end) {
    Counted<HalfSums> own = {};
    source.forEachBlock(begin, end, [&](const Block<K>& block) {
      K room[kBlock<K>];
      include(own, source.kernels().sumHalves(source.filled(block, 0, room), block.count, flip),
              block.count - block.absent);
    });
    return own;
  };
  Counted<HalfSums> all = {};
  foldInOrder(source, summarise, [&](const Counted<HalfSums>& own) { include(all, own.total, own.count); });

  const auto [upper, lower] = all.total;
  const uint64_t added = flip == 0 ? 0 : uint64_t{source.size()} << (kHalf - 1);
  const uint64_t net = upper - added;
  Int128 total = {net << kHalf, net >> (64 - kHalf)};
  if (upper < added) total.high |= ~uint64_t{0} << kHalf;
  total.low += lower;
  total.high += total.low < lower;
  return {total, all.count};
}

Counted<Int128> addIntegers(const Context& context, const Column& values) {
  return withSource(context, values, false, [](const auto& source) { return addIntegers(source); });
}

// Returns the nearest double to `total / divisor`.
double quotientOf(Int128 total, size_t divisor) {
  const auto [rounded, remainder] = exactly(total);
  if (remainder == 0) return rounded / double(divisor);
  ExactSum sum;
  sum.add(rounded);
  sum.add(remainder);
  return sum.rounded(uint32_t(divisor));
}

// The total is not finite if an element is not, or if the sum overflowed on the way.
template <class K>
Counted<FloatSum> addFloats(const Source<K>& source) {
  const auto include = [](Counted<FloatSum>& sums, FloatSum more, size_t count) {
    sums = {joined(sums.total, more), sums.count + count};
  };
  const auto summarise = [&](size_t begin, size_t end) {
    Counted<FloatSum> own = {};
    source.forEachBlock(begin, end, [&](const Block<K>& block) {
      K room[kBlock<K>];
      include(own, source.kernels().sumFloats(source.filled(block, 0, room), block.count),
              block.count - block.absent);
    });
    return own;
  };
  Counted<FloatSum> all = {};
  foldInOrder(source, summarise, [&](const Counted<FloatSum>& own) { include(all, own.total, own.count); });
  return all;
}

template <class K>
ExactSum addExactly(const Source<K>& source) {
  ExactSum total;
  Mutex mutex;
  forEachShare(source.threads(), source.size(), [&](size_t, size_t begin, size_t end) {
    ExactSum own;
    source.forEachBlock(begin, end, [&](const Block<K>& block) {
      if (own.isNan()) return;
      K filled[kBlock<K>];
      double room[kBlock<K>];
      const double* terms =
          source.doubles({source.filled(block, 0, filled), block.count, block.position}, room);
      static_assert(kBlock<K> <= ExactSum::kMostAtOnce);
      own.add(terms, block.count);
    });
    const std::lock_guard lock(mutex);
    total.add(own);
  });
  return total;
}

// A NaN among the elements is by far the likeliest cause of a sum that is not finite, and the quickest to
// find.
template <class K>
double redoExactly(const Source<K>& source, size_t divisor) {
  if (source.count({kLeast<K>, kLeast<K>}).nans > 0) return NAN;
  return addExactly(source).rounded(uint32_t(divisor));
}

}  // namespace

Int128 sumOfIntegers(const Context& context, const Column& values) {
  return addIntegers(context, values).total;
}

double sumOf(const Context& context, const Column& values, bool exact) {
  if (!isFloat(values.type())) return exactly(sumOfIntegers(context, values)).sum;
  return withSource(context, values, false, [=](const auto& source) {
    if (exact) return addExactly(source).rounded();
    const double sum = sumFrom(addFloats(source).total);
    return std::isfinite(sum) ? sum : redoExactly(source, 1);
  });
}

double meanOf(const Context& context, const Column& values) {
  if (!isFloat(values.type())) {
    const auto [total, count] = addIntegers(context, values);
    return count == 0 ? NAN : quotientOf(total, count);
  }
  return withSource(context, values, false, [](const auto& source) -> double {
    const auto [total, count] = addFloats(source);
    if (count == 0) return NAN;
    const double mean = meanFrom(total, double(count));
    return std::isfinite(mean) ? mean : redoExactly(source, count);
  });
}

}  // namespace unboxed
