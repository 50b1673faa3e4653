// Selection, sorting and what rests on them, for elements of any type. The core knows nothing of Node-API.
//
// The caller checks ranks and sizes; no span has a null pointer. Any operation may throw std::bad_alloc, and
// has then lost no element.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/span.h"
#include "columns/column.h"
#include "runtime/context.h"

namespace unboxed {

// Spans of the same size as the keys, whose elements move with them.
using Carry = std::vector<Span>;

// Puts the element of `rank` in its place, with none later in the order before it and none earlier after it.
void selectRank(const Context& context, Span keys, size_t rank, bool descending, const Carry& carry);

// Puts the first `count` elements of the order first, in order.
void sortPrefix(const Context& context, Span keys, size_t count, bool descending, const Carry& carry);

// Stores the start of the sorted keys in `out`, which is no longer than `keys`. Returns how many it stored,
// which is fewer only if no more are present.
size_t findFirstValues(const Context& context, const Column& keys, bool descending, Span out);

// As `findFirstValues`, but stores the start of the stable argsort. `out` is 32-bit.
size_t findFirstIndices(const Context& context, const Column& keys, bool descending, Span out);

// The position of the first least or greatest element, or of the first NaN; or the size, if none is present.
size_t findExtreme(const Context& context, const Column& keys, bool greatest);

}  // namespace unboxed
