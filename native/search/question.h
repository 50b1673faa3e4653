// What a search is asked, and how the keys that it finds answer that.
#pragma once

#include <algorithm>
#include <vector>

#include "quantiles/rank_plan.h"
#include "search/items.h"

namespace unboxed {

// The numbers and the NaNs in all the data.
struct Totals {
  Amount numbers;
  uint64_t nans = 0;

  Totals& operator+=(const Totals& other) {
    numbers += other.numbers;
    nans += other.nans;
    return *this;
  }
};

// A question asks for quantiles, which lie among the numbers, or for one rank, for which NaNs come last. The
// first pass is planned by the fraction of the data that lies before each answer. Absent elements therefore
// need no pass of their own to count them.
class Question {
 public:
  // `quantiles` outlives this.
  explicit Question(const Quantiles& quantiles, Weighting weighting = Weighting::kNone)
      : quantiles_(&quantiles), weighting_(weighting) {}

  // Asks for one rank among about `population` keys.
  Question(size_t rank, size_t population) : rank_(double(rank)), population_(double(population)) {}

  bool isOfQuantiles() const { return quantiles_ != nullptr; }

  template <class K>
  Bounds<K> domain(const Order<K>& order) const {
    return quantiles_ ? order.numbers() : Bounds<K>{};
  }

  // The fractions of the domain at which to look, in ascending order.
  std::vector<double> fractions() const {
    if (quantiles_) return distinct(quantiles_->ps);
    return {std::min((rank_ + 0.5) / population_, 1.0)};
  }

  // The items whose keys lie in the domain.
  Amount total(const Totals& totals) const {
    return quantiles_ ? totals.numbers : totals.numbers + Amount::ofKeys(totals.nans);
  }

  // There are no answers if nothing is asked, if there are no values, or if a NaN propagates.
  bool hasAnswers(const Totals& totals) const {
    const Amount all = total(totals);
    if (all.count == 0 || !(all.weight.value() > 0 && all.weight.value() < HUGE_VAL)) return false;
    if (weighting_ == Weighting::kCounts &&
        !(all.weight.value() >= 1 && all.weight.value() <= double(kMostValues)))
      return false;
    return !quantiles_ || (!quantiles_->ps.empty() && (quantiles_->omitsNans || totals.nans == 0));
  }

  // The ranks whose keys are needed. There are none if there are no answers.
  RankPlan rankPlan(const Totals& totals) const {
    RankPlan plan;
    if (!hasAnswers(totals)) return plan;
    quantiles_ ? plan.assign(*quantiles_, total(totals).weight.value(), weighting_) : plan.assignRank(rank_);
    return plan;
  }

  // Calls `f(i, ranks)` for each quantile or rank, if there are answers.
  template <class F>
  void forEachRankPair(const Totals& totals, const F& f) const {
    if (!hasAnswers(totals)) return;
    if (!quantiles_) return f(0, RankPair{rank_, rank_, 0});
    const double weight = total(totals).weight.value();
    for (size_t i = 0; i < quantiles_->ps.size(); i++)
      f(i, ranksOfQuantile(weighting_, quantiles_->method, weight, quantiles_->ps[i]));
  }

 private:
  const Quantiles* quantiles_ = nullptr;
  Weighting weighting_ = Weighting::kNone;
  double rank_ = 0, population_ = 0;

  static std::vector<double> distinct(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
  }
};

// The keys of the ranks that a question needs.
template <class K>
struct Found {
  Totals totals;
  RankPlan plan;
  std::vector<K> keys;

  Found() = default;
  // Each key is `placeholder` until it has been found.
  Found(const Question& question, const Totals& given, K placeholder)
      : totals(given), plan(question.rankPlan(given)), keys(plan.ranks.size(), placeholder) {}

  // Calls `f(i, lowKey, highKey, fraction)` for each quantile or rank that has an answer.
  template <class F>
  void forEachAnswer(const F& f) const {
    for (size_t i = 0; i < plan.quantiles.size(); i++) {
      const auto [low, high, fraction] = plan.quantiles[i];
      // The keys are out of order only if the call was cancelled, or its input rewritten.
      f(i, keys[low], std::max(keys[low], keys[high]), fraction);
    }
  }
};

// Stores a quantile of elements of `type`, and notes in `outcome` how large they were.
template <class K>
void storeQuantile(Type type, K low, K high, Fraction fraction, double& out, Outcome& outcome) {
  out = betweenKeys(type, low, high, fraction);
  if (type != Type::kInt64) return;
  for (int64_t x : {low, high}) {
    if (x > int64_t{kMostValues} || x < -int64_t{kMostValues}) outcome.unsafeInteger = double(x);
  }
}

}  // namespace unboxed
