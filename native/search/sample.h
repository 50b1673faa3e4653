// Step 1: a sample, and what it says of where a fraction of the data ends.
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
  // The items of the data that each stands for.
  double stride = 1;

  // Gathers those inside `bounds`.
  Sample within(const Context& context, Bounds<KeyOfItem<Item>> bounds) const {
    using K = KeyOfItem<Item>;
    const size_t end =
        bounds.high == kGreatest<K> ? size : partitionItems(context, items, size, K(bounds.high + 1));
    const size_t begin = partitionItems(context, items, end, bounds.low);
    return {items + begin, end - begin, stride};
  }

  // How many items of equal weight would tell as much: Kish's effective sample size.
  double effectiveSize() const {
    if constexpr (kIsWeighted<Item>) {
      const double weight = weightOf(items, size).value();
      double squares = 0;
      for (size_t i = 0; i < size; i++) squares += (items[i].weight / weight) * (items[i].weight / weight);
      return squares > 0 ? 1 / squares : 0;
    } else {
      return double(size);
    }
  }

  // Copies each item to `out` with the chance that makes it stand for `coarser`, up to `room` of them. `out`
  // may be, or lie before, the items.
  Sample thinned(double coarser, Random& random, Item* out, size_t room) const {
    const double threshold = std::min(stride / coarser, 1.0) * 0x1p32;
    size_t kept = 0;
    for (size_t i = 0; i < size && kept < room; i++) {
      out[kept] = items[i];
      kept += random.below(UINT32_MAX) < size_t(threshold);
    }
    return {out, kept, std::max(stride, coarser)};
  }
};

// Part of some data, as the fractions of it that lie before each end. They may pass 0 and 1.
struct Interval {
  double from, to;

  double width() const { return std::min(to, 1.0) - std::max(from, 0.0); }
};

// The intervals of a sample that very likely hold some ascending fractions of the data. Each reaches `sigmas`
// standard deviations to either side. Those that meet are joined, up to a fraction of `widest`.
inline std::vector<Interval> intervalsAround(const std::vector<double>& fractions, double worth,
                                             double sigmas, double widest = HUGE_VAL) {
  if (!(worth >= 1)) return {{-1, 2}};
  std::vector<Interval> intervals;
  for (double fraction : fractions) {
    const double margin = rankMargin(worth, fraction, sigmas, kBracketMargin) / worth;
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
