// Finds the rank of each value in a block. Equal values get different ranks.
//
// A sliding quantile seldom strays far from that of its whole block. So the values that a sample puts well
// below or above it need not be sorted: they take the ranks at either end in any order.
#pragma once

#include "base/scratch_buffer.h"
#include "parts/cuts/values.h"
#include "runtime/context.h"

namespace unboxed::parts {

// The keys of the `count` ranks from `first`, which are the ones that were sorted.
struct SortedKeys {
  const int64_t* keys;
  size_t first, count;

  bool has(size_t rank) const { return rank - first < count; }
  int64_t operator[](size_t rank) const { return keys[rank - first]; }
};

class Ranking {
 public:
  explicit Ranking(const Context& context) : context_(context) {}

  // Ranks `count` values from `begin`. Only those between the quantiles `low` and `high` of a sample are
  // sorted.
  void rank(const Values& values, size_t begin, size_t count, double low = 0, double high = 1);

  const uint32_t* ranks() const { return ranks_.data(); }
  SortedKeys sorted() const { return {sorted_.data(), below_, sortedCount_}; }

  // Returns the size of the sample that is drawn from a block.
  static size_t samplesOf(size_t count);

 private:
  const Context context_;
  ScratchBuffer<int64_t> keys_, sorted_;
  ScratchBuffer<uint32_t> ranks_, order_, places_;
  size_t below_ = 0, sortedCount_ = 0;
  // The number of blocks that will not be sorted by prefixes, because that has just failed.
  size_t prefixPause_ = 0;

  bool sortByPrefixes(size_t n);
  Bounds<int64_t> bracket(size_t count, double low, double high) const;
  void setAside(size_t count, Bounds<int64_t> bounds);
};

}  // namespace unboxed::parts
