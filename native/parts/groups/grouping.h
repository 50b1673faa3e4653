// Numbers the distinct group keys of a column in ascending order. All NaNs are one group, after the numbers;
// -0 equals +0; and the absent elements are a last group.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "columns/column.h"
#include "parts/cuts/cut.h"
#include "runtime/context.h"

namespace unboxed::parts {

// Returns the narrowest type that holds the ids of `count` groups. lib/parts/keys/grouping.ts has the same
// rule.
constexpr Type idTypeFor(size_t count) {
  return count <= 1 << 8 ? Type::kUint8 : count <= 1 << 16 ? Type::kUint16 : Type::kUint32;
}

struct FoundGroups {
  size_t count;
  // Whether the last group is that of the absent elements.
  bool hasAbsent;
};

// Returns a number of ids that is very likely enough for `assignGroups` to work with, judged by a sample.
size_t guessIdCount(const Context& context, const Column& keys);

// Writes the id of each element's group, as `idTypeFor` the number of groups, at the start of `idRoom`, which
// has an unsigned integer for each element. If `distinct` has room for them, it gets the groups' keys, as
// from `findKeys`. Returns nothing if those integers prove too narrow, which 32 bits never are.
std::optional<FoundGroups> assignGroups(const Context& context, const Column& keys, Span idRoom,
                                        Span distinct);

// Writes ids as `assignGroups` does, for the pairs of an outer and an inner id, and returns the number of
// groups. `idRoom` has 32 bits for each element. Each group's two ids go to `outerIds` and `innerIds`, which
// have room for `mostPairs`.
size_t refineGroups(const Context& context, const Groups& outer, const Groups& inner, void* idRoom,
                    uint32_t* outerIds, uint32_t* innerIds);

// Returns the greatest number of groups that `refineGroups` can find.
inline size_t mostPairs(const Groups& outer, const Groups& inner) {
  return size_t(std::min<uint64_t>(outer.ids.size, uint64_t{outer.count} * inner.count));
}

// Stores one element of each group in `out`, which is of their type and has a place for each group.
void findKeys(const Context& context, const Column& keys, Span ids, Span out);

}  // namespace unboxed::parts
