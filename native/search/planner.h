// Step 2 of the search: chooses the brackets of a pass, and divides the memory among them.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "search/plan.h"
#include "search/sample.h"
#include "search/tuning.h"

namespace unboxed {

template <class Item>
class Planner {
 public:
  using K = KeyOfItem<Item>;

  // The plan will need at most `budget` bytes, or the little that any progress takes. Each bracket costs
  // `bytesPerBracket`, apart from what it keeps.
  Planner(const Context& context, size_t budget, size_t bytesPerBracket)
      : context_(context), budget_(budget), bytesPerBracket_(bytesPerBracket) {}

  // Each of the next two methods adds brackets above all earlier ones. They lie in `range`, whose keys make
  // up the interval `place` of all the data.

  // Adds one bracket over a range that is known to hold `count` items.
  void addWhole(Bounds<K> range, Interval place, uint64_t count) { add(range, place, double(count)); }

  // Adds brackets around ascending fractions of a range, of which `sample` is a sample. They are as wide as
  // the budget allows, within `sigmas`.
  void addSampled(Bounds<K> range, Interval place, const Sample<Item>& sample,
                  const std::vector<double>& fractions, Sigmas sigmas) {
    const double effective = sample.effectiveSize(context_);
    const auto room = [&](double samples, double spread) {
      return (samples + 1 + 1.5 * spread * std::sqrt(samples + 1)) * sample.stride;
    };
    const auto fits = [&](double spread) {
      double items = 0;
      for (const Interval& each : intervalsAround(fractions, effective, spread))
        items += room(each.width() * double(sample.size), spread);
      return items * sizeof(Item) <=
             double(budget_ - std::min(budget_ / 2, fractions.size() * bytesPerBracket_));
    };
    double spread = sigmas.most;
    while (spread > sigmas.least && !fits(spread)) spread = std::max(0.95 * spread, sigmas.least);
    // Digits divide the keys of a bracket evenly only if it is narrow.
    const std::vector<Interval> intervals =
        spread > sigmas.least || fits(spread)
            ? intervalsAround(fractions, effective, spread)
            : intervalsAround(fractions, effective, spread = sigmas.most, 1.0 / 64);

    const std::vector<K> ends = endsOf(intervals, sample, range);
    for (size_t i = 0; i < intervals.size(); i++) {
      // The ends are out of order only if the call was cancelled.
      const Bounds<K> bounds = {ends[2 * i], std::max(ends[2 * i], ends[2 * i + 1])};
      const auto inAll = [&](double fraction) {
        return place.from + std::clamp(fraction, 0.0, 1.0) * place.width();
      };
      add(bounds, {inAll(intervals[i].from), inAll(intervals[i].to)},
          room(samplesInside(sample, intervals[i], bounds), spread));
    }
  }

  Plan<K> finish() && {
    // The brackets that do not fit wait for a later pass.
    plan_.resize(std::min(plan_.size(),
                          std::clamp(budget_ / (8 * bytesPerBracket_), kMostBrackets, kMostPlanBrackets)));
    divideMemory(budget_ - std::min(budget_ / 2, plan_.size() * bytesPerBracket_));
    joinNeighbours();
    return std::move(plan_);
  }

 private:
  const Context& context_;
  const size_t budget_, bytesPerBracket_;
  Plan<K> plan_;
  std::vector<Interval> places_;

  std::vector<K> endsOf(const std::vector<Interval>& intervals, const Sample<Item>& sample,
                        Bounds<K> range) const {
    const double weight = amountOf(context_, sample.items, sample.size).weight.value();
    // An end past the sample is that of the range.
    const bool fromStart = intervals.front().from < 0, toEnd = intervals.back().to >= 1;
    std::vector<double> ranks;
    for (const Interval& each : intervals) ranks.insert(ranks.end(), {each.from * weight, each.to * weight});
    std::vector<K> ends(ranks.size(), range.high);
    ends.front() = range.low;
    if (const size_t count = ranks.size() - fromStart - toEnd; count > 0)
      selectRanks(context_, sample.items, sample.size, &ranks[fromStart], count, &ends[fromStart]);
    return ends;
  }

  static double samplesInside(const Sample<Item>& sample, [[maybe_unused]] Interval interval,
                              [[maybe_unused]] Bounds<K> bounds) {
    if constexpr (kIsWeighted<Item>) {
      const auto isInside = [=](const Item& item) {
        return (item.key > bounds.low) & (item.key < bounds.high);
      };
      return double(std::count_if(sample.items, sample.items + sample.size, isInside));
    } else {
      return interval.width() * double(sample.size);
    }
  }

  void add(Bounds<K> bounds, Interval place, double room) {
    // A key that ends the last bracket is counted there.
    if (!plan_.empty() && bounds.low <= plan_.back().bounds.high) {
      if (bounds.high <= plan_.back().bounds.high) return;
      bounds.low = K(plan_.back().bounds.high + 1);
    }
    plan_.push_back({bounds});
    if (plan_.back().hasInside())
      plan_.back().capacity = size_t(std::min(room, double(SIZE_MAX / 2 / kMostPlanBrackets))) + 1;
    places_.push_back(place);
  }

  // If not all brackets can keep their keys, the smallest do, and the others count digits.
  void divideMemory(size_t bytes) {
    size_t items = 0;
    for (const Bracket<K>& bracket : plan_) items += bracket.capacity;
    if (items <= bytes / sizeof(Item)) return;

    int digitBits = kMostDigitBits;
    const auto countsBytes = [&] { return (plan_.size() << digitBits) * sizeof(Amount); };
    while (digitBits > 2 && countsBytes() > bytes / 2) digitBits--;
    size_t left = (bytes - std::min(countsBytes(), bytes / 2)) / sizeof(Item);
    std::vector<std::pair<size_t, size_t>> bySize;
    for (size_t i = 0; i < plan_.size(); i++) bySize.emplace_back(plan_[i].capacity, i);
    std::sort(bySize.begin(), bySize.end());
    for (const auto& [capacity, i] : bySize) {
      if (capacity <= left) {
        left -= capacity;
      } else {
        plan_[i].capacity = 0, plan_[i].digitBits = digitBits;
      }
    }
  }

  // Joins brackets that lie close together. It starts from the top, where the quantiles that people ask for
  // crowd.
  void joinNeighbours() {
    for (size_t i = plan_.size(), ranges = 1; i-- > 1;) {
      plan_[i].joinsPrevious =
          ranges == kMostRanges || places_[i].from - places_[i - 1].to < kWidestJoinedGap;
      ranges += !plan_[i].joinsPrevious;
    }
  }
};

}  // namespace unboxed
