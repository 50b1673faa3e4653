#pragma once

#include "runtime/context.h"
#include "test/native/support/layout.h"

namespace unboxed::test {

// Aborts unless the statistics of `column` are those of `present`, the model of its present elements.
void checkSums(const Context& context, const Column& column, const Model& present);
void checkBins(const Context& context, const Column& column, const Model& present, Dice& dice);
void checkSearches(const Context& context, const Model& model, Dice& dice);

}  // namespace unboxed::test
