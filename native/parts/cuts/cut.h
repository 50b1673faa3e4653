// A cut says how a column divides into parts: groups, rows, segments or windows.
//
// The caller checks sizes. The offsets, ids and times of a cut may hold anything, and may be rewritten at any
// time: the results are then meaningless, but nothing outside the arguments is touched.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>

#include "base/span.h"

namespace unboxed::parts {

// Each part is `width` successive elements. The width divides the size of the column.
struct Rows {
  size_t width;
};

// Part i runs from offset i up to offset i + 1. There is at least one offset, of 32 bits.
struct Segments {
  Span offsets;
};

// Each element has the id of its group, which is unsigned, of up to 32 bits, and less than `count`.
struct Groups {
  Span ids;
  size_t count;
};

// The cuts whose parts do not overlap.
using Slices = std::variant<Rows, Segments, Groups>;

// Each element's window holds it, and some elements before and after it. A window with fewer than `minCount`
// values has no result.
struct Rolling {
  size_t before, after, minCount;
  // If this is set, a window holds only elements of the same slice, and an element in no slice has no result.
  std::optional<Slices> within = {};
};

// Each element's window holds the elements whose times lie a little before its own.
struct RollingBy {
  // Each element has a time, and the times never fall within a slice.
  Span times;
  // A time in the window lies less than `span` back, or with `closedLeft` as much. For whole times, that
  // comes to at most `reach` back.
  double span;
  uint64_t reach;
  bool closedLeft, closedRight;
  size_t minCount;
  std::optional<Slices> within = {};
};

using Cut = std::variant<Rows, Segments, Groups, Rolling, RollingBy>;

inline Cut cutOf(const Slices& slices) {
  return std::visit([](const auto& own) -> Cut { return own; }, slices);
}

size_t countParts(const Cut& cut, size_t size);

inline bool slides(const Cut& cut) {
  return std::holds_alternative<Rolling>(cut) || std::holds_alternative<RollingBy>(cut);
}

// Returns the slices that the windows of `cut` stay within, or null.
inline const Slices* slicesAround(const Cut& cut) {
  const Rolling* const rolling = std::get_if<Rolling>(&cut);
  const RollingBy* const rollingBy = std::get_if<RollingBy>(&cut);
  if (rolling != nullptr && rolling->within) return &*rolling->within;
  return rollingBy != nullptr && rollingBy->within ? &*rollingBy->within : nullptr;
}

// Calls `f(index, begin, end)` for each row or segment of a column of `size` elements. Whatever the offsets
// hold, each slice begins where the one before ends, and lies inside the column.
template <class F>
void forEachSlice(const Slices& rowsOrSegments, size_t size, const F& f) {
  if (const Rows* rows = std::get_if<Rows>(&rowsOrSegments)) {
    for (size_t i = 0, count = size / rows->width; i < count; i++)
      f(i, i * rows->width, (i + 1) * rows->width);
    return;
  }
  const Span offsets = std::get<Segments>(rowsOrSegments).offsets;
  const volatile uint32_t* const at = offsets.as<uint32_t>();
  for (size_t i = 0, begin = std::min(size_t{at[0]}, size), end; i + 1 < offsets.size; i++, begin = end)
    f(i, begin, end = std::clamp(size_t{at[i + 1]}, begin, size));
}

}  // namespace unboxed::parts
