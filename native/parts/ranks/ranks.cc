#include "parts/ranks/ranks.h"

#include <cmath>

#include "parts/groups/arrangement.h"
#include "parts/ranks/window_ranks.h"
#include "parts/tiles/tiles.h"

namespace unboxed::parts {
namespace {

void ranksInSlices(const Context& context, const Column& column, const Cut& rowsOrSegments,
                   const RankRules& rules, double* out) {
  Tiles tiles(rowsOrSegments, column.size(), windowsInBlock);
  tiles.share(context, [&](const Context& own) {
    std::vector<Part> slices;
    while (const Tile* tile = tiles.take()) {
      slices.resize(tile->count);
      listParts(rowsOrSegments, *tile, slices.data());
      for (const Part slice : slices) {
        const size_t begin = tile->begin + slice.begin;
        rankElements(own, column.slice(begin, slice.size()), rules, out + begin);
      }
    }
  });
}

}  // namespace

void ranksOfEach(const Context& context, const Column& column, const Cut& cut, const RankRules& rules,
                 double* out) {
  if (slides(cut)) return ranksInWindows(context, column, cut, rules, out);
  if (const Groups* groups = std::get_if<Groups>(&cut)) {
    Arrangement arrangement(context, *groups);
    const Scratch<double> ranks(column.size());
    ranksInSlices(context, arrangement.arrange(column, out), arrangement.segments(), rules, ranks.data());
    return arrangement.restore(ranks.data(), out);
  }
  if (std::holds_alternative<Segments>(cut)) std::fill_n(out, column.size(), NAN);
  ranksInSlices(context, column, cut, rules, out);
}

}  // namespace unboxed::parts
