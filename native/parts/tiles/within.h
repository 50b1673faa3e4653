// Prepares windows that stay within slices, so that the tiles need only know where each slice ends.
#pragma once

#include "parts/groups/arrangement.h"

namespace unboxed::parts {

// Calls `compute(column, origins, cut, out)` for the windows of `cut`, in a form that `tilesOf` takes. Groups
// are arranged first, and each of the `series` of results is then brought back to the order of the input.
// `origins` is null unless the elements have moved and `needsPositions` is set.
template <class Result, class Compute>
void computeWithinSlices(const Context& context, const Column& column, Cut cut, size_t series,
                         bool needsPositions, Result* out, const Compute& compute) {
  const size_t n = column.size();
  RollingBy* const byTime = std::get_if<RollingBy>(&cut);
  Slices& slices = *(byTime != nullptr ? byTime->within : std::get<Rolling>(cut).within);

  if (!std::holds_alternative<Groups>(slices)) {
    // No other thread can change this copy of the offsets.
    std::vector<uint32_t> offsets = {0};
    forEachSlice(slices, n, [&](size_t, size_t begin, size_t end) {
      offsets.back() = uint32_t(begin);
      offsets.push_back(uint32_t(end));
    });
    slices = Segments{{Type::kUint32, offsets.data(), offsets.size()}};
    return compute(column, nullptr, cut, out);
  }

  Arrangement arrangement(context, std::get<Groups>(slices));
  slices = arrangement.segments();
  if (byTime != nullptr) byTime->times = arrangement.arrange(byTime->times).span();
  const Scratch<Result> results(series * n);
  // The output is free until the results are restored to it.
  void* const room = sizeof(Result) == 8 && series > 0 ? out : nullptr;
  compute(arrangement.arrange(column, room), needsPositions ? arrangement.findOrigins() : nullptr, cut,
          results.data());
  for (size_t i = 0; i < series; i++) arrangement.restore(results.data() + i * n, out + i * n);
}

}  // namespace unboxed::parts
