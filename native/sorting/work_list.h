// The ranges that the threads of a sort leave for whichever is free first. With equal shares, all would wait
// for the slowest core, and cores differ: some are built for economy, and some have other work.
#pragma once

#include <algorithm>
#include <mutex>
#include <optional>

#include "sorting/split.h"
#include "sorting/tuning.h"

namespace unboxed {

template <class K>
class WorkList {
 public:
  WorkList(size_t n, size_t threads)
      : piece_(threads == 1 ? n : std::max(n / (kPiecesPerThread * threads), kSortedKeysPerThread)) {}

  // Whether `range` is too long to leave to one thread.
  bool shouldSplit(const Unsorted<K>& range) const { return range.n > piece_; }

  // Returns false if the list is full.
  bool offer(const Unsorted<K>& range) {
    const std::lock_guard lock(mutex_);
    if (size_ == kCapacity) return false;
    ranges_[size_++] = range;
    return true;
  }

  // Takes the longest range, so that only short ones remain when a thread runs out of work.
  std::optional<Unsorted<K>> take() {
    const std::lock_guard lock(mutex_);
    if (size_ == 0) return {};
    std::iter_swap(std::max_element(ranges_, ranges_ + size_, [](auto& a, auto& b) { return a.n < b.n; }),
                   ranges_ + size_ - 1);
    return ranges_[--size_];
  }

 private:
  static constexpr size_t kCapacity = tuned(2 * kMostThreads, size_t{4});

  const size_t piece_;
  Mutex mutex_;
  Unsorted<K> ranges_[kCapacity];
  size_t size_ = 0;
};

}  // namespace unboxed
