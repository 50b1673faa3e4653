#pragma once

#include "test/native/ordering/against_model.h"

namespace unboxed::test {

// Lays the model's elements out as a column, and aborts unless all that reads a column agrees with the model
// of those that are present.
void checkColumn(const Context& context, const Model& whole, const Choices& choices);

}  // namespace unboxed::test
