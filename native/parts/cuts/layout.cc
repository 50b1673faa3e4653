#include "parts/cuts/layout.h"

#include <algorithm>
#include <cfloat>

#include "parts/cuts/float_span.h"
#include "parts/cuts/tuning.h"

namespace unboxed::parts {
namespace {

// The first number from `begin` that fails `test`, or else `end`. Unlike the standard library's search, it
// may be given a test that contradicts itself.
template <class Test>
size_t firstFailing(size_t begin, size_t end, const Test& test) {
  while (begin < end) {
    const size_t middle = begin + (end - begin) / 2;
    if (test(middle)) {
      begin = middle + 1;
    } else {
      end = middle;
    }
  }
  return begin;
}

// Likewise, for one that is seldom far. Three are tested at a time, since a branch on each would be
// mispredicted.
template <class Test>
size_t advance(size_t begin, size_t end, const Test& test) {
  while (end - begin >= 3) {
    const size_t passed = size_t{test(begin)} + test(begin + 1) + test(begin + 2);
    begin += passed;
    if (passed < 3) return begin;
  }
  while (begin < end && test(begin)) begin++;
  return begin;
}

Part partOf(const Tile& tile, size_t i, size_t begin, size_t end) {
  return {uint32_t(begin - tile.begin), uint32_t(end - tile.begin), uint32_t(tile.first + i)};
}

// A whole number of grains, or what is left.
size_t windowsInTile(uint64_t windowsAtOnce, size_t left) {
  return size_t(std::min<uint64_t>(std::max<uint64_t>(kWindowTile / windowsAtOnce, 1) * windowsAtOnce, left));
}

// Each of these gives the tile that begins with part `first`, of a column of `n` elements.

Tile tileAt(const Rows& rows, size_t n, size_t first, WindowsAtOnce) {
  const size_t count = std::clamp<size_t>(kSliceTile / rows.width, 1, n / rows.width - first);
  return {first, count, first * rows.width, (first + count) * rows.width};
}

Tile tileAt(const Segments& segments, size_t n, size_t first, WindowsAtOnce) {
  const auto offset = [&](size_t i) {
    return std::min<size_t>(segments.offsets.as<volatile uint32_t>()[i], n);
  };
  const size_t begin = offset(first), most = std::min(kSliceTile, segments.offsets.size - 1 - first);
  const size_t count =
      firstFailing(1, most, [&](size_t i) { return offset(first + i + 1) - begin <= kSliceTile; });
  return {first, count, begin, std::max(begin, offset(first + count))};
}

// The windows that are cut short at either end have tiles of their own.
Tile tileAt(const Rolling& rolling, size_t n, size_t first, WindowsAtOnce windowsAtOnce) {
  const size_t before = std::min(rolling.before, n), after = std::min(rolling.after, n);
  const size_t begin = first - std::min(first, before);
  if (first < before) return {first, before, 0, before + std::min(after, n - before)};
  if (first >= n - after) return {first, n - first, begin, n};
  const size_t size = before + 1 + after, count = windowsInTile(windowsAtOnce(size), n - after - first);
  return {first, count, begin, first + count + after, size};
}

template <class Time>
struct Timeline {
  const RollingBy cut;
  const Time* times = cut.times.as<Time>();
  const FloatSpan floatSpan = {cut, std::is_same_v<Time, float> ? FLT_EPSILON : DBL_EPSILON};

  // Returns whether the window of `now` begins after `other`, which comes no later in the series.
  bool beginsAfter(Time now, Time other) const {
    if constexpr (std::is_integral_v<Time>) {
      return uint64_t(now) - uint64_t(other) > cut.reach;
    } else {
      return floatSpan.excludes(now, other);
    }
  }
  bool endsAfter(Time now, Time other) const { return cut.closedRight ? other <= now : other < now; }

  size_t beginOf(size_t i) const {
    return firstFailing(0, i, [&](size_t other) { return beginsAfter(times[i], times[other]); });
  }
  size_t endOf(size_t i) const {
    return firstFailing(0, cut.times.size, [&](size_t other) { return endsAfter(times[i], times[other]); });
  }
};

template <class F>
auto withTimeline(const RollingBy& cut, const F& f) {
  return withElementType(cut.times.type, [&](auto zero) { return f(Timeline<decltype(zero)>{cut}); });
}

// A run of equal times may be longer than a tile, so the first window is measured to its far end.
Tile tileAt(const RollingBy& cut, size_t n, size_t first, WindowsAtOnce windowsAtOnce) {
  return withTimeline(cut, [&](const auto& line) -> Tile {
    const size_t begin = line.beginOf(first), size = std::max(begin, line.endOf(first)) - begin;
    const size_t count = windowsInTile(windowsAtOnce(size), n - first);
    return {first, count, begin, std::max(begin, line.endOf(first + count - 1))};
  });
}

void list(const Rows& rows, const Tile& tile, Part* out) {
  for (size_t i = 0, begin = tile.begin; i < tile.count; i++, begin += rows.width)
    out[i] = partOf(tile, i, begin, begin + rows.width);
}

void list(const Segments& segments, const Tile& tile, Part* out) {
  const volatile uint32_t* ends = segments.offsets.as<uint32_t>() + tile.first + 1;
  for (size_t i = 0, begin = tile.begin, end; i < tile.count; i++, begin = end) {
    end = std::clamp<size_t>(ends[i], begin, tile.end);
    out[i] = partOf(tile, i, begin, end);
  }
}

void list(const Rolling& rolling, const Tile& tile, Part* out) {
  for (size_t i = 0, at = tile.first; i < tile.count; i++, at++) {
    out[i] = partOf(tile, i, at - std::min(at, rolling.before),
                    at + 1 + std::min(tile.end - at - 1, rolling.after));
  }
}

void list(const RollingBy& cut, const Tile& tile, Part* out) {
  withTimeline(cut, [tile, out](const auto line) {
    for (size_t i = 0, begin = tile.begin, end = begin; i < tile.count; i++) {
      const auto now = line.times[tile.first + i];
      end = advance(end, tile.end, [&](size_t at) { return line.endsAfter(now, line.times[at]); });
      begin = advance(begin, end, [&](size_t at) { return line.beginsAfter(now, line.times[at]); });
      out[i] = partOf(tile, i, begin, end);
    }
  });
}

// Groups have become segments by now.
template <class F>
auto withCut(const Cut& cut, const F& f) {
  if (const Rows* rows = std::get_if<Rows>(&cut)) return f(*rows);
  if (const Rolling* rolling = std::get_if<Rolling>(&cut)) return f(*rolling);
  if (const RollingBy* rollingBy = std::get_if<RollingBy>(&cut)) return f(*rollingBy);
  return f(std::get<Segments>(cut));
}

}  // namespace

size_t countParts(const Cut& cut, size_t size) {
  if (const Rows* rows = std::get_if<Rows>(&cut)) return size / rows->width;
  if (const Segments* segments = std::get_if<Segments>(&cut)) return segments->offsets.size - 1;
  if (const Groups* groups = std::get_if<Groups>(&cut)) return groups->count;
  return size;
}

size_t minCountOf(const Cut& cut) {
  if (const Rolling* rolling = std::get_if<Rolling>(&cut)) return rolling->minCount;
  if (const RollingBy* rollingBy = std::get_if<RollingBy>(&cut)) return rollingBy->minCount;
  return 0;
}

std::vector<Tile> tilesOf(const Cut& cut, size_t size, WindowsAtOnce windowsAtOnce) {
  std::vector<Tile> tiles;
  for (size_t first = 0, parts = countParts(cut, size); first < parts; first += tiles.back().count)
    tiles.push_back(withCut(cut, [&](const auto& own) { return tileAt(own, size, first, windowsAtOnce); }));
  return tiles;
}

void listParts(const Cut& cut, const Tile& tile, Part* out) {
  withCut(cut, [&](const auto& own) { list(own, tile, out); });
}

size_t findFall(Span times) {
  return withElementType(times.type, [&](auto zero) {
    const auto* at = times.as<decltype(zero)>();
    size_t i = 0;
    for (auto last = times.size > 0 ? at[0] : zero; i < times.size && at[i] >= last; i++) last = at[i];
    return i;
  });
}

}  // namespace unboxed::parts
