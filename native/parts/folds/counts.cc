// Counts the present elements of each part.

#include "parts/folds/folds.h"
#include "parts/groups/scatter.h"
#include "parts/tiles/batch.h"
#include "parts/tiles/tiles.h"
#include "parts/tiles/within.h"

namespace unboxed::parts {

void countEach(const Context& context, const Column& column, const Cut& cut, uint32_t* out) {
  if (const Groups* groups = std::get_if<Groups>(&cut)) return countGroups(context, column, *groups, out);
  const auto count = [&](const Column& elements, const uint32_t*, const Cut& tiled, uint32_t* counts) {
    Tiles tiles(tiled, elements.size(), windowsInBlock);
    tiles.share(context, [&](const Context& own) {
      Batch batch(own, elements, nullptr, Nans::kKept);
      while (const Tile* tile = tiles.take()) {
        batch.load(*tile);
        const Parts parts =
            batch.parts(tiled, 0, [&](const SkippedPart& skipped) { counts[skipped.index] = 0; });
        for (size_t i = 0; i < parts.count; i++) counts[parts[i].index] = uint32_t(parts[i].size());
      }
    });
  };
  if (slicesAround(cut) == nullptr) return count(column, nullptr, cut, out);
  computeWithinSlices(context, column, cut, 1, false, out, count);
}

}  // namespace unboxed::parts
