// Step 3 of the search: reads some of the data, a block at a time, and does what the plan says.
#pragma once

#include <algorithm>
#include <vector>

#include "columns/source.h"
#include "columns/tuning.h"
#include "search/findings.h"
#include "search/tuning.h"
#include "sorting/indexed_loop.h"

namespace unboxed {

// A block in which an element is present just if its weight is above 0.
template <class K>
struct WeightedBlock : Block<K> {
  const double* weights;
  WeightSum totalWeight;
};

// Each thread has its own scanner. The plan has at least one bracket.
template <class Item>
class Scanner {
 public:
  using K = KeyOfItem<Item>;

  // `findings` outlives this. No block will be longer than `longestBlock`. Only the constructor allocates.
  Scanner(const Context& context, Findings<Item>& findings, size_t longestBlock = kBlock<K>)
      : context_(context),
        findings_(findings),
        plan_(findings.plan),
        tallies_(plan_.size()),
        buffers_(itemsFor(plan_) + longestBlock - kBlock<K>),
        pending_(&buffers_[2 * bufferSize(plan_)]) {
    for (size_t i = 0; i < plan_.size(); i++) {
      if (i == 0 || !plan_[i].joinsPrevious) ranges_.push_back({i, i}), bounds_.push_back(plan_[i].bounds);
      ranges_.back().last = i, bounds_.back().high = plan_[i].bounds.high;
    }
  }

  // A scanner has two buffers in which to tell brackets apart, and one for what the sieve keeps.
  static size_t itemsFor(const Plan<K>& plan) { return 3 * bufferSize(plan); }

  void read(const Source<K>& source, const Block<K>& block) {
    Sieved sieved = {};
    if (ranges_.size() > 1 && block.count % kSieveManyStep == 0) {
      size_t below[kMostRanges];
      sieved = source.sieveMany(block, bounds_.data(), bounds_.size(), below, pending_ + pendingCount_);
      for (size_t i = 0; i < ranges_.size(); i++) ranges_[i].below += Amount::ofKeys(below[i]);
      addPending(sieved.kept);
    } else {
      for (size_t i = 0; i < ranges_.size(); i++) {
        sieved = source.sieve(block, bounds_[i], pending_ + pendingCount_, kStreaming);
        ranges_[i].below += Amount::ofKeys(sieved.below);
        addPending(sieved.kept);
      }
    }
    totals_ += {Amount::ofKeys(block.count - block.absent - sieved.nans), sieved.nans};
  }

  void read(const Source<K>& source, const WeightedBlock<K>& block) {
    const auto weightThrough = [&](K last) -> WeightSum {
      return source.kernels().weigh(block.elements, block.weights, block.count, source.order, last);
    };
    Sieved sieved = {};
    for (size_t i = 0; i < ranges_.size(); i++) {
      BlockBuffer<K> places;
      sieved = source.locate(block, bounds_[i], places, kCached);
      if (sieved.below > 0) ranges_[i].below += {sieved.below, weightThrough(K(bounds_[i].low - 1))};
      forEachIndex(places, sieved.kept,
                   [block, order = source.order, out = pending_ + pendingCount_](size_t j, size_t place) {
                     out[j] = {order.key(block.elements[place]), block.weights[place]};
                   });
      addPending(sieved.kept);
    }
    const WeightSum weight = sieved.nans > 0 ? weightThrough(source.order.numbers().high) : block.totalWeight;
    totals_ += {{block.count - block.absent - sieved.nans, weight}, sieved.nans};
  }

  // Adds all that was read to the findings. Call it once.
  void finish() {
    handOverPending();
    findings_.add(totals_, tallies_);
  }

 private:
  // The brackets from `first` to `last`, which the sieve takes as one.
  struct SieveRange {
    size_t first, last;
    // The items below the range that the tallies of its brackets do not yet count.
    Amount below = {};
  };

  const Context context_;
  Findings<Item>& findings_;
  const Plan<K>& plan_;
  std::vector<SieveRange> ranges_;
  // The keys of each range, from its first bracket to its last.
  std::vector<Bounds<K>> bounds_;
  std::vector<Tally> tallies_;
  Totals totals_;
  Scratch<Item> buffers_;
  // The items that the sieve has kept from all the ranges, and that no bracket has yet taken.
  Item* pending_;
  size_t pendingCount_ = 0;

  // Pending items are handed to their brackets once there are enough to spread the cost of visiting each.
  static size_t fullAt(const Plan<K>& plan) {
    return std::max(std::min(plan.size(), kMostPendingBlocks) * kBlock<K>,
                    tuned<size_t>(16, 1) * plan.size());
  }
  static size_t bufferSize(const Plan<K>& plan) { return fullAt(plan) + kBlock<K> + kOutputSlack; }

  void addPending(size_t count) {
    pendingCount_ += count;
    if (pendingCount_ >= fullAt(plan_)) handOverPending();
  }

  // A long block may leave more items pending than the other two buffers hold, so they go in several lots.
  void handOverPending() {
    Item* next = pending_;
    do {
      const size_t count = std::min(pendingCount_, fullAt(plan_) + kBlock<K>);
      separate(0, ranges_.size(), next, count);
      next += count, pendingCount_ -= count;
    } while (pendingCount_ > 0);
  }

  // Hands some items to the ranges from `begin` to before `end`.
  void separate(size_t begin, size_t end, Item* items, size_t n) {
    if (end - begin > 1) {
      const size_t middle = (begin + end) / 2;
      const size_t lesser = partitionItems(context_, items, n, bounds_[middle].low);
      separate(begin, middle, items, lesser);
      return separate(middle, end, items + lesser, n - lesser);
    }
    const auto [first, last, below] = ranges_[begin];
    ranges_[begin].below = {};
    first == last ? collect(first, items, n, below) : distribute(first, last, items, n, below);
  }

  // Hands some items to the brackets from `first` to `last`. `below` counts other items, which lie below them
  // all.
  void distribute(size_t first, size_t last, Item* items, size_t n, const Amount& below) {
    if (last - first >= kMostSiftedApart) {
      const size_t middle = (first + last + 1) / 2;
      const size_t lesser = partitionItems(context_, items, n, plan_[middle].bounds.low);
      distribute(first, middle - 1, items, lesser, below);
      return distribute(middle, last, items + lesser, n - lesser, below + amountOf(context_, items, lesser));
    }
    for (size_t i = first; i <= last; i++) {
      const Sifted own = siftItems(context_, items, n, plan_[i].bounds, &buffers_[0]);
      collect(i, &buffers_[0], own.kept, below + own.below);
    }
  }

  // Takes items within the bounds of bracket `i`: counts those at its ends, and offers the others.
  void collect(size_t i, const Item* items, size_t n, const Amount& below) {
    const Bracket<K>& bracket = plan_[i];
    Item* inside = &buffers_[bufferSize(plan_)];
    Tally tally = Tally::below(below);
    const Amount all = amountOf(context_, items, n);
    tally.throughHigh += all;
    if (bracket.hasInside()) {
      const Sifted sifted = siftItems(context_, items, n, bracket.inside(), inside);
      tally.throughLow += sifted.below;
      tally.belowHigh = tally.throughLow + (sifted.kept == n ? all : amountOf(context_, inside, sifted.kept));
      findings_.offer(i, inside, sifted.kept);
    } else if (bracket.bounds.span() == 1) {
      const K high = bracket.bounds.high;
      tally.belowHigh = tally.throughLow +=
          siftItems(context_, items, n, Bounds<K>{high, high}, inside).below;
    }
    tallies_[i] += tally;
  }
};

}  // namespace unboxed
