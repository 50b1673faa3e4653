// Numbers the distinct keys of a column in ascending order. All NaNs are one key, after the numbers; -0 is
// +0; and the absent elements are a last group.
#pragma once

#include <cstddef>
#include <cstdint>

#include "columns/column.h"
#include "parts/cuts/cut.h"
#include "runtime/context.h"

namespace unboxed::parts {

// Writes the id of each element's group, and returns the number of groups. Ids of 8 or 16 bits serve only
// integers of no wider a range; for other keys it returns 0.
size_t assignGroups(const Context& context, const Column& keys, Span ids);

// Likewise for the pairs of an outer and an inner id.
size_t refineGroups(const Context& context, const Groups& outer, const Groups& inner, uint32_t* out);

// Stores one element of each group in `out`, which is of their type. Returns whether it met an absent one.
bool findKeys(const Context& context, const Column& keys, Span ids, Span out);

}  // namespace unboxed::parts
