// What a search is asked, and how the keys that it finds answer that.
#pragma once

#include <algorithm>
#include <vector>

#include "quantiles/request.h"
#include "search/items.h"

namespace unboxed {

// All that was searched.
struct Census {
  Amount numbers;
  uint64_t nans = 0;

  Census& operator+=(const Census& other) {
    numbers += other.numbers;
    nans += other.nans;
    return *this;
  }
};

// Some quantiles, which lie among the numbers; or one rank, for which NaNs come last. Until the data has
// been read once, only the share of it that lies before each is known. So whatever is left out needs no pass
// to count it.
class Question {
 public:
  // `quantiles` outlives this.
  explicit Question(const Quantiles& quantiles, Weighting weighting = Weighting::kNone)
      : quantiles_(&quantiles), weighting_(weighting) {}

  // There should be about `population` keys.
  Question(size_t rank, size_t population) : rank_(double(rank)), population_(double(population)) {}

  bool isOfQuantiles() const { return quantiles_ != nullptr; }

  template <class K>
  Bounds<K> domain(const Order<K>& order) const {
    return quantiles_ ? order.numbers() : Bounds<K>{};
  }

  // Where in the domain to look, in ascending order.
  std::vector<double> shares() const {
    if (quantiles_) return distinct(quantiles_->ps);
    return {std::min((rank_ + 0.5) / population_, 1.0)};
  }

  // What the domain holds.
  Amount total(const Census& census) const {
    return quantiles_ ? census.numbers : census.numbers + Amount::ofKeys(census.nans);
  }

  // False if there are no values, or a NaN stands for all.
  bool hasAnswers(const Census& census) const {
    const Amount all = total(census);
    if (all.count == 0 || !(all.mass.value() > 0 && all.mass.value() < HUGE_VAL)) return false;
    if (weighting_ == Weighting::kCounts &&
        !(all.mass.value() >= 1 && all.mass.value() <= double(kMostValues)))
      return false;
    return !quantiles_ || quantiles_->omitsNans || census.nans == 0;
  }

  // The marks whose keys are needed, in ascending order.
  std::vector<double> marks(const Census& census) const {
    std::vector<double> marks;
    marks.reserve(quantiles_ ? 2 * quantiles_->ps.size() : 2);
    forEachPoint(census, [&](size_t, const Marks& each) {
      marks.insert(marks.end(), {each.low, each.high});
    });
    return distinct(std::move(marks));
  }

  // Calls `f(i, marks)` for each quantile or rank, if there are answers.
  template <class F>
  void forEachPoint(const Census& census, const F& f) const {
    if (!hasAnswers(census)) return;
    if (!quantiles_) return f(0, Marks{rank_, rank_, 0});
    const double mass = total(census).mass.value();
    for (size_t i = 0; i < quantiles_->ps.size(); i++)
      f(i, marksOf(weighting_, quantiles_->method, mass, quantiles_->ps[i]));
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

// The keys at the marks of a question.
template <class K>
struct Found {
  Census census;
  std::vector<double> marks;
  std::vector<K> keys;

  Found() = default;
  // Each key is `placeholder` until it has been found.
  Found(const Question& question, const Census& given, K placeholder)
      : census(given), marks(question.marks(given)), keys(marks.size(), placeholder) {}

  K keyAt(double mark) const {
    return keys[size_t(std::lower_bound(marks.begin(), marks.end(), mark) - marks.begin())];
  }
};

// Calls `f(i, lowKey, highKey, fraction)` for each point of `question` that has an answer.
template <class Keys, class F>
void forEachAnswer(const Question& question, const Keys& found, const F& f) {
  question.forEachPoint(found.census, [&](size_t i, const Marks& marks) {
    const auto low = found.keyAt(marks.low);
    // The maximum matters only if the call was cancelled, or its input rewritten.
    f(i, low, std::max(low, found.keyAt(marks.high)), marks.fraction);
  });
}

// Stores a quantile of elements of `type`, and notes in `outcome` how large they were.
template <class K>
void storeQuantile(Type type, K low, K high, double fraction, double& out, Outcome& outcome) {
  out = betweenKeys(type, low, high, fraction);
  if (type != Type::kInt64) return;
  for (int64_t x : {low, high}) {
    if (x > int64_t{kMostValues} || x < -int64_t{kMostValues}) outcome.unsafeInteger = double(x);
  }
}

}  // namespace unboxed
