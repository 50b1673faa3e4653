#pragma once

#include "columns/column.h"
#include "runtime/context.h"
#include "test/native/support/model.h"

namespace unboxed::test {

// Checks the mode, the number of distinct values and a trimmed mean of a column whose present elements are
// the model's.
void checkDistribution(const Context& context, const Column& column, const Model& present, double cut);

}  // namespace unboxed::test
