// The two ways to count elements in bins. Each has `counters()` for a thread, which `count` adds elements to,
// and which `finish` turns into a count for each bin.
#pragma once

#include <optional>
#include <vector>

#include "columns/source.h"
#include "columns/tuning.h"
#include "statistics/thresholds.h"
#include "statistics/tuning.h"

namespace unboxed {

// The grid that has exactly these edges, if there is one and no rounding can mislead it.
inline std::optional<Grid> gridOf(Type type, const double* edges, size_t bins) {
  const double low = edges[0], high = edges[bins];
  const bool roundsElements = widthOf(type) == 8 && !isFloat(type) && std::max(-low, high) >= 0x1p53;
  if (roundsElements || !std::isnormal(high - low)) return std::nullopt;
  const Grid grid = {low, high, (high - low) / double(bins), double(bins) / (high - low),
                     lowBits(size_t(bitLength(bins + 1)))};
  for (size_t i = 0; i <= bins; i++) {
    const bool isNear = std::abs(placeOf(grid, edges[i]) - double(i)) < 0.25;
    if (!isNear || (i < bins && edgeOf(grid, double(i)) != edges[i])) return std::nullopt;
  }
  return grid;
}

// Counts by the number of edges passed.
template <class K>
class EqualBins {
 public:
  EqualBins(const Source<K>& source, const Grid& grid)
      : source_(source), grid_(grid), stride_(grid.mask < kMostInterleavedBins ? size_t(grid.mask) + 1 : 0) {}

  size_t counters() const { return (kWays - 1) * stride_ + size_t(grid_.mask) + 1; }

  void count(size_t begin, size_t end, uint32_t* counters) const {
    const InstructionSet& simd = *source_.context.simd;
    source_.forEachBlock(begin, end, [&](const Block<K>& block) {
      const size_t n = block.count;
      double room[kBlock<K>];
      int64_t passed[kBlock<K>];
      simd.countEdgesPassed(source_.doubles(block, room), n, grid_, passed);
      if (block.present != nullptr) simd.kernels64.fillAbsent(passed, n, block.present, 0, passed);
      add(passed, n, counters, stride_);
    });
  }

  void finish(uint32_t* counters, size_t bins, uint32_t* counts) const {
    for (size_t i = size_t(grid_.mask) + 1; i < this->counters(); i++)
      counters[i & grid_.mask] += counters[i];
    counters[bins] += counters[bins + 1];
    std::copy_n(counters + 1, bins, counts);
  }

 private:
  // A run of equal elements would wait on one counter, so neighbours use different tables, if those are
  // small.
  static constexpr size_t kWays = 4;

  const Source<K>& source_;
  const Grid grid_;
  const size_t stride_;

  static void add(const int64_t* passed, size_t n, uint32_t* counters, size_t stride) {
    size_t i = 0;
    for (; i + kWays <= n; i += kWays) {
      for (size_t way = 0; way < kWays; way++) (counters + way * stride)[passed[i + way]]++;
    }
    for (; i < n; i++) counters[passed[i]]++;
  }
};

// Any edges, as keys.
template <class K>
class ListedBins {
 public:
  template <class Number>
  ListedBins(const Source<K>& source, Number, const double* edges, size_t bins) : source_(source) {
    const auto below = [&](size_t edge) {
      return lastKeyBelow<Number>(source.order, edges[edge], edge == bins);
    };
    // A bin that ends below every key holds none.
    while (skipped_ < bins && !below(skipped_ + 1)) skipped_++;
    for (size_t bin = skipped_; bin < bins; bin++) lasts_.push_back(*below(bin + 1));
    const std::optional<K> outside = below(skipped_);
    if (lasts_.empty() || (outside && *outside >= lasts_.back())) {
      lasts_.clear();
    } else {
      bounds_ = {outside ? K(*outside + 1) : kLeast<K>, lasts_.back()};
    }
  }

  size_t counters() const { return lasts_.size(); }

  void count(size_t begin, size_t end, uint32_t* counters) const {
    if (lasts_.empty()) return;
    const bool areFew = lasts_.size() <= kMostComparedEdges<K>;
    source_.forEachBlock(begin, end, [&](const Block<K>& block) {
      BlockBuffer<K> keys;
      const size_t n = source_.sieve(block, bounds_, keys, kStreaming).kept;
      areFew ? countByComparing(keys, n, counters) : countBySearching(keys, n, counters);
    });
  }

  void finish(const uint32_t* counters, size_t bins, uint32_t* counts) const {
    std::fill_n(counts, bins, 0);
    std::copy_n(counters, lasts_.size(), counts + skipped_);
  }

 private:
  const Source<K>& source_;
  size_t skipped_ = 0;
  // The greatest key of each bin that was not skipped, and the keys of them all.
  std::vector<K> lasts_;
  Bounds<K> bounds_;

  void countByComparing(const K* keys, size_t n, uint32_t* counts) const {
    for (size_t bin = 0, rest = n; rest > 0 && bin < lasts_.size(); bin++) {
      const size_t later = source_.kernels().countAbove(keys, n, lasts_[bin]);
      counts[bin] += uint32_t(rest - later);
      rest = later;
    }
  }

  // A key lies past each bin but the last whose greatest key is less.
  void countBySearching(const K* keys, size_t n, uint32_t* counts) const {
    uint32_t passed[kBlock<K>];
    const auto isPast = [keys, lasts = lasts_.data()](size_t i, size_t bin) { return keys[i] > lasts[bin]; };
    countPassed(n, lasts_.size() - 1, isPast, passed);
    for (size_t i = 0; i < n; i++) counts[passed[i]]++;
  }
};

}  // namespace unboxed
