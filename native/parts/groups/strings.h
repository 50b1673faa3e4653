// Dictionary-encodes strings that are stored as in Arrow, so that JavaScript decodes few of them to group
// them all.
#pragma once

#include <cstdint>
#include <optional>

#include "base/span.h"

namespace unboxed::parts {

struct Strings {
  Span bytes;
  // String i runs from `offsets[i]` up to `offsets[i + 1]`. There is at least one offset, of 32 or 64 bits.
  Span offsets;
  // This bitmap is laid out as in a `Chunk`. If it is null, no string is.
  const uint8_t* validity;
  size_t firstBit;
};

// Stores 0 in `codes` for each null, and a code from 1 for each string. `firstRows[code - 1]` gets the row in
// which that code first occurs. Different strings never share a code, and equal ones do unless the distinct
// strings are very many. Returns the number of codes, or nothing if a string lies outside the bytes.
std::optional<size_t> encodeStrings(const Strings& strings, uint32_t* codes, uint32_t* firstRows);

}  // namespace unboxed::parts
