// The number of present elements in each part.

#include "parts/folds/folds.h"
#include "parts/groups/scatter.h"
#include "parts/tiles/batch.h"
#include "parts/tiles/tiles.h"

namespace unboxed::parts {

void countEach(const Context& context, const Column& column, const Cut& cut, uint32_t* out) {
  if (const Groups* groups = std::get_if<Groups>(&cut)) return countGroups(context, column, *groups, out);
  Tiles tiles(cut, column.size(), windowsInBlock);
  tiles.share(context, [&](const Context& own) {
    Batch batch(own, column, nullptr, Nans::kKept);
    while (const Tile* tile = tiles.take()) {
      batch.load(*tile);
      const Parts parts = batch.parts(cut, 0, [&](const SkippedPart& skipped) { out[skipped.index] = 0; });
      for (size_t i = 0; i < parts.count; i++) out[parts[i].index] = uint32_t(parts[i].size());
    }
  });
}

}  // namespace unboxed::parts
