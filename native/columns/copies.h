// Counts and copies the present elements of a column of any type.
#pragma once

#include "columns/column.h"
#include "runtime/context.h"

namespace unboxed {

size_t countPresent(const Context& context, const Column& column);

// Stores as many of the present elements as fit in `out`, and returns how many that is.
size_t copyPresent(const Context& context, const Column& column, Span out);

// Copies a column of floats to `out`, which has the same length, with NaN for each absent element.
void copyWithNans(const Context& context, const Column& column, Span out);

// Stores the element at each of the 32-bit `indices` in `out`, up to the first index that is out of range.
// Returns how many it stored.
size_t gather(Span values, Span indices, Span out);

}  // namespace unboxed
