// How a statistic of parts returns integers, which a double may not hold.
#pragma once

#include <cmath>

#include "parts/cuts/values.h"
#include "statistics/int128.h"

namespace unboxed::parts {

// lib/parts/integers.ts reads both forms.
enum class IntegerForm {
  // One series of doubles, with infinity for each integer that a double cannot hold.
  kDouble,
  // Two series, which add up exactly: the nearest double, and the remainder.
  kWithRemainder,
};

inline size_t seriesOf(IntegerForm form) { return form == IntegerForm::kDouble ? 1 : 2; }

inline void storeInteger(Int128 integer, IntegerForm form, Results out, size_t index) {
  const auto [rounded, remainder] = exactly(integer);
  if (form == IntegerForm::kDouble) {
    out.data[index] = remainder == 0 ? rounded : HUGE_VAL;
  } else {
    out.series(0)[index] = rounded, out.series(1)[index] = remainder;
  }
}

// Stores one of the `elements` of some `Values` of `type`.
inline void storeElement(Type type, int64_t element, IntegerForm form, Results out, size_t index) {
  if (type != Type::kFloat64)
    return storeInteger(type == Type::kUint64 ? Int128::of(uint64_t(element)) : Int128::of(element), form,
                        out, index);
  out.data[index] = bitCast<double>(element);
  if (form == IntegerForm::kWithRemainder) out.series(1)[index] = 0;
}

}  // namespace unboxed::parts
