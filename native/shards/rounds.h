// Drives the search over data that is elsewhere, once the type of its elements is known.
#pragma once

#include <algorithm>
#include <optional>

#include "search/search.h"
#include "shards/pass.h"
#include "shards/tuning.h"

namespace unboxed {

// What lets a coordinator hold the rounds of either width of key. A round is fed by `read` or by `merge`,
// never both.
class AnyRounds {
 public:
  virtual ~AnyRounds() = default;
  // Reads a chunk that is here.
  virtual void read(const Context& context, const Column& chunk) = 0;
  // Ends the pass over those, and returns what it met.
  virtual Signature finishReading() = 0;
  // Takes the rest of a shard's reply.
  virtual void merge(MessageReader& in, const Signature& signature) = 0;
  // Ends a round over data with these totals. Returns true, having set the orders for another, unless it is
  // done.
  virtual bool advance(const Context& context, const Totals& totals) = 0;
  // Once it is done, stores each quantile that there is.
  virtual void store(double* out, Outcome& outcome) = 0;
};

template <class K>
class Rounds final : public AnyRounds {
 public:
  // `question` and `orders` outlive this.
  Rounds(Type type, const Question& question, Orders& orders, size_t budget)
      : type_(type),
        question_(question),
        orders_(orders),
        budget_(budget),
        search_(question, order(), kStreamSigmas) {}

  void read(const Context& context, const Column& chunk) override {
    if (!pass_) pass_.emplace(context, type_, orders_, 0);
    pass_->read(chunk);
  }

  Signature finishReading() override { return pass_ ? pass_->finish() : Signature{}; }

  void merge(MessageReader& in, const Signature& signature) override {
    if (orders_.plan.empty()) {
      const size_t quota = orders_.sampleBytes / sizeof(K);
      if (!samples_) samples_.emplace(quota * size_t(orders_.shards));
      mergeSample(in, signature, quota, order().numbers(), *samples_);
    } else {
      if (!findings_) findings_.emplace(convertPlan<K>(orders_.plan));
      mergeFindings(in, signature, *findings_);
    }
  }

  bool advance(const Context& context, const Totals& totals) override {
    Plan<K> plan;
    if (orders_.plan.empty()) {
      plan = planFrom(context, pass_ ? pass_->sample() : samples_->merge(random_), totals);
    } else {
      search_.resolve(context, pass_ ? pass_->findings() : *findings_);
      if (!search_.isDone()) plan = search_.plan(context, spare_, passBudget());
    }
    pass_.reset(), samples_.reset(), findings_.reset();
    orders_.plan = convertPlan<int64_t>(plan);
    return !search_.isDone();
  }

  void store(double* out, Outcome& outcome) override {
    search_.found().forEachAnswer([&](size_t i, K low, K high, Fraction fraction) {
      storeQuantile(type_, low, high, fraction, out[i], outcome);
    });
  }

 private:
  // The share of the budget that keeps a little of the sample, in case a bracket misses.
  static constexpr size_t kSpareDivisor = 64;

  const Type type_;
  const Question& question_;
  Orders& orders_;
  const size_t budget_;
  Search<K> search_;
  Random random_{1};
  std::vector<K> spareKeys_;
  Sample<K> spare_;
  std::optional<Pass<K>> pass_;
  std::optional<PooledSamples<K>> samples_;
  std::optional<Findings<K>> findings_;

  Order<K> order() const { return Order<K>::of(type_, false); }
  size_t passBudget() const { return budget_ - budget_ / kSpareDivisor; }

  Plan<K> planFrom(const Context& context, const Sample<K>& sample, const Totals& totals) {
    if (sample.size == totals.numbers.count || !question_.hasAnswers(totals)) {
      search_.resolve(context, totals, sample.items, sample.size);
      return {};
    }
    // A little under the room, so that the end of the sample is not cut off.
    spareKeys_.resize(std::min(sample.size / 16 + 64, budget_ / kSpareDivisor / sizeof(K)));
    const double thinning = 1.1 * double(sample.size) / double(spareKeys_.size());
    spare_ = sample.thinned(sample.stride * thinning, random_, spareKeys_.data(), spareKeys_.size());
    return search_.plan(context, sample, passBudget());
  }
};

}  // namespace unboxed
