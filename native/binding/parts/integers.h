// Reads how a statistic of parts is to return integers.
#pragma once

#include "binding/arguments.h"
#include "parts/folds/integers.h"

namespace unboxed::parts {

inline IntegerForm readForm(Arguments& in, const Column& column) {
  const bool withRemainders = in.flag();
  in.require(!(withRemainders && isFloat(column.type())), "only integers have remainders");
  return withRemainders ? IntegerForm::kWithRemainder : IntegerForm::kDouble;
}

}  // namespace unboxed::parts
