#include "parts/cuts/layout.h"

#include <algorithm>
#include <cfloat>

#include "parts/cuts/float_span.h"
#include "parts/cuts/tuning.h"

namespace unboxed::parts {
namespace {

// Returns the first number from `begin` that fails `test`, or else `end`. Unlike the standard library's
// binary search, this one may be given a test that contradicts itself.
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

// Does as `firstFailing`, for a number that is seldom far. It tests three at a time, since a branch on each
// would be mispredicted.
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

// Returns a multiple of `windowsAtOnce` near the usual size of a tile, or all that are `left` if they are
// fewer.
size_t windowsInTile(uint64_t windowsAtOnce, size_t left) {
  return size_t(std::min<uint64_t>(std::max<uint64_t>(kWindowTile / windowsAtOnce, 1) * windowsAtOnce, left));
}

// Each `tileAt` returns the tile that begins with part `first`, of a column of `n` elements.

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

// Returns the windows that one slice would have as a column of its own.
Rolling restricted(const Rolling& rolling, size_t, size_t) { return rolling; }
RollingBy restricted(RollingBy cut, size_t begin, size_t size) {
  cut.times = cut.times.slice(begin, size);
  return cut;
}

// The slices that some windows stay within.
struct Boundaries {
  const uint32_t *first, *last;

  explicit Boundaries(const Slices& slices)
      : first(std::get<Segments>(slices).offsets.as<uint32_t>()),
        last(first + std::get<Segments>(slices).offsets.size - 1) {}

  // Returns the offset that begins the slice which holds `position`.
  const uint32_t* around(size_t position) const { return std::upper_bound(first, last, position) - 1; }
};

// A long slice is tiled as a column of its own would be. Short slices share a tile, and are never split.
template <class Windows>
Tile tileWithin(const Windows& windows, size_t n, size_t first, WindowsAtOnce windowsAtOnce) {
  const Boundaries slices(*windows.within);
  if (first < *slices.first) return {first, *slices.first - first, first, first, 0, true};
  if (first >= *slices.last) return {first, n - first, first, first, 0, true};

  const auto isLong = [](const uint32_t* slice) { return slice[1] - slice[0] >= kLongSlice; };
  const uint32_t* slice = slices.around(first);
  if (isLong(slice)) {
    const size_t begin = slice[0], size = slice[1] - begin;
    const Tile own = tileAt(restricted(windows, begin, size), size, first - begin, windowsAtOnce);
    return {first, own.count, begin + own.begin, begin + own.end, own.evenSize};
  }
  while (slice < slices.last && !isLong(slice) && *slice - first < kWindowTile) slice++;
  return {first, *slice - first, first, *slice};
}

template <class Own>
Tile anyTileAt(const Own& cut, size_t n, size_t first, WindowsAtOnce windowsAtOnce) {
  if constexpr (std::is_same_v<Own, Rolling> || std::is_same_v<Own, RollingBy>) {
    if (cut.within) return tileWithin(cut, n, first, windowsAtOnce);
  }
  return tileAt(cut, n, first, windowsAtOnce);
}

// Calls `f(own)` with the piece of `tile` that lies in each slice, or with all of it if there are no slices.
template <class F>
void forEachPiece(const std::optional<Slices>& within, const Tile& tile, const F& f) {
  if (!within) return f(tile);
  const size_t last = tile.first + tile.count;
  const uint32_t* slice = Boundaries(*within).around(tile.first);
  for (size_t first = tile.first; first < last; first = *++slice) {
    const size_t begin = std::clamp<size_t>(slice[0], tile.begin, tile.end);
    f(Tile{first, std::min<size_t>(slice[1], last) - first, begin,
           std::clamp<size_t>(slice[1], begin, tile.end)});
  }
}

// Each `list` does the work of `listParts` for one kind of cut.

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
  const size_t before = rolling.before, after = rolling.after;
  forEachPiece(rolling.within, tile, [=](const Tile own) {
    for (size_t at = own.first; at < own.first + own.count; at++) {
      out[at - tile.first] = partOf(tile, at - tile.first, at - std::min(at - own.begin, before),
                                    at + 1 + std::min(own.end - at - 1, after));
    }
  });
}

void list(const RollingBy& cut, const Tile& tile, Part* out) {
  withTimeline(cut, [&cut, tile, out](const auto line) {
    forEachPiece(cut.within, tile, [=](const Tile own) {
      for (size_t at = own.first, begin = own.begin, end = begin; at < own.first + own.count; at++) {
        const auto now = line.times[at];
        end = advance(end, own.end, [&](size_t other) { return line.endsAfter(now, line.times[other]); });
        begin = advance(begin, end, [&](size_t other) { return line.beginsAfter(now, line.times[other]); });
        out[at - tile.first] = partOf(tile, at - tile.first, begin, end);
      }
    });
  });
}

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
    tiles.push_back(
        withCut(cut, [&](const auto& own) { return anyTileAt(own, size, first, windowsAtOnce); }));
  return tiles;
}

void listParts(const Cut& cut, const Tile& tile, Part* out) {
  if (!tile.isOutside) return withCut(cut, [&](const auto& own) { list(own, tile, out); });
  for (size_t i = 0; i < tile.count; i++) out[i] = partOf(tile, i, tile.begin, tile.begin);
}

}  // namespace unboxed::parts
