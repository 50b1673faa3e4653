// A cut says how a column divides into parts: groups, rows, segments or windows.
//
// The caller checks sizes. The offsets, ids and times of a cut may hold anything, and may be rewritten at any
// time: the results are then meaningless, but nothing outside the arguments is touched.
#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>

#include "base/span.h"

namespace unboxed::parts {

// `width` divides the size of the column.
struct Rows {
  size_t width;
};

// At least one 32-bit offset.
struct Segments {
  Span offsets;
};

// An unsigned id of up to 32 bits for each element, less than `count`.
struct Groups {
  Span ids;
  size_t count;
};

// Each element, with some before it and some after.
struct Rolling {
  size_t before, after, minCount;
};

// Each element's window holds the elements whose times lie a little before its own.
struct RollingBy {
  // One for each element. They never fall.
  Span times;
  // Float times lie less than `span` back, or with `closedLeft` as much. Integers lie at most `reach` back.
  double span;
  uint64_t reach;
  bool closedLeft, closedRight;
  size_t minCount;
};

using Cut = std::variant<Rows, Segments, Groups, Rolling, RollingBy>;

size_t countParts(const Cut& cut, size_t size);

inline bool slides(const Cut& cut) {
  return std::holds_alternative<Rolling>(cut) || std::holds_alternative<RollingBy>(cut);
}

// The position of the first time that is NaN or less than the one before it, or else the number of times.
size_t findFall(Span times);

}  // namespace unboxed::parts
