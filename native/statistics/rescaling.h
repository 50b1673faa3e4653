// Keeps the moments of doubles clear of overflow and underflow, at no cost to ordinary values.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "base/moments.h"
#include "base/scratch.h"
#include "columns/source.h"

namespace unboxed {

// Whether any present element of a column of doubles has a magnitude from `least` to `most`.
inline bool hasMagnitude(const Context& context, const Column& values, double least, double most) {
  const Source<int64_t> source(context, values, Order<int64_t>::of(Type::kFloat64, false));
  const auto hasBetween = [&](double low, double high) {
    return source.count({source.order.key(bitCast<int64_t>(low)), source.order.key(bitCast<int64_t>(high))})
               .kept > 0;
  };
  return hasBetween(least, most) || hasBetween(-most, -least);
}

// The least of some doubles, with NaN last.
inline double leastOf(const Context& context, const double* values, size_t count) {
  const auto order = Order<int64_t>::of(Type::kFloat64, false);
  return bitCast<double>(
      order.bits(context.kernels<int64_t>().least(reinterpret_cast<const int64_t*>(values), count, order)));
}

// Stores `count` results of `moment`, each for some of `values`.
//
// `compute(scale, out)` stores them for the values times `scale`, but with variances in place of standard
// deviations. It returns true only if all are finite. A result that may have overflowed or underflowed on the
// way is computed again at another scale, which is a power of two. The other results stay as they were.
template <class Compute>
void computeWithinRange(const Context& context, const Column& values, Moment moment, double* out,
                        size_t count, const Compute& compute) {
  const bool takesRoot = moment.kind == Moment::kStandardDeviation;
  const auto redo = [&](double scale, const auto& isDoubtful) {
    const Scratch<double> scaled(count);
    compute(scale, scaled.data());
    for (size_t i = 0; i < count; i++) {
      double result = (takesRoot ? std::sqrt(scaled[i]) : scaled[i]) / scale;
      // A root that passes the greatest double by no more than its own error may truly be finite.
      if (takesRoot && std::isinf(result) && std::sqrt(scaled[i]) <= DBL_MAX * scale * (1 + 0x1p-49))
        result = DBL_MAX;
      if (moment.kind == Moment::kVariance) result /= scale;
      if (isDoubtful(out[i]) && !std::isnan(result)) out[i] = result;
    }
  };

  const bool areFinite = compute(1.0, out);
  if (takesRoot) context.simd->takeSquareRoots(out, count);
  if (values.type() != Type::kFloat64) return;

  // Below 2^450, not even a square times two counts of 53 bits overflows.
  if (!areFinite && hasMagnitude(context, values, 0x1p450, DBL_MAX))
    redo(needsDeviations(moment) ? 0x1p-580 : 0x1p-64, [](double result) { return !std::isfinite(result); });

  // A variance can underflow where its root does not. Above 2^-390, distinct values are too far apart for
  // that.
  const auto isTiny = [](double root) { return root < 0x1p-480; };
  if (takesRoot && isTiny(leastOf(context, out, count)) &&
      hasMagnitude(context, values, DBL_TRUE_MIN, 0x1p-390))
    redo(0x1p700, isTiny);
}

}  // namespace unboxed
