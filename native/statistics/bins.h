// A histogram is counted by `EqualBins` or by `ListedBins`, which share an interface. Each thread gets an
// array of `counters()` zeros, `count` adds a range of elements to it, and `finish` turns it into a count for
// each bin.
#pragma once

#include <optional>
#include <vector>

#include "columns/source.h"
#include "columns/tuning.h"
#include "statistics/thresholds.h"
#include "statistics/tuning.h"

namespace unboxed {

// Returns the grid that has exactly these edges, unless they are uneven or rounding could put an element of
// `type` in the wrong bin.
inline std::optional<Grid> gridOf(Type type, const double* edges, size_t bins) {
  const double low = edges[0], high = edges[bins];
  const bool roundsElements = widthOf(type) == 8 && !isFloat(type) && std::max(-low, high) >= 0x1p53;
  if (roundsElements || !std::isnormal(high - low)) return std::nullopt;
  const Grid grid = {low,
                     high,
                     (high - low) / double(bins),
                     double(bins) / (high - low),
                     lowBits(size_t(bitLength(bins + 1))),
                     type == Type::kFloat32};
  const auto computedEdge = grid.hasFloat32Edges ? edgeAt<true> : edgeAt<false>;
  for (size_t i = 0; i <= bins; i++) {
    const bool isNear = std::abs(fractionalIndexOf(grid, edges[i]) - double(i)) < 0.25;
    if (!isNear || (i < bins && computedEdge(grid, double(i)) != edges[i])) return std::nullopt;
  }
  return grid;
}

// Counts elements in the bins of a grid. Counter i holds the elements that are at or above exactly i edges,
// so counter 0 collects those that are absent or outside.
template <class K>
class EqualBins {
 public:
  EqualBins(const Source<K>& source, const Grid& grid)
      : source_(source),
        grid_(grid),
        stride_(grid.indexMask < kMostInterleavedBins ? size_t(grid.indexMask) + 1 : 0) {}

  size_t counters() const { return (kTables - 1) * stride_ + size_t(grid_.indexMask) + 1; }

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
    for (size_t i = size_t(grid_.indexMask) + 1; i < this->counters(); i++)
      counters[i & grid_.indexMask] += counters[i];
    // The last bin includes the elements that equal the last edge.
    counters[bins] += counters[bins + 1];
    std::copy_n(counters + 1, bins, counts);
  }

 private:
  // In a run of equal elements, each increment would wait for the one before. Neighbouring elements therefore
  // use separate tables of counters, `stride_` apart. Large tables would crowd the cache, so their stride is
  // 0.
  static constexpr size_t kTables = 4;

  const Source<K>& source_;
  const Grid grid_;
  const size_t stride_;

  static void add(const int64_t* passed, size_t n, uint32_t* counters, size_t stride) {
    size_t i = 0;
    for (; i + kTables <= n; i += kTables) {
      for (size_t table = 0; table < kTables; table++) (counters + table * stride)[passed[i + table]]++;
    }
    for (; i < n; i++) counters[passed[i]]++;
  }
};

// Counts elements between any edges. The edges are first turned into keys, so that only integers are
// compared.
template <class K>
class ListedBins {
 public:
  template <class Number>
  ListedBins(const Source<K>& source, Number, const double* edges, size_t bins) : source_(source) {
    const auto below = [&](size_t edge) {
      return lastKeyBelow<Number>(source.order, edges[edge], edge == bins);
    };
    // Leading bins that end below the least possible element are empty, and have no key to end at.
    while (skippedBins_ < bins && !below(skippedBins_ + 1)) skippedBins_++;
    for (size_t bin = skippedBins_; bin < bins; bin++) lastKeys_.push_back(*below(bin + 1));
    const std::optional<K> outside = below(skippedBins_);
    if (lastKeys_.empty() || (outside && *outside >= lastKeys_.back())) {
      lastKeys_.clear();
    } else {
      bounds_ = {outside ? K(*outside + 1) : kLeast<K>, lastKeys_.back()};
    }
  }

  size_t counters() const { return lastKeys_.size(); }

  void count(size_t begin, size_t end, uint32_t* counters) const {
    if (lastKeys_.empty()) return;
    const bool areFew = lastKeys_.size() <= kMostComparedEdges<K>;
    source_.forEachBlock(begin, end, [&](const Block<K>& block) {
      BlockBuffer<K> keys;
      const size_t n = source_.sieve(block, bounds_, keys, kStreaming).kept;
      areFew ? countByComparing(keys, n, counters) : countBySearching(keys, n, counters);
    });
  }

  void finish(const uint32_t* counters, size_t bins, uint32_t* counts) const {
    std::fill_n(counts, bins, 0);
    std::copy_n(counters, lastKeys_.size(), counts + skippedBins_);
  }

 private:
  const Source<K>& source_;
  size_t skippedBins_ = 0;
  // This is the greatest key of each bin that was not skipped.
  std::vector<K> lastKeys_;
  // This range holds every key that lies in some bin.
  Bounds<K> bounds_;

  void countByComparing(const K* keys, size_t n, uint32_t* counts) const {
    for (size_t bin = 0, rest = n; rest > 0 && bin < lastKeys_.size(); bin++) {
      const size_t later = source_.kernels().countAbove(keys, n, lastKeys_[bin]);
      counts[bin] += uint32_t(rest - later);
      rest = later;
    }
  }

  // The index of a key's bin is the number of bins that end below that key.
  void countBySearching(const K* keys, size_t n, uint32_t* counts) const {
    uint32_t passed[kBlock<K>];
    const auto isPast = [keys, lastKeys = lastKeys_.data()](size_t i, size_t bin) {
      return keys[i] > lastKeys[bin];
    };
    partitionPoints(n, lastKeys_.size() - 1, isPast, passed);
    for (size_t i = 0; i < n; i++) counts[passed[i]]++;
  }
};

}  // namespace unboxed
