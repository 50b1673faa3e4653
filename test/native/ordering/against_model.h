#pragma once

#include "runtime/context.h"
#include "test/native/support/fence.h"

namespace unboxed::test {

// The arguments of the operations. Ranks and counts are reduced to fit the input.
struct Choices {
  size_t rank, count;
  std::vector<size_t> ranks;
  bool descending;
  Guard guard;
};

// Runs every operation on the model's elements, and aborts unless all agree with it.
void checkAgainstModel(const Context& context, const Model& model, const Choices& choices);

}  // namespace unboxed::test
