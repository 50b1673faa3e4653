#pragma once

#include "test/native/ordering/against_model.h"

namespace unboxed::test {

// Checks that chunks and shards of a column made from the model's elements give the quantiles of the whole,
// by key or not, and that a search survives messages that were tampered with.
void checkSharding(const Context& context, const Model& whole, const Choices& choices);

// Gives any bytes to both ends of both sorts of search, as they are and as the body of a message with a true
// envelope.
void checkParsers(const Context& context, const std::vector<uint8_t>& bytes);

}  // namespace unboxed::test
