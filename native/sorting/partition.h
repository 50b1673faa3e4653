// Partitioning, on several threads if there are enough keys.
#pragma once

#include <algorithm>

#include "runtime/parallel.h"

namespace unboxed {

// Stretches of an array, addressed as if they lay end to end.
template <class K>
class Stretches {
 public:
  void add(K* begin, K* end) {
    if (begin >= end) return;
    begins_[count_] = begin;
    ends_[count_++] = total_ += size_t(end - begin);
  }

  size_t total() const { return total_; }

  // The key at `offset`, which is less than the total, and how many are left in its stretch.
  std::pair<K*, size_t> at(size_t offset) const {
    const size_t i = size_t(std::upper_bound(ends_, ends_ + count_, offset) - ends_);
    return {begins_[i] + (offset - (i == 0 ? 0 : ends_[i - 1])), ends_[i] - offset};
  }

 private:
  K* begins_[kMostThreads];
  size_t ends_[kMostThreads];
  size_t count_ = 0, total_ = 0;
};

// Each thread partitions a part; then they swap the keys that lie on the wrong side of the common boundary.
template <class K>
size_t partitionInParts(const Context& context, size_t parts, K* data, size_t n, const Order<K>& order,
                        K pivot) {
  size_t lesser[kMostThreads];
  forEachShare(parts, n, [&](size_t part, size_t begin, size_t end) {
    lesser[part] = context.kernels<K>().partition(data + begin, end - begin, order, pivot);
  });

  K* boundary = data;
  for (size_t part = 0; part < parts; part++) boundary += lesser[part];
  Stretches<K> tooEarly, tooLate;
  for (size_t part = 0; part < parts; part++) {
    K* begin = data + shareBegin(n, parts, part);
    tooEarly.add(begin + lesser[part], std::min(data + shareBegin(n, parts, part + 1), boundary));
    tooLate.add(std::max(begin, boundary), begin + lesser[part]);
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
  const size_t parts = threadsFor(context, n * sizeof(K));
  if (parts > 1) return partitionInParts(context, parts, data, n, order, pivot);
  return context.kernels<K>().partition(data, n, order, pivot);
}

}  // namespace unboxed
