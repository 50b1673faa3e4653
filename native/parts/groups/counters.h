// The first pass of a counting sort by group: a counter for each group in each thread's share of a column.
#pragma once

#include <utility>
#include <vector>

#include "base/scratch.h"
#include "columns/source.h"
#include "parts/groups/ids.h"
#include "parts/groups/tuning.h"

namespace unboxed::parts {

// Returns the type that a block's elements have, since it widens those of 8 and 16 bits.
constexpr Type widenedType(Type type) { return widthOf(type) < 4 ? Type::kInt32 : type; }

class Counters {
 public:
  const size_t threads;

  // Counts the present elements. The threads are so few that each has far fewer counters than elements.
  Counters(const Context& context, const Column& column, const Groups& groups)
      : threads(threadsFor(context, column.size(), std::max(kElementsPerThread, 4 * groups.count))),
        context_(context),
        groups_(groups),
        stride_(groups.count + kCacheLine),
        counters_(threads * stride_) {
    withSource(context, column, false, [&](const auto& source) {
      forEachShare(threads, column.size(), [&](size_t thread, size_t begin, size_t end) {
        std::fill_n(of(thread), groups.count, 0);
        source.forEachBlock(begin, end, [&](const auto& block) {
          forEachPresent(block, [counters = of(thread)](size_t, size_t id, bool isPresent) {
            counters[id] += isPresent;
          });
        });
      });
    });
  }

  uint32_t* of(size_t thread) const { return &counters_[thread * stride_]; }

  // Calls `f(i, id, isPresent)` for each element of `block`.
  template <class K, class F>
  void forEachPresent(const Block<K> block, const F f) const {
    uint32_t ids[kBlock<K>];
    readIds(context_, groups_, block.position, block.count, ids);
    if (block.present == nullptr) {
      for (size_t i = 0; i < block.count; i++) f(i, ids[i], true);
    } else {
      for (size_t i = 0; i < block.count; i++) f(i, ids[i], block.has(i));
    }
  }

  // Turns each count into a cursor: the place of the thread's next element of that group, once the groups lie
  // one after another. `offsets` gets the place where each group begins, and then the total.
  void toCursors(uint32_t* offsets) {
    ends_.resize(threads * groups_.count);
    uint32_t total = 0;
    for (size_t id = 0; id < groups_.count; id++) {
      offsets[id] = total;
      for (size_t thread = 0; thread < threads; thread++)
        ends_[thread * groups_.count + id] = total += std::exchange(of(thread)[id], total);
    }
    offsets[groups_.count] = total;
  }

  // Returns whether each cursor has passed just the elements that were counted for it. That fails only if
  // another thread has changed the ids or the mask in between.
  bool haveAllEnded() const {
    for (size_t thread = 0; thread < threads; thread++) {
      if (!std::equal(of(thread), of(thread) + groups_.count, ends_.data() + thread * groups_.count))
        return false;
    }
    return true;
  }

 private:
  const Context& context_;
  const Groups& groups_;
  const size_t stride_;
  const Scratch<uint32_t> counters_;
  std::vector<uint32_t> ends_;
};

}  // namespace unboxed::parts
