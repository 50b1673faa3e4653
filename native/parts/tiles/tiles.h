// Shares the tiles of one call among threads.
#pragma once

#include <algorithm>
#include <atomic>

#include "parts/cuts/layout.h"
#include "parts/groups/tuning.h"
#include "runtime/parallel.h"

namespace unboxed::parts {

// Each thread takes the next tile that is left, so a long part holds up little.
class Tiles {
 public:
  Tiles(const Cut& cut, size_t size, WindowsAtOnce windowsAtOnce)
      : size_(size), tiles_(tilesOf(cut, size, windowsAtOnce)) {}

  // Returns the next tile, or null if there are no more.
  const Tile* take() {
    const size_t i = next_.fetch_add(1, std::memory_order_relaxed);
    return i < tiles_.size() ? &tiles_[i] : nullptr;
  }

  // Calls `work(context)` on each thread. If the tiles are few, the threads left over go to those contexts.
  template <class Work>
  void share(const Context& context, const Work& work) {
    if (tiles_.empty()) return;
    const size_t threads = std::min(threadsFor(context, size_, kElementsPerThread), tiles_.size());
    allocatingInParallel(threads, [&](size_t) { work(context.withThreads(context.threads / threads)); });
  }

 private:
  const size_t size_;
  const std::vector<Tile> tiles_;
  std::atomic<size_t> next_{0};
};

}  // namespace unboxed::parts
