#pragma once

#include "runtime/context.h"
#include "test/native/support/layout.h"

namespace unboxed::test {

// Lays the model's elements out as a column, cuts it by chance, and aborts unless each of `statistics` drawn
// by chance agrees with the model of each part.
void checkParts(const Context& context, const Model& whole, size_t statistics, Dice& dice);

// Likewise for the groups that those elements make as keys.
void checkGrouping(const Context& context, const Model& whole, Dice& dice);

}  // namespace unboxed::test
