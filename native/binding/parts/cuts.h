// Reads the cut that every statistic of parts takes as its last arguments.
#pragma once

#include "binding/arguments.h"
#include "parts/cuts/cut.h"

namespace unboxed::parts {

// Takes a count. A count above `most` means the same as `most`.
size_t sizeUpTo(Arguments& in, size_t most);
// Returns `ids`, or throws unless they can be the group ids of `size` elements.
Span checkIds(Arguments& in, Span ids, size_t size);
// Takes the ids of `size` elements, and the number of groups.
Groups groupsOf(Arguments& in, size_t size);
// Takes the tag of some slices of `size` elements, and then what that kind of cut needs.
Slices readSlices(Arguments& in, size_t size);
// Takes the tag of a cut of `column`, and then what that kind of cut needs.
Cut readCut(Arguments& in, const Column& column);

// Takes an array for `series` results of each part, and then the cut.
template <class Result>
struct Target {
  Span out;
  Cut cut;

  Target(Arguments& in, const Column& column, size_t series = 1)
      : out(in.span(sizeof(Result) == 4 ? Type::kUint32 : Type::kFloat64)), cut(readCut(in, column)) {
    in.require(out.size == uint64_t{series} * countParts(cut, column.size()),
               "the array for the result has the wrong length");
  }

  Result* data() const { return out.as<Result>(); }
};

}  // namespace unboxed::parts
