// Drives one search for each group, once the type of the elements is known. The searches share every pass,
// and one budget of memory.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "search/search.h"
#include "shards/pass.h"
#include "shards/tuning.h"

namespace unboxed {

struct Answers {
  // What the search met in all the groups together.
  Outcome outcome;
  // The values that took part, for each group.
  std::vector<double> counts;
  // The quantiles of the first group, then those of the second, and so on. Each is NaN until it has been
  // found.
  std::vector<double> quantiles;
};

// The interface of the rounds, whichever the width of their keys.
class AnyRounds {
 public:
  virtual ~AnyRounds() = default;
  virtual AnyPass& pass() = 0;
  // Ends a round. Returns true, having written the plans of the request, if another is needed.
  virtual bool advance(const Context& context, size_t budget) = 0;
};

template <class K>
class Rounds final : public AnyRounds {
 public:
  // The references outlive this. Before the first `advance`, `answers` is given room for every group.
  Rounds(Type type, const Quantiles& quantiles, Request& request, Answers& answers)
      : type_(type), quantiles_(quantiles), question_(quantiles), request_(request), answers_(answers) {}

  Pass<K>& pass() override {
    if (!pass_) pass_.emplace(type_, request_, request_.shards, 0);
    return *pass_;
  }

  bool advance(const Context& context, size_t budget) override {
    request_.isForSample() ? takeSamples(context) : takeFindings(context);
    pass_.reset();
    request_.shards = 0;
    request_.plans.clear();
    if (!unsettled_.empty()) plan(context, budget);
    return !unsettled_.empty();
  }

 private:
  // A group whose quantiles are not yet known.
  struct Unsettled {
    size_t group;
    Reservoir<K> sample;
    // The search is null while the group waits for memory.
    std::unique_ptr<Search<K>> search;
  };

  const Type type_;
  const Quantiles& quantiles_;
  const Question question_;
  Request& request_;
  Answers& answers_;
  std::optional<Pass<K>> pass_;
  // The unsettled groups are in ascending order. Those that have a search come first.
  std::vector<Unsettled> unsettled_;

  Search<K> newSearch() const { return {question_, Order<K>::of(type_, false), kStreamSigmas}; }

  // Settles each group whose sample is all of it.
  void takeSamples(const Context& context) {
    for (size_t group = 0; group < answers_.counts.size(); group++) {
      const Totals totals = pass().totals(group);
      answers_.outcome.numbers += double(totals.numbers.count), answers_.outcome.nans += double(totals.nans);
      answers_.counts[group] = double(totals.numbers.count + (quantiles_.omitsNans ? 0 : totals.nans));
      Reservoir<K> sample = std::move(pass().sample(group));
      if (!question_.hasAnswers(totals)) continue;
      if (sample.size() < totals.numbers.count) {
        unsettled_.push_back({group, std::move(sample), nullptr});
      } else {
        Search<K> search = newSearch();
        search.resolve(context, totals, sample.sample().items, sample.size());
        store(group, search);
      }
    }
  }

  void takeFindings(const Context& context) {
    for (Unsettled& each : unsettled_) {
      if (!each.search) break;
      each.search->resolve(context, pass().findings(each.group));
      if (each.search->isDone()) store(each.group, *each.search);
    }
    const auto isSettled = [](const Unsettled& each) { return each.search && each.search->isDone(); };
    unsettled_.erase(std::remove_if(unsettled_.begin(), unsettled_.end(), isSettled), unsettled_.end());
  }

  void store(size_t group, const Search<K>& search) {
    double* out = answers_.quantiles.data() + group * quantiles_.ps.size();
    search.found().forEachAnswer([&](size_t i, K low, K high, Fraction fraction) {
      storeQuantile(type_, low, high, fraction, out[i], answers_.outcome);
    });
  }

  // Plans the next pass for as many groups as can make progress in `budget` bytes.
  void plan(const Context& context, size_t budget) {
    const size_t ps = quantiles_.ps.size();
    const size_t state = request_.groupKeys ? kBytesPerSearch + kBytesPerQuantile * ps : 0;
    const size_t least = state + 4 * kBytesPerGroupBracket * std::min(ps, kMostBrackets);
    // A little of each sample is kept, for a bracket that misses. A group that must wait plans from that too.
    const size_t spare = budget / (unsettled_.size() > budget / least ? 8 : 64);
    size_t count = std::clamp<size_t>((budget - spare) / least, 1, unsettled_.size());
    while (count < unsettled_.size() && unsettled_[count].search) count++;
    const size_t room = budget - spare - std::min(count * state, budget / 2);

    // Each group first plans as if it were alone. If they do not all fit, the largest plan again in equal
    // shares.
    request_.plans.resize(unsettled_[count - 1].group + 1);
    std::vector<double> needs(count);
    for (size_t i = 0; i < count; i++) needs[i] = planGroup(context, unsettled_[i], room);
    const double share = count == 1 ? HUGE_VAL : fairShare(context, needs, double(room));
    for (size_t i = 0; i < count; i++) {
      if (needs[i] > share) planGroup(context, unsettled_[i], size_t(share));
    }

    const size_t kept = std::max(spare / sizeof(K) / unsettled_.size(), kLeastGroupSample);
    for (Unsettled& each : unsettled_) each.sample.shrink(kept);
  }

  // Returns the bytes that the plan needs.
  double planGroup(const Context& context, Unsettled& each, size_t budget) {
    if (!each.search) each.search = std::make_unique<Search<K>>(newSearch());
    const size_t bytesPerBracket = request_.groupKeys ? kBytesPerGroupBracket : kScannerBytesPerBracket;
    Plan<K> plan = each.search->plan(context, each.sample.sample(), budget, bytesPerBracket);
    double bytes = 0;
    for (Bracket<K>& bracket : plan) {
      bracket.capacity = size_t(std::min<uint64_t>(bracket.capacity, each.sample.seen()));
      bytes += double(bytesPerBracket + bracket.capacity * sizeof(K) + bracket.digits() * sizeof(Amount));
    }
    request_.plans[each.group] = convertPlan<int64_t>(plan);
    return bytes;
  }

  // Returns the greatest share such that all get their need or that share, whichever is less, within `total`.
  static double fairShare(const Context& context, const std::vector<double>& needs, double total) {
    std::vector<int64_t> ascending(needs.begin(), needs.end());
    sort(context, ascending.data(), ascending.size());
    for (size_t i = 0; i < ascending.size(); total -= double(ascending[i++])) {
      const double share = total / double(ascending.size() - i);
      if (double(ascending[i]) > share) return share;
    }
    return HUGE_VAL;
  }
};

}  // namespace unboxed
