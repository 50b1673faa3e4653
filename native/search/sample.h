// Step 1 of the search: a sample, and the intervals of it in which quantiles of the data likely lie.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/scratch.h"
#include "search/items.h"
#include "search/tuning.h"
#include "sorting/sampled_rank.h"

namespace unboxed {

// A view of items that were drawn with equal chances. Its user may reorder them.
template <class Item>
struct Sample {
  Item* items = nullptr;
  size_t size = 0;
  // The number of items of the data that each sampled one stands for.
  double stride = 1;

  // Moves the items inside `bounds` together, and returns a view of them.
  Sample within(const Context& context, Bounds<KeyOfItem<Item>> bounds) const {
    using K = KeyOfItem<Item>;
    const size_t end =
        bounds.high == kGreatest<K> ? size : partitionItems(context, items, size, K(bounds.high + 1));
    const size_t begin = partitionItems(context, items, end, bounds.low);
    return {items + begin, end - begin, stride};
  }

  // Kish's effective sample size: the number of items of equal weight that would tell as much.
  double effectiveSize([[maybe_unused]] const Context& context) const {
    if constexpr (kIsWeighted<Item>) {
      const double weight = weightOf(context, items, size).value();
      double squares = 0;
      for (size_t i = 0; i < size; i++) squares += (items[i].weight / weight) * (items[i].weight / weight);
      return squares > 0 ? 1 / squares : 0;
    } else {
      return double(size);
    }
  }
};

// An interval of sorted data, as the fractions of the data that lie before each end. They may pass 0 and 1.
struct Interval {
  double from, to;

  double width() const { return std::min(to, 1.0) - std::max(from, 0.0); }
};

// Returns the intervals of a sample that very likely hold the quantiles at some ascending fractions. Each
// reaches `sigmas` standard deviations to either side. Intervals that meet are joined, up to a width of
// `widest`.
inline std::vector<Interval> intervalsAround(const std::vector<double>& fractions, double samples,
                                             double sigmas, double widest = HUGE_VAL) {
  if (!(samples >= 1)) return {{-1, 2}};
  std::vector<Interval> intervals;
  for (double fraction : fractions) {
    const double margin = rankMargin(samples, fraction, sigmas, kBracketMargin) / samples;
    Interval next = {fraction - margin, fraction + margin};
    while (!intervals.empty() && next.from <= intervals.back().to) {
      const Interval last = intervals.back();
      if (last.width() > widest && next.to > last.to && last.to < 1) {
        next.from = last.to;
        break;
      }
      next = {std::min(next.from, last.from), std::max(next.to, last.to)};
      intervals.pop_back();
    }
    intervals.push_back(next);
  }
  return intervals;
}

}  // namespace unboxed
