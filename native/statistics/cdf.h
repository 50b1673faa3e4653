// The fraction of some values that are at most a given number.
#pragma once

#include "columns/column.h"
#include "runtime/context.h"
#include "statistics/thresholds.h"

namespace unboxed {

// A double that is not NaN, or a 64-bit integer. It is compared exactly with elements of any type.
struct Threshold {
  Type type;
  int64_t bits;

  // The greatest key in ascending order whose element of type `elements` is at most this number, if any is.
  template <class K>
  std::optional<K> lastKey(Type elements) const {
    return withNumber<K>(elements, [&](auto element) {
      return withNumber<int64_t>(type, [&](auto given) {
        return lastKeyBelow<decltype(element)>(Order<K>::of(elements, false), bitCast<decltype(given)>(bits),
                                               true);
      });
    });
  }
};

// The result is NaN if no element is present, or if one is NaN.
double cdfOf(const Context& context, const Column& values, Threshold threshold);

}  // namespace unboxed
