// Counts and copies of the present elements of a column of any type.
#pragma once

#include "columns/column.h"
#include "runtime/context.h"

namespace unboxed {

size_t countPresent(const Context& context, const Column& column);

// Stores the present elements in `out`, as far as it has room. Returns how many it stored.
size_t copyPresent(const Context& context, const Column& column, Span out);

// Stores every element of a column of floats in `out`, which is as long, with NaN for each absent one.
void copyWithNans(const Context& context, const Column& column, Span out);

// Stores the element at each of the 32-bit `indices` in `out`, up to the first index that is out of range.
// Returns how many it stored.
size_t gather(Span values, Span indices, Span out);

}  // namespace unboxed
