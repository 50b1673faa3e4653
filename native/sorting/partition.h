// Partitioning, on several threads if there are enough keys.
#pragma once

#include <algorithm>

#include "runtime/parallel.h"

namespace unboxed {

// Several ranges of an array, which are addressed as if they lay end to end.
template <class K>
class Ranges {
 public:
  void add(K* begin, K* end) {
    if (begin >= end) return;
    begins_[count_] = begin;
    ends_[count_++] = total_ += size_t(end - begin);
  }

  size_t total() const { return total_; }

  // Returns the key at `offset`, which is less than the total, and the number left in its range.
  std::pair<K*, size_t> at(size_t offset) const {
    const size_t i = size_t(std::upper_bound(ends_, ends_ + count_, offset) - ends_);
    return {begins_[i] + (offset - (i == 0 ? 0 : ends_[i - 1])), ends_[i] - offset};
  }

 private:
  K* begins_[kMostThreads];
  size_t ends_[kMostThreads];
  size_t count_ = 0, total_ = 0;
};

// Each thread partitions its share. Then they swap the keys that lie on the wrong side of the common
// boundary.
template <class K>
size_t partitionInShares(const Context& context, size_t threads, K* data, size_t n, const Order<K>& order,
                         K pivot) {
  size_t lesser[kMostThreads];
  forEachShare(threads, n, [&](size_t thread, size_t begin, size_t end) {
    lesser[thread] = context.kernels<K>().partition(data + begin, end - begin, order, pivot);
  });

  K* boundary = data;
  for (size_t thread = 0; thread < threads; thread++) boundary += lesser[thread];
  Ranges<K> tooEarly, tooLate;
  for (size_t thread = 0; thread < threads; thread++) {
    K* begin = data + shareBegin(n, threads, thread);
    tooEarly.add(begin + lesser[thread], std::min(data + shareBegin(n, threads, thread + 1), boundary));
    tooLate.add(std::max(begin, boundary), begin + lesser[thread]);
  }

  const size_t swaps = tooEarly.total();
  forEachShare(threadsFor(context, 4 * swaps * sizeof(K)), swaps, [&](size_t, size_t done, size_t end) {
    while (done < end) {
      const auto [early, earlyCount] = tooEarly.at(done);
      const auto [late, lateCount] = tooLate.at(done);
      const size_t count = std::min({earlyCount, lateCount, end - done});
      std::swap_ranges(early, early + count, late);
      done += count;
    }
  });
  return size_t(boundary - data);
}

// Moves the elements whose keys are less than `pivot` to the front, and returns their number.
template <class K>
size_t partition(const Context& context, K* data, size_t n, const Order<K>& order, K pivot) {
  const size_t threads = threadsFor(context, n * sizeof(K));
  if (threads > 1) return partitionInShares(context, threads, data, n, order, pivot);
  return context.kernels<K>().partition(data, n, order, pivot);
}

}  // namespace unboxed
