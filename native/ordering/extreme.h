// Finds the least element of a column.
#pragma once

#include <algorithm>
#include <utility>

#include "columns/source.h"
#include "columns/tuning.h"

namespace unboxed {

// The position of the first of the least keys, or the size if none is present.
template <class K>
size_t leastPosition(const Source<K>& source) {
  // Each thread's least key, and where the first block that holds it begins. A thread that saw no key loses
  // every tie.
  std::pair<K, size_t> best[kMostThreads];
  const size_t threads = source.threads();
  forEachShare(threads, source.size(), [&](size_t thread, size_t begin, size_t end) {
    std::pair<K, size_t> own = {kGreatest<K>, source.size()};
    source.forEachBlock(begin, end, [&](const Block<K>& block) {
      if (!block.isEmpty())
        own = std::min(own, {source.order.tiesOf(source.least(block)).low, block.position});
    });
    best[thread] = own;
  });

  const std::pair<K, size_t> winner = *std::min_element(best, best + threads);
  size_t result = winner.second;
  source.forEachBlock(result, std::min(source.size() - result, kBlock<K>) + result,
                      [&](const Block<K>& block) {
                        BlockBuffer<K> offsets;
                        const Bounds<K> ties = source.order.tiesOf(winner.first);
                        if (source.locate(block, ties, offsets, kCached).kept > 0)
                          result += size_t(offsets[0]);
                      });
  return result;
}

}  // namespace unboxed
