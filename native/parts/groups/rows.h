// Two passes over the rows of some slices, in the order of the input.
#pragma once

#include "parts/cuts/cut.h"
#include "runtime/context.h"

namespace unboxed::parts {

// Returns the position of the first time that is NaN or less than the one before it, or else the number of
// times. With slices, a time is compared with the one before it in its slice, and one in no slice is not
// read.
size_t findFall(const Context& context, Span times, const std::optional<Slices>& within);

// Gives each of `size` rows the result of its slice, or NaN if it lies in none.
void broadcast(const Context& context, const Slices& slices, const double* results, size_t size, double* out);

}  // namespace unboxed::parts
