#include "parts/groups/rows.h"

#include <cmath>
#include <limits>
#include <vector>

#include "parts/groups/ids.h"
#include "runtime/parallel.h"

namespace unboxed::parts {
namespace {

template <class Time>
size_t findFallBetween(const Time* times, size_t begin, size_t end) {
  if (begin == end) return end;
  // Runs that rise are skipped by a loop with no exit, which the compiler vectorises.
  constexpr size_t kRun = tuned(256, 4);
  for (; end - begin > kRun; begin += kRun) {
    unsigned rises = 0;
    for (size_t i = 0; i < kRun; i++) rises += times[begin + i + 1] >= times[begin + i];
    if (rises < kRun) break;
  }
  for (Time last = times[begin]; begin < end && times[begin] >= last; begin++) last = times[begin];
  return begin;
}

template <class Time>
size_t findFallInGroups(const Context& context, const Time* times, const Groups& groups) {
  using Limits = std::numeric_limits<Time>;
  std::vector<Time> latest(groups.count, Limits::has_infinity ? Time(-Limits::infinity()) : Limits::lowest());
  uint32_t ids[kBlock<int32_t>];
  for (size_t row = 0, count; row < groups.ids.size; row += count) {
    readIds(context, groups, row, count = std::min(kBlock<int32_t>, groups.ids.size - row), ids);
    for (size_t i = 0; i < count; i++) {
      if (!(times[row + i] >= latest[ids[i]])) return row + i;
      latest[ids[i]] = times[row + i];
    }
  }
  return groups.ids.size;
}

}  // namespace

size_t findFall(const Context& context, Span times, const std::optional<Slices>& within) {
  return withElementType(times.type, [&](auto zero) {
    const auto* const own = times.as<decltype(zero)>();
    // Times that never fall at all, as in most tables, need no slices.
    size_t fall = findFallBetween(own, 0, times.size);
    if (!within || fall == times.size) return fall;
    if (const Groups* groups = std::get_if<Groups>(&*within)) return findFallInGroups(context, own, *groups);
    fall = times.size;
    forEachSlice(*within, times.size, [&](size_t, size_t begin, size_t end) {
      const size_t found = findFallBetween(own, begin, end);
      if (found < end) fall = std::min(fall, found);
    });
    return fall;
  });
}

void broadcast(const Context& context, const Slices& slices, const double* results, size_t size,
               double* out) {
  if (const Groups* groups = std::get_if<Groups>(&slices)) {
    return forEachShare(threadsFor(context, size * sizeof *out), size, [&](size_t, size_t begin, size_t end) {
      uint32_t ids[kBlock<int32_t>];
      for (size_t row = begin, count; row < end; row += count) {
        readIds(context, *groups, row, count = std::min(kBlock<int32_t>, end - row), ids);
        for (size_t i = 0; i < count; i++) out[row + i] = results[ids[i]];
      }
    });
  }
  size_t filled = 0;
  forEachSlice(slices, size, [&](size_t index, size_t begin, size_t end) {
    std::fill(out + filled, out + begin, NAN);
    std::fill(out + begin, out + (filled = end), double{results[index]});
  });
  std::fill(out + filled, out + size, NAN);
}

}  // namespace unboxed::parts
