// Slides windows over ranks, after Suomela (2014): sort a block of values once, and each step costs O(1).
//
// A block is a few windows long. The window is a set of the ranks in it, which each value joins and leaves
// once, so the sort's n log w bounds the whole.
#pragma once

#include <algorithm>

#include "parts/cuts/tuning.h"
#include "parts/quantiles/rank_set.h"
#include "parts/quantiles/ranking.h"
#include "parts/quantiles/tuning.h"

namespace unboxed::parts {

// The windows from `first` up to `last`, and the `size` values from `begin` that they cover.
struct WindowBlock {
  size_t first, last;
  size_t begin, size;
};

// Returns the block that begins with window `first`.
template <class Windows>
WindowBlock blockAt(const Windows& windows, size_t first) {
  const size_t begin = windows[first].begin, all = windows[windows.count - 1].end - begin;
  const uint64_t most =
      std::max<uint64_t>(kLeastRanked, uint64_t{kWindowsPerBlock + 1} * windows[first].size());
  // A short remainder is not worth a block of its own.
  if (all <= most + most / 4) return {first, windows.count, begin, all};
  size_t low = first, high = windows.count;
  while (high - low > 1) {
    const size_t middle = low + (high - low) / 2;
    (windows[middle].end - begin <= most ? low : high) = middle;
  }
  return {first, high, begin, windows[low].end - begin};
}

// The set of the ranks in one window, with the cursors that selections start from.
template <size_t kCursors>
class RankWindow {
 public:
  RankWindow(size_t limit, ScratchBuffer<char>& room) : set_(limit, room) {}

  UNBOXED_INLINE void insert(size_t rank) {
    set_.insert(rank);
    for (RankSet::Cursor& cursor : cursors_) cursor.noteInserted(rank);
  }
  UNBOXED_INLINE void erase(size_t rank) {
    set_.erase(rank);
    for (RankSet::Cursor& cursor : cursors_) cursor.noteErased(rank);
  }

  // Returns the rank that has `k` others below it.
  UNBOXED_INLINE size_t find(size_t k, size_t cursor = 0) { return set_.find(cursors_[cursor], k); }

  // Given the `rank` that `find` has just returned for `k`, returns that for `k + step`, where `step` is 0
  // or 1.
  UNBOXED_INLINE size_t findNext(size_t rank, size_t k, size_t step, size_t cursor = 0) const {
    const uint64_t members = set_.bitsFrom(rank) - step;
    return members != 0 ? rank + UNBOXED_LOWEST_BIT(members) : set_.peek(cursors_[cursor], k + 1);
  }

  const RankSet& set() const { return set_; }

 private:
  RankSet set_;
  RankSet::Cursor cursors_[kCursors];
};

// Calls `visit(window, held)` for each window of `block`, after inserting the ranks that have joined into
// `held`, which starts empty, and erasing those that have left. Returns false as soon as `visit` does.
template <class Held, class Windows, class Visit>
bool slide(const Windows windows, const WindowBlock block, const uint32_t* ranks, Held held,
           const Visit visit) {
  const uint32_t *joining = ranks, *leaving = ranks;
  if constexpr (std::is_same_v<Windows, EvenWindows>) {
    while (joining < ranks + windows.size - 1) held.insert(*joining++);
    for (size_t i = block.first; i < block.last; i++) {
      held.insert(*joining++);
      if (!visit(windows[i], held)) return false;
      held.erase(*leaving++);
    }
  } else {
    for (size_t i = block.first; i < block.last; i++) {
      const Part window = windows[i];
      while (joining < ranks + (window.end - block.begin)) held.insert(*joining++);
      while (leaving < ranks + (window.begin - block.begin)) held.erase(*leaving++);
      if (!visit(window, held)) return false;
    }
  }
  return true;
}

}  // namespace unboxed::parts
