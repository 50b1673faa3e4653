// Finds one rank or quantile of an input that the cache holds. Planning a search would cost more than reading
// the input, so this takes a single narrow bracket, and selects in a copy if that misses.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/scratch.h"
#include "columns/source.h"
#include "columns/tuning.h"
#include "search/question.h"
#include "search/tuning.h"
#include "sorting/sampled_rank.h"
#include "sorting/select.h"
#include "sorting/tuning.h"

namespace unboxed {

template <class K>
class OneBracket {
 public:
  explicit OneBracket(const Source<K>& source) : source_(source) {
    if (source.size() > kBlock<K>) keys_ = scratch_.emplace(source.size() + kOutputSlack).data();
  }

  bool isWorthSampling() const { return source_.size() * sizeof(K) > kSortedToSelectBytes; }

  // Reads the source, and keeps the keys near the quantile at `fraction` of the keys up to `last`.
  Totals sieve(double fraction, K last) {
    if (isWorthSampling()) bracket_ = bracketAround(fraction, last);
    size_t present = 0, nans = 0;
    source_.forEachBlock(0, source_.size(), [&](const Block<K>& block) {
      // Copies of one key need only be counted.
      const Sieved sieved = source_.sieve(block, bracket_, isOneKey() ? keys_ : keys_ + kept_, kCached);
      below_ += sieved.below, kept_ += sieved.kept;
      present += block.count - block.absent, nans += sieved.nans;
    });
    return {Amount::ofKeys(present - nans), nans};
  }

  // Returns the keys of two ranks that are equal or adjacent, whether or not they were kept.
  Bounds<K> keysOf(size_t low, size_t high) {
    if (low < below_ || high >= below_ + kept_) {
      below_ = 0, kept_ = source_.copyKeys(keys_);
      // Keys go missing only if another thread is rewriting a mask.
      if (high >= kept_) return {};
    } else if (isOneKey()) {
      return bracket_;
    }
    const size_t ranks[] = {low - below_, high - below_};
    selectEach(source_.context, keys_, kept_, ranks, 1 + high - low);
    // The keys are out of order only if the call was cancelled.
    return {keys_[ranks[0]], std::max(keys_[ranks[0]], keys_[ranks[1]])};
  }

 private:
  const Source<K>& source_;
  BlockBuffer<K> room_;
  std::optional<Scratch<K>> scratch_;
  K* keys_ = room_;
  Bounds<K> bracket_;
  size_t below_ = 0, kept_ = 0;

  bool isOneKey() const { return bracket_.low == bracket_.high; }

  Bounds<K> bracketAround(double fraction, K last) {
    Random random(source_.size());
    size_t count = source_.sample(random, keys_, samplesToSelect(source_.size()));
    if (last < kGreatest<K>) count = partitionItems(source_.context, keys_, count, K(last + 1));
    if (count < 2) return {};
    const auto [low, high] = sampleRanksAround(count, fraction, kOneBracketSigmas);
    const size_t ends[] = {low, high};
    selectEach(source_.context, keys_, count, ends, ends[0] < ends[1] ? 2 : 1);
    return {ends[0] == 0 ? kLeast<K> : keys_[ends[0]], ends[1] == count - 1 ? kGreatest<K> : keys_[ends[1]]};
  }
};

inline bool suitsOneBracket(const Column& column) {
  return column.size() <= kOneBracketBytes / std::max<size_t>(widthOf(column.type()), 4);
}

// The source has no absent elements and suits one bracket, and `rank` is less than its size.
template <class K>
K keyOfRankInCache(const Source<K>& source, size_t rank) {
  if (source.size() <= std::min(sortedToSelect(source.kernels()), kBlock<K>)) {
    BlockRoom<K> elements;
    BlockBuffer<K> keys;
    source.kernels().encode(source.read(0, source.size(), elements).elements, source.size(), source.order,
                            keys);
    source.kernels().sortSmall(keys, source.size());
    return keys[rank];
  }
  OneBracket<K> bracket(source);
  if (bracket.isWorthSampling()) bracket.sieve(double(rank) / double(source.size()), kGreatest<K>);
  return bracket.keysOf(rank, rank).low;
}

// As `answerInMemory`, for a single quantile of a source that suits one bracket.
template <class K, class F>
Totals answerInCache(const Source<K>& source, const Quantiles& one, const F& f) {
  OneBracket<K> bracket(source);
  const Totals totals = bracket.sieve(one.ps[0], one.omitsNans ? source.order.numbers().high : kGreatest<K>);
  Question(one).forEachRankPair(totals, [&](size_t, const RankPair& ranks) {
    const Bounds<K> keys = bracket.keysOf(size_t(int64_t(ranks.low)), size_t(int64_t(ranks.high)));
    f(0, keys.low, keys.high, ranks.fraction);
  });
  return totals;
}

}  // namespace unboxed
