// From probabilities to the ranks that must be selected, and from the keys of those ranks to quantiles.
//
//   plan.assign(wanted, n);
//   selectRanks(context, keys, n, plan.ranks.data(), plan.ranks.size(), found);
//   plan.interpolate(type, i, found);
#pragma once

#include <algorithm>
#include <vector>

#include "quantiles/interpolation.h"
#include "quantiles/request.h"

namespace unboxed {

// A plan depends only on the number of values, so it can serve many inputs. Assigning reuses its memory.
struct RankPlan {
  // A quantile lies `fraction` of the way between the keys of `ranks[low]` and `ranks[high]`.
  struct Quantile {
    size_t low, high;
    Fraction fraction;
  };

  // The ranks ascend and do not repeat. They are doubles because a rank among weighted values is not whole.
  std::vector<double> ranks;
  // The plan has a quantile for each probability, in the caller's order.
  std::vector<Quantile> quantiles;

  // `total` is the number of values, or their weight. It is more than 0.
  void assign(const Quantiles& wanted, double total, Weighting weighting = Weighting::kNone) {
    const size_t count = wanted.ps.size();
    ranks.resize(2 * count), quantiles.resize(count);
    for (size_t i = 0; i < count; i++) {
      const RankPair pair = ranksOfQuantile(weighting, wanted.method, total, wanted.ps[i]);
      ranks[2 * i] = pair.low, ranks[2 * i + 1] = pair.high;
      quantiles[i] = {0, pair.low < pair.high, pair.fraction};
    }
    if (count == 1) return ranks.resize(quantiles[0].high + 1);

    pairs_ = ranks;
    std::sort(ranks.begin(), ranks.end());
    ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
    for (size_t i = 0; i < count; i++)
      quantiles[i].low = indexOf(pairs_[2 * i]), quantiles[i].high = indexOf(pairs_[2 * i + 1]);
  }

  // Plans for the key of one rank.
  void assignRank(double rank) { ranks = {rank}, quantiles = {{0, 0, 0}}; }

  // Quantile `i` of elements of `type`, given the key of each of the ranks.
  template <class K>
  double interpolate(Type type, size_t i, const K* keys) const {
    return betweenKeys(type, keys[quantiles[i].low], keys[quantiles[i].high], quantiles[i].fraction);
  }

 private:
  // The two ranks of each quantile, before they were sorted.
  std::vector<double> pairs_;

  size_t indexOf(double rank) const {
    return size_t(std::lower_bound(ranks.begin(), ranks.end(), rank) - ranks.begin());
  }
};

}  // namespace unboxed
