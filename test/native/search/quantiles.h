#pragma once

#include "test/native/ordering/against_model.h"

namespace unboxed::test {

// Checks quantiles, with and without weights, and `mad`, of a column made from the model's elements.
void checkQuantiles(const Context& context, const Model& whole, const Choices& choices);

// Some probabilities: the ends, the middle, ratios of small numbers, and any others.
std::vector<double> anyProbabilities(const Choices& choices, size_t n);

inline bool isSame(double a, double b) { return bitsOf(a) == bitsOf(b) || (std::isnan(a) && std::isnan(b)); }

}  // namespace unboxed::test
