// Rounds each element of a column down to the start of its bin, which is what lib/ calls `bucket`.
#pragma once

#include <cstdint>
#include <optional>

#include "columns/column.h"
#include "runtime/context.h"

namespace unboxed {

// The functions below fill this column, and return its number of nulls. An element that is absent or NaN, or
// that lies in no bin, gives a null.
struct BinStarts {
  // Each start is the bits of a 64-bit integer or of a double.
  uint64_t* values;
  // This bitmap is laid out as `Chunk::validity` is, with no offset.
  uint8_t* validity;
};

// Each start is the double `origin + floor((x - origin) / width) * width`.
size_t roundDownDoubles(const Context& context, const Column& values, double origin, double width,
                        BinStarts out);

// Rounds integers with no error, to Uint64 if they are of that type and otherwise to Int64. The first bin
// starts `phase` above the least integer of the result's type, and `width` is positive. Returns nothing if an
// element lies below that bin.
std::optional<size_t> roundDownIntegers(const Context& context, const Column& values, uint64_t phase,
                                        uint64_t width, BinStarts out);

// An element from `edges[i]` up to the next edge gives `starts[i]`, and the last bin includes its end. There
// are at least two edges, of a 64-bit type, and they are compared with the elements exactly.
size_t roundDownToEdges(const Context& context, const Column& values, Span edges, const uint64_t* starts,
                        BinStarts out);

}  // namespace unboxed
