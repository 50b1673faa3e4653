// All that the core does, for spans of any type. It knows nothing of Node-API.
//
// The caller checks ranks and sizes; no span has a null pointer. Any operation may throw std::bad_alloc, and
// has then lost no element.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "context.h"
#include "span.h"

namespace unboxed {

// In two's complement.
struct Int128 {
  uint64_t low, high;
};

// Spans of the same size as the keys, whose elements move with them.
using Carry = std::vector<Span>;

// Puts the element of `rank` in its place, with none later in the order before it and none earlier after it.
void selectRank(const Context& context, Span keys, size_t rank, const Carry& carry);

// Puts the first `count` elements of the order first, in order.
void sortPrefix(const Context& context, Span keys, size_t count, bool descending, const Carry& carry);

// Stores the element of each rank in `out`, which is as long as `ranks`. Returns the number of NaNs in
// `keys`.
size_t findRanks(const Context& context, Span keys, const std::vector<size_t>& ranks, Span out);

// Fills `out`, which is no longer than `keys`, with the start of the sorted keys.
void findFirstValues(const Context& context, Span keys, bool descending, Span out);

// Fills `out`, which is 32-bit and no longer than `keys`, with the start of the stable argsort.
void findFirstIndices(const Context& context, Span keys, bool descending, Span out);

// The position of the first least or greatest element, or of the first NaN. `keys` is not empty.
size_t findExtreme(const Context& context, Span keys, bool greatest);

Int128 sumOfIntegers(const Context& context, Span values);
double sumOfFloats(const Context& context, Span values);

// Stores the element at each of the 32-bit `indices` in `out`, up to the first index that is out of range.
// Returns how many it stored.
size_t gather(Span values, Span indices, Span out);

}  // namespace unboxed
