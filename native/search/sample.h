// Step 1: a sample, and what it says of where a share of the data ends.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/scratch.h"
#include "search/items.h"
#include "search/tuning.h"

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
  double worth() const {
    if constexpr (kIsWeighted<Item>) {
      const double mass = massOf(items, size).value();
      double squares = 0;
      for (size_t i = 0; i < size; i++) squares += (items[i].weight / mass) * (items[i].weight / mass);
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

// Part of some data, as the shares of it that lie before each end. They may pass 0 and 1.
struct Stretch {
  double from, to;

  double share() const { return std::min(to, 1.0) - std::max(from, 0.0); }
};

// The stretches of a sample that very likely hold some ascending shares of the data. Each reaches `sigmas`
// standard deviations to either side. Those that meet are joined, up to a share of `widest`.
inline std::vector<Stretch> stretchesAround(const std::vector<double>& shares, double worth, double sigmas,
                                            double widest = HUGE_VAL) {
  if (!(worth >= 1)) return {{-1, 2}};
  std::vector<Stretch> stretches;
  for (double share : shares) {
    const double margin = (sigmas * std::sqrt(worth * share * (1 - share)) + kBracketMargin) / worth;
    Stretch next = {share - margin, share + margin};
    while (!stretches.empty() && next.from <= stretches.back().to) {
      const Stretch last = stretches.back();
      if (last.share() > widest && next.to > last.to && last.to < 1) {
        next.from = last.to;
        break;
      }
      next = {std::min(next.from, last.from), std::max(next.to, last.to)};
      stretches.pop_back();
    }
    stretches.push_back(next);
  }
  return stretches;
}

}  // namespace unboxed
